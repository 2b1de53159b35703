//! How one entrant is told from another: by color, and again by marker and dashes for print in grey.

use std::f64::consts::TAU;

use plotters::element::{DashedPathElement, DynElement, EmptyElement, IntoDynElement, PathElement, Polygon, Rectangle};
use plotters::style::{Color, RGBColor, ShapeStyle, TRANSPARENT};
use plotters_backend::BackendCoord;

use super::area::{Drawn, whole};
use super::backend::Recorder;
use super::font::Font;
use super::plot::{Element, Plot, Point};
use super::style::{MUTED, PAPER};
use crate::results::{Contest, Outcome, Results, Summary};

/// Okabe and Ito's palette for color-blind readers, without its pale yellow.
const COLORS: [RGBColor; 7] = [
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    MUTED,
];

/// Each marker's corners, the share of a turn to its first one, and how far out they lie by turns.
const MARKERS: [(u32, f64, [f64; 2]); 6] = [
    (16, 0.0, [0.95; 2]),
    (4, 0.125, [1.2; 2]),
    (3, 0.75, [1.3; 2]),
    (4, 0.0, [1.25; 2]),
    (3, 0.25, [1.3; 2]),
    (8, 0.125, [1.45, 0.5]),
];

/// The lengths of a dash and of a gap, in widths of the line. The first line is solid.
const DASHES: [Option<(u32, u32)>; 4] = [None, Some((4, 2)), Some((1, 2)), Some((8, 2))];

/// An entrant as all the charts of a report show it.
#[derive(Clone, Copy)]
pub(super) struct Series<'a> {
    pub name: &'a str,
    pub look: Look,
}

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub is_highlighted: bool,
    pub color: RGBColor,
    /// Among all the series. It picks the marker and the dashes.
    place: usize,
}

/// What stands for a series in a legend.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sample {
    Bar,
    Marker,
    Line,
}

/// The direction of the axis that a value is on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Along {
    X,
    Y,
}

/// A value, with its 95% interval if it is an estimate.
pub(super) type Estimate = (f64, Option<(f64, f64)>);

impl Results {
    /// Every entrant that some chart shows, in the order in which they were given. A highlighted one is first, and has
    /// the strongest color to itself.
    pub(super) fn series(&self) -> Vec<Series<'_>> {
        let mut shown: Vec<&str> =
            self.contests().flat_map(|c| c.leading()).map(|(outcome, _)| outcome.name()).collect();
        shown.extend(self.leading_overall());
        let mut names: Vec<&str> = Vec::new();
        for name in self.highlight().into_iter().chain(self.outcomes().iter().map(Outcome::name)) {
            if shown.contains(&name) && !names.contains(&name) {
                names.push(name);
            }
        }
        let reserved = usize::from(self.highlight().is_some());
        let series = |(place, name): (usize, _)| {
            let color = place.checked_sub(reserved).map_or(0, |rest| reserved + rest % (COLORS.len() - reserved));
            Series { name, look: Look { is_highlighted: self.highlight() == Some(name), color: COLORS[color], place } }
        };
        names.into_iter().enumerate().map(series).collect()
    }
}

impl<'a> Contest<'a> {
    /// The entrants that its charts show, best first, each with its series from `all`.
    pub(super) fn charted(&self, all: &[Series<'a>]) -> Vec<(Series<'a>, &'a Outcome, Summary)> {
        let with_series = |(outcome, summary): (&'a Outcome, Summary)| {
            Some((*all.iter().find(|series| series.name == outcome.name())?, outcome, summary))
        };
        self.leading().into_iter().filter_map(with_series).collect()
    }
}

impl<'a> Series<'a> {
    /// One of several that its name alone tells apart.
    pub fn plain(name: &'a str) -> Self {
        Self { name, look: Look { is_highlighted: false, color: COLORS[1], place: 0 } }
    }
}

impl Sample {
    pub fn width(self, font: Font) -> f64 {
        font.size * if self == Self::Line { 2.6 } else { 0.8 }
    }
}

impl Look {
    /// The font of the series' name.
    pub fn font(self, font: Font) -> Font {
        font.bold_if(self.is_highlighted)
    }

    pub fn line(self, plot: &mut Plot, points: Vec<Point>) -> Drawn {
        let line = self.path(points, plot.font).into_dyn();
        plot.draw(vec![line])
    }

