//! An entrant's values as markers, with whiskers for their intervals and a line between them.

use plotters::element::{EmptyElement, IntoDynElement, PathElement};
use plotters_backend::BackendCoord;

use super::area::{Drawn, whole};
use super::axis::Axis;
use super::form::Form;
use super::frame::Frame;
use super::plot::{Element, Plot, Point, plot};
use super::series::Series;

/// A value, with its 95% interval if it is an estimate.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}

/// The direction of the axis that a value is on.
#[derive(Clone, Copy, PartialEq)]
pub enum Along {
    X,
    Y,
}

pub struct Curve<'a> {
    pub series: Series<'a>,
    /// Each place on the x axis, and the value there.
    pub points: Vec<(f64, Estimate)>,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, interval: None }
    }

    /// The least and the most that an axis must reach.
    pub fn ends(self) -> [f64; 2] {
        self.interval.map_or([self.value; 2], Into::into)
    }

    /// Draws its marker, with whiskers for any interval. `across` is its place on the other axis. A value that is off
    /// the scale gets an arrowhead at the end of the axis.
    pub fn draw(self, plot: &mut Plot, series: Series, along: Along, across: f64) -> Drawn {
        let (font, value) = (plot.font, self.value);
        let at = |value: f64| if along == Along::X { (value, across) } else { (across, value) };
        // The two distances are in ems: toward higher values, and to the side.
        let offset = |ahead: f64, aside: f64| {
            let (ahead, aside) = (whole(ahead * font.size), whole(aside * font.size));
            if along == Along::X { (ahead, aside) } else { (aside, -ahead) }
        };
        let stroke = |value: f64, path: Vec<BackendCoord>, ems: f64| -> Element {
            (EmptyElement::at(at(value)) + PathElement::new(path, font.stroke(series.color, ems))).into_dyn()
        };
        let range = if along == Along::X { plot.chart.x_range() } else { plot.chart.y_range() };
        if !range.contains(&value) {
            let back = if value < range.start { 0.45 } else { -0.45 };
            return plot.draw(vec![stroke(value, vec![offset(back, -0.35), (0, 0), offset(back, 0.35)], 0.15)]);
        }
        if let Some((low, high)) = self.interval {
            plot.line(vec![at(low), at(high)], font.stroke(series.color, 0.09))?;
            // The caps reach past the marker, which may hide a short interval.
            plot.draw([low, high].map(|end| stroke(end, vec![offset(0.0, -0.48), offset(0.0, 0.48)], 0.09)).into())?;
        }
        let [outline, hollow] = series.marker((0, 0), font);
        plot.draw(vec![(EmptyElement::at(at(value)) + outline + hollow).into_dyn()])
    }
}

impl Curve<'_> {
    /// Draws the first curve on top of the later ones, and a highlighted one on top of all.
    pub fn draw_all(curves: &[Self], plot: &mut Plot) -> Drawn {
        let (highlighted, others): (Vec<_>, Vec<_>) =
            curves.iter().rev().partition(|curve| curve.series.is_highlighted);
        for curve in others.into_iter().chain(highlighted) {
            for line in curve.lines(plot) {
                plot.draw(vec![curve.series.path(line, plot.font).into_dyn()])?;
            }
            curve.points.iter().try_for_each(|&(x, value)| value.draw(plot, curve.series, Along::Y, x))?;
        }
        Ok(())
    }

    /// The parts of its line between the points that are off the scale.
    pub fn lines(&self, plot: &Plot) -> Vec<Vec<Point>> {
        let parts = self.points.split(|(_, y)| !plot.chart.y_range().contains(&y.value));
        parts.map(|part| part.iter().map(|&(x, y)| (x, y.value)).collect()).collect()
    }
}

/// Some curves between two titled axes.
pub fn curves<'a>(frame: &Frame, x: Axis, y: Axis, curves: Vec<Curve<'a>>) -> Form<'a> {
    plot(frame, x, y, frame.usual_heights(), move |plot| Curve::draw_all(&curves, plot))
}
