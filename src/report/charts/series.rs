//! How one entrant is told from another: by color, and again by marker and dashes for print in grey.

use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Plot;
use super::canvas::{Area, Drawn, INK, LINE_HEIGHT, SMALL_TEXT, style, widest, wrap};

/// Okabe and Ito's palette for color-blind readers, without its pale yellow.
const COLORS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(60, 60, 60),
];

const MARKERS: [&[(i32, i32)]; 6] = [
    &[(-2, -4), (2, -4), (4, -2), (4, 2), (2, 4), (-2, 4), (-4, 2), (-4, -2)],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -5), (5, 4), (-5, 4)],
    &[(0, -6), (5, 0), (0, 6), (-5, 0)],
    &[(0, 5), (5, -4), (-5, -4)],
    &[(0, -2), (5, -5), (2, 0), (5, 5), (0, 2), (-5, 5), (-2, 0), (-5, -5)],
];

/// The look of the entrant at this place in the legend.
#[derive(Clone, Copy)]
pub(super) struct Series(pub usize);

impl Series {
    pub fn color(self) -> RGBColor {
        COLORS[self.0 % COLORS.len()]
    }

    /// Draws a line through points that are given in the pixels of `area`.
    pub fn line(self, area: &Area, points: &[(i32, i32)]) -> Drawn {
        let stroke = self.color().stroke_width(2);
        match [None, Some((8, 4)), Some((2, 3))][(self.0 + self.0 / MARKERS.len()) % 3] {
            Some((dash, gap)) => area.draw(&DashedPathElement::new(points.to_vec(), dash, gap, stroke)),
            None => area.draw(&PathElement::new(points, stroke)),
        }
    }

    /// A marker with any error bar. `at` gives the pixel of a value.
    pub fn estimate(
        self,
        area: &Area,
        (value, interval): (f64, Option<(f64, f64)>),
        at: impl Fn(f64) -> (i32, i32),
    ) -> Drawn {
        if let Some((low, high)) = interval {
            area.draw(&PathElement::new([at(low), at(high)], self.color().stroke_width(2)))?;
        }
        self.marker(area, at(value))
    }

    pub fn marker(self, area: &Area, (x, y): (i32, i32)) -> Drawn {
        let mut corners: Vec<_> = MARKERS[self.0 % MARKERS.len()].iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
        let is_hollow = self.0 / MARKERS.len() % 2 == 1;
        area.draw(&Polygon::new(corners.clone(), if is_hollow { WHITE } else { self.color() }))?;
        corners.extend_from_within(..2);
        area.draw(&PathElement::new(corners, self.color()))
    }
}

/// Names in columns below a plot, where they cover no data.
pub(super) struct Legend {
    names: Vec<String>,
    columns: usize,
    column_width: u32,
}

impl Legend {
    const SAMPLE: u32 = 40;

    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>, width: u32) -> Self {
        let shortened = |name| wrap(name, SMALL_TEXT, width - Self::SAMPLE - 30, 1).concat();
        let names: Vec<String> = names.into_iter().map(shortened).collect();
        let column_width = widest(&names, SMALL_TEXT) + Self::SAMPLE + 14;
        Self { columns: (width / column_width).max(1) as usize, names, column_width }
    }

    pub fn height(&self) -> u32 {
        self.names.len().div_ceil(self.columns) as u32 * LINE_HEIGHT as u32 + 10
    }

    /// Draws it at the bottom of `area`, and returns the rest.
    pub fn draw<'a>(&self, area: &Area<'a>, has_lines: bool) -> Drawn<Area<'a>> {
        let (above, below) = area.split_vertically(area.dim_in_pixel().1.saturating_sub(self.height()).max(100));
        let indent =
            area.dim_in_pixel().0.saturating_sub(self.columns.min(self.names.len()) as u32 * self.column_width) / 2;
        for (place, name) in self.names.iter().enumerate() {
            let x = (indent + (place % self.columns) as u32 * self.column_width) as i32;
            let y = (place / self.columns + 1) as i32 * LINE_HEIGHT;
            if has_lines {
                Series(place).line(&below, &[(x, y), (x + 32, y)])?;
            }
            Series(place).marker(&below, (x + 16, y))?;
            below.draw_text(name, &style(SMALL_TEXT, &INK, HPos::Left), (x + Self::SAMPLE as i32, y))?;
        }
        Ok(above.margin(6, 0, 0, 14))
    }
}

/// Where a point of a plot lies in the pixels of the `area` that holds it.
pub(super) fn pixel(area: &Area, plot: &Plot, point: (f64, f64)) -> (i32, i32) {
    let ((x, y), (left, top)) = (plot.backend_coord(&point), area.get_base_pixel());
    (x - left, y - top)
}
