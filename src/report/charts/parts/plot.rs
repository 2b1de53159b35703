//! Data between two axes. Every chart builds its axes and its series through this one type of plotters' charts.

use plotters::chart::{ChartBuilder, ChartContext};
use plotters::coord::cartesian::Cartesian2d;
use plotters::element::{DynElement, EmptyElement, IntoDynElement, PathElement, Rectangle, Text};
use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBColor, ShapeStyle, TRANSPARENT, TextStyle};

use super::area::{Area, Drawn, Layout, whole};
use super::axis::Axis;
use super::form::{Form, Heights};
use super::frame::Frame;
use super::style::{GRID, INK, MUTED};
use crate::report::charts::backend::{Font, Recorder};

/// The length of a tick mark, in ems. Plotters sets a label twice as far from its axis.
const TICK: f64 = 0.25;

/// A place, by its values on the two axes.
pub type Point = (f64, f64);
pub type Element = DynElement<'static, Recorder, Point>;

pub struct Plot {
    pub chart: ChartContext<'static, Recorder, Cartesian2d<Axis, Axis>>,
    pub font: Font,
}

/// The room on each side of the data. The labels of an axis are drawn only if their side has some.
#[derive(Clone, Copy, Default)]
pub struct Gutters {
    pub left: f64,
    pub right: f64,
    pub below: f64,
    /// The room for the headers of a table, which has no lines along its axes.
    pub above: f64,
}

impl Gutters {
    /// The room that the labels of the x axis take.
    pub fn labels_below(font: Font) -> Self {
        Self { below: 2.0 * TICK * font.size + font.line(), ..Self::default() }
    }

    /// The room that the labels of both axes take.
    pub fn labels(y: &Axis, font: Font) -> Self {
        Self { left: 2.0 * TICK * font.size + y.label_width(font), ..Self::labels_below(font) }
    }
}

impl Plot {
    /// Draws the axes with their grid, labels and titles. The titles must already be broken into lines that fit.
    pub fn new(area: &Area, font: Font, x: &Axis, y: &Axis, gutters: Gutters) -> Drawn<Self> {
        let Gutters { left, right, below, above } = gutters;
        let (width, height) = (area.width() - left - right, area.height() - above - below);
        let within = -left - 0.2 * font.size..width + right + 0.2 * font.size;
        let x = x.fitted(width, within, font, &|label| font.widest(label.lines()));
        let y = y.fitted(height, f64::MIN..f64::MAX, font, &|_| 0.85 * font.size);
        let mut chart = ChartBuilder::on(area)
            .margin_right(whole(right))
            .y_label_area_size(whole(left))
            .x_label_area_size(whole(below))
            .top_x_label_area_size(whole(above))
            .build_cartesian_2d(x.clone(), y.clone())?;

        let mut mesh = chart.configure_mesh();
        mesh.bold_line_style(font.hairline(GRID))
            .axis_style(if above > 0.0 { TRANSPARENT.into() } else { font.hairline(MUTED) })
            .set_all_tick_mark_size(whole(font.size * if above > 0.0 { TICK / 2.0 } else { TICK }))
            .label_style(font.style(INK, HPos::Center))
            .axis_desc_style(font.style(MUTED, HPos::Center))
            .x_desc(&x.title)
            .y_desc(&y.title);
        if !x.has_grid {
            mesh.disable_x_mesh();
        }
        if !y.has_grid {
            mesh.disable_y_mesh();
        }
        if y.label_width(font) == 0.0 {
            mesh.disable_y_axis();
        }
        mesh.draw()?;
        Ok(Self { chart, font })
    }

    /// Draws one series.
    pub fn draw(&mut self, elements: Vec<Element>) -> Drawn {
        self.chart.draw_series(elements).map(drop)
    }

    pub fn line(&mut self, points: Vec<Point>, style: ShapeStyle) -> Drawn {
        self.draw(vec![PathElement::new(points, style).into_dyn()])
    }

    /// A line from the bottom to the top, if the axis reaches `x`.
    pub fn upright_line(&mut self, x: f64, style: ShapeStyle) -> Drawn {
        let (across, up) = (self.chart.x_range(), self.chart.y_range());
        if across.contains(&x) { self.line(vec![(x, up.start), (x, up.end)], style) } else { Ok(()) }
    }

    pub fn rectangle(&mut self, corners: [Point; 2], color: RGBColor) -> Drawn {
        self.draw(vec![Rectangle::new(corners, color.filled()).into_dyn()])
    }

    /// Writes some text so many ems to the right of a point and below it, which may be outside the axes.
    pub fn label(&mut self, text: &str, at: Point, ems: [f64; 2], style: TextStyle<'static>) -> Drawn {
        let offset = ems.map(|ems| whole(ems * self.font.size)).into();
        self.draw(vec![(EmptyElement::at(at) + Text::new(text.to_owned(), offset, style)).into_dyn()])
    }

    /// The width and the height between the axes, in ems.
    pub fn ems(&self) -> [f64; 2] {
        <[u32; 2]>::from(self.chart.plotting_area().dim_in_pixel()).map(|units| f64::from(units) / self.font.size)
    }
}

/// Two titled axes. The `heights` are those of the data between them.
pub fn plot<'a>(frame: &Frame, x: Axis, y: Axis, heights: Heights, data: impl Fn(&mut Plot) -> Drawn + 'a) -> Form<'a> {
    let font = frame.font;
    let (x_title, labels) = (font.wrap(&x.title, 0.72 * frame.width, 2), Gutters::labels(&y, font));
    let (above, below) = (0.6 * font.size, labels.below + font.height(&x_title));
    Form::new(heights.plus(above + below), move |mut area| {
        area.cut_top(above);
        let y_title = font.wrap(&y.title, area.height() - below + font.size, 3);
        let left = labels.left + font.height(&y_title) + 0.2 * font.size;
        let gutters = Gutters { left, below, right: 0.4 * font.size, above: 0.0 };
        data(&mut Plot::new(&area, font, &x.titled(&x_title), &y.titled(&y_title), gutters)?)
    })
}
