use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Drawn, GRID, INK, MUTED, SMALL_TEXT, TEXT, style, widest};
use crate::support::text::grouped;

pub(super) type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Axis, Axis>>;

/// The room that an axis takes below a plot.
pub(super) const BELOW_PLOT: u32 = 40;
/// The room between one plot and the next below it, so that an axis title is nearest its own.
pub(super) const BETWEEN_PLOTS: u32 = 16;

/// A linear or logarithmic axis with its title and its labelled ticks.
#[derive(Clone)]
pub(super) struct Axis {
    pub title: String,
    pub range: Range<f64>,
    pub ticks: Vec<(f64, String)>,
    pub is_log: bool,
    pub has_grid: bool,
}

impl Axis {
    /// About `ticks` round numbers, at least `finest` apart.
    pub fn linear(title: &str, range: Range<f64>, ticks: u32, finest: f64) -> Self {
        let rough = ((range.end - range.start) / f64::from(ticks.max(1))).max(finest);
        let power = libm::exp10(libm::log10(rough).floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|factor| power * factor >= rough * 0.999).unwrap_or(10.0);
        let values =
            ((range.start / step - 1e-9).ceil() as i64..=(range.end / step + 1e-9) as i64).map(|n| n as f64 * step);
        let ticks = values.map(|value| (value, label(value, step))).collect();
        Self { title: title.into(), range, ticks, is_log: false, has_grid: true }
    }

    /// At most about `ticks` powers of ten.
    pub fn log(title: &str, range: Range<f64>, ticks: u32) -> Self {
        let powers = (libm::log10(range.start) - 1e-9).ceil() as i32..=libm::log10(range.end).floor() as i32;
        let every = powers.clone().count().div_ceil(ticks.max(1) as usize).max(1) as i32;
        let values = powers.filter(|power| power % every == 0).map(|power| libm::exp10(power.into()));
        let ticks = values.map(|value| (value, label(value, value))).collect();
        Self { title: title.into(), range, ticks, is_log: true, has_grid: true }
    }

    /// A label at each of 0, 1, 2... in a range that may run either way.
    pub fn labelled(title: &str, range: Range<f64>, labels: impl IntoIterator<Item = String>) -> Self {
        let ticks = (0..).map(f64::from).zip(labels).collect();
        Self { title: title.into(), range, ticks, is_log: false, has_grid: false }
    }

    pub fn without_grid(self) -> Self {
        Self { has_grid: false, ..self }
    }

    /// The room that it takes left of a plot.
    pub fn width(&self) -> u32 {
        widest(self.ticks.iter().map(|(_, label)| label), SMALL_TEXT) + if self.title.is_empty() { 10 } else { 34 }
    }
}

/// The range of some values, with a share of its length added at each end.
pub(super) fn padded(values: impl Iterator<Item = f64>, share: f64) -> Range<f64> {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let padding = if high > low { (high - low) * share } else { 0.5 };
    low - padding..high + padding
}

fn label(value: f64, step: f64) -> String {
    match step {
        1e6.. if value > 0.0 => format!("{}M", value / 1e6),
        1e4.. if value > 0.0 => format!("{}k", value / 1e3),
        0.999.. => grouped(value.round() as u64),
        _ => format!("{value:.*}", (-libm::log10(step) - 1e-9).ceil() as usize),
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (low, high): (i32, i32)) -> i32 {
        let scaled = |value: f64| if self.is_log { libm::log(value) } else { value };
        let share = (scaled(*value) - scaled(self.range.start)) / (scaled(self.range.end) - scaled(self.range.start));
        low + (share * f64::from(high - low)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.iter().map(|tick| tick.0).collect() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|(tick, _)| tick == value).map(|(_, label)| label.clone()).unwrap_or_default()
    }
}

/// Draws the axes and the grid.
pub(super) fn plot<'a, 'b>(area: &'a Area<'b>, x: &Axis, y: &Axis) -> Drawn<Plot<'a, 'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.x_label_area_size(BELOW_PLOT).y_label_area_size(y.width());
    let mut plot = builder.build_cartesian_2d(x.clone(), y.clone())?;
    let mut mesh = plot.configure_mesh();
    if !x.has_grid {
        mesh.disable_x_mesh();
    }
    if !y.has_grid {
        mesh.disable_y_mesh();
    }
    mesh.bold_line_style(GRID).axis_style(MUTED).set_all_tick_mark_size(4).x_desc(&x.title).y_desc(&y.title);
    mesh.label_style(style(SMALL_TEXT, &INK, HPos::Center)).axis_desc_style(style(TEXT, &INK, HPos::Center)).draw()?;
    Ok(plot)
}