    pub fn markers(self, plot: &mut Plot, points: &[Point]) -> Drawn {
        let font = plot.font;
        let marker = |&point: &Point| -> Element {
            let [outline, hollow] = self.marker((0, 0), font);
            (EmptyElement::at(point) + outline + hollow).into_dyn()
        };
        plot.draw(points.iter().map(marker).collect())
    }

    /// A marker with whiskers for any interval. `across` is its value on the other axis. An estimate that is off the
    /// scale gets an arrowhead at the end of the axis.
    pub fn estimate(self, plot: &mut Plot, (value, interval): Estimate, along: Along, across: f64) -> Drawn {
        let font = plot.font;
        let at = |value: f64| if along == Along::X { (value, across) } else { (across, value) };
        // The two distances are in ems: toward higher values, and to the side.
        let offset = |ahead: f64, aside: f64| {
            let (ahead, aside) = (whole(ahead * font.size), whole(aside * font.size));
            if along == Along::X { (ahead, aside) } else { (aside, -ahead) }
        };
        let stroke = |value: f64, path: Vec<BackendCoord>, ems: f64| -> Element {
            (EmptyElement::at(at(value)) + PathElement::new(path, font.stroke(self.color, ems))).into_dyn()
        };
        let range = if along == Along::X { plot.chart.x_range() } else { plot.chart.y_range() };
        if !range.contains(&value) {
            let back = if value < range.start { 0.45 } else { -0.45 };
            return plot.draw(vec![stroke(value, vec![offset(back, -0.35), (0, 0), offset(back, 0.35)], 0.15)]);
        }
        if let Some((low, high)) = interval {
            plot.line(vec![at(low), at(high)], font.stroke(self.color, 0.09))?;
            // The caps reach past the marker, which may hide a short interval.
            plot.draw([low, high].map(|end| stroke(end, vec![offset(0.0, -0.48), offset(0.0, 0.48)], 0.09)).into())?;
        }
        self.markers(plot, &[at(value)])
    }

    /// What a legend shows of the series, starting at `left`.
    pub fn sample(self, left: BackendCoord, sample: Sample, font: Font) -> DynElement<'static, Recorder, BackendCoord> {
        let width = whole(sample.width(font));
        if sample == Sample::Bar {
            let square = Rectangle::new([(0, -width / 2), (width, width / 2)], self.color.filled());
            return (EmptyElement::at(left) + square).into_dyn();
        }
        let line = if sample == Sample::Line { vec![(0, 0), (width, 0)] } else { Vec::new() };
        let [outline, hollow] = self.marker((width / 2, 0), font);
        (EmptyElement::at(left) + self.path(line, font) + outline + hollow).into_dyn()
    }

    fn path<P: Clone>(self, points: Vec<P>, font: Font) -> DashedPathElement<std::vec::IntoIter<P>, u32> {
        const ENDLESS: u32 = 1 << 20;
        let style = font.stroke(self.color, if self.is_highlighted { 0.22 } else { 0.12 });
        let (dash, gap) = DASHES[self.place % DASHES.len()].unwrap_or((ENDLESS, 1));
        DashedPathElement::new(points, dash * style.stroke_width, gap * style.stroke_width, style)
    }

    /// The marker, and its hollow. Once the shapes have run out, they come again hollow.
    fn marker(self, (x, y): BackendCoord, font: Font) -> [Polygon<BackendCoord>; 2] {
        let round = self.place / MARKERS.len();
        // Each round of the markers is shifted, so that one does not come with the same color again.
        let (corners, first, reaches) = MARKERS[(self.place + 2 * round) % MARKERS.len()];
        let polygon = |ems: f64, style: ShapeStyle| {
            let corner = |index: u32| {
                let (down, across) = libm::sincos(TAU * (first + f64::from(index) / f64::from(corners)));
                let reach = ems * font.size * reaches[index as usize % 2];
                (x + whole(across * reach), y + whole(down * reach))
            };
            Polygon::new(Vec::from_iter((0..corners).map(corner)), style)
        };
        let hollow = if round % 2 == 1 { PAPER.filled() } else { TRANSPARENT.filled() };
        [polygon(0.33, self.color.filled()), polygon(0.19, hollow)]
    }
}

/// The order to draw in: the first on top, and a highlighted one above that.
pub(super) fn back_to_front<T>(items: &[T], look: impl Fn(&T) -> Look) -> impl Iterator<Item = &T> {
    let (highlighted, others): (Vec<&T>, Vec<&T>) = items.iter().rev().partition(|item| look(item).is_highlighted);
    others.into_iter().chain(highlighted)
}
