//! A value for each entrant under each of some headers, such as rule sets or patterns, and two forms that show them.

use std::ops::Range;

use super::axis::{Axis, padded};
use super::curve::{Along, Estimate};
use super::form::{Form, Heights};
use super::frame::Frame;
use super::heat_table::{Cell, HeatTable};
use super::plot::Plot;
use super::rows::{Bullet, Rows};
use super::series::Series;
use super::style::FAINT;

pub struct Matrix<'a> {
    pub series: Vec<Series<'a>>,
    pub headers: Vec<String>,
    /// A row for each series, with a place for each header.
    pub rows: Vec<Vec<Option<Estimate>>>,
}

impl Matrix<'_> {
    pub fn estimates(&self) -> impl Iterator<Item = Estimate> {
        self.rows.iter().flatten().flatten().copied()
    }

    pub fn has_intervals(&self) -> bool {
        self.estimates().any(|estimate| estimate.interval.is_some())
    }

    /// An axis for all the values. Its labels are at least `finest` apart.
    pub fn axis(&self, title: &str, finest: f64) -> Axis {
        Axis::linear(title, padded(self.estimates().flat_map(Estimate::ends), 0.06), finest)
    }

    pub fn table(&self, caption: &str, cell: &dyn Fn(f64) -> Cell) -> HeatTable {
        let marked = |estimate: Estimate| {
            let cell = cell(estimate.value);
            if estimate.interval.is_some() { Cell { text: format!("≈{}", cell.text), ..cell } } else { cell }
        };
        let cells = self.rows.iter().map(|row| row.iter().map(|estimate| estimate.map(marked)).collect()).collect();
        let on_estimates = if self.has_intervals() { "; ≈ is an estimate" } else { "" };
        HeatTable { caption: format!("{caption}{on_estimates}"), headers: self.headers.clone(), cells }
    }

    /// A table whose shades run from the lowest value to the highest.
    pub fn shaded_table(&self, caption: &str, decimals: usize) -> HeatTable {
        let scale = Axis::bare(padded(self.estimates().map(|estimate| estimate.value), 0.0));
        self.table(caption, &|value| Cell { text: format!("{value:.decimals$}"), shade: scale.share(value) })
    }

    /// A row for each header, in which each series has a marker on a lane of its own, so that none hides another.
    pub fn lanes(&self, frame: &Frame, axis: &Axis) -> Form<'_> {
        let (font, lanes, Range { start, end }) = (frame.font, self.series.len() as f64, axis.range.clone());
        let names = Vec::from_iter(self.headers.iter().map(|header| Series::plain(header)));
        let mut rows = Rows::new(frame, &names, Bullet::None, 1);
        let height = |a_lane: f64| names.len() as f64 * (0.8 + a_lane * lanes).max(1.2) * font.line();
        rows.heights = Heights { least: height(0.2), natural: height(0.4).max(rows.heights.natural) };
        let draw_row = move |plot: &mut Plot, header: usize, stretch: Range<f64>| {
            plot.line(vec![(start, stretch.start), (end, stretch.start)], font.hairline(FAINT))?;
            for (lane, (&series, row)) in self.series.iter().zip(&self.rows).enumerate() {
                let y = stretch.start + (0.15 + 0.7 * (lane as f64 + 0.5) / lanes) * (stretch.end - stretch.start);
                row[header].map_or(Ok(()), |estimate| estimate.draw(plot, series, Along::X, y))?;
            }
            Ok(())
        };
        rows.above_an_axis(frame, axis, 0.5 * font.size, Box::new(draw_row))
    }
}
