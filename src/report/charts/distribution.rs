//! The guess-count distributions side by side: a panel for each entrant, with every count written at its bar.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, BELOW_PLOT, plot};
use super::canvas::{Area, Chart, Drawn, INK, LINE_HEIGHT, MUTED, SMALL_TEXT, TEXT};
use super::canvas::{content_width, draw_chart, style, widest, wrap};
use super::series::{Series, pixel};
use crate::report::histogram::{Bars, Histogram};
use crate::results::{ChartOptions, Contest};
use crate::support::Result;

const GAP: u32 = 14;

pub(super) fn draw(contest: &Contest, options: &ChartOptions) -> Result<Option<Chart>> {
    let histogram = Histogram::of(contest);
    let rows = Axis::labelled("Guesses", histogram.labels.len() as f64 - 0.4..-0.6, histogram.labels.clone());
    let width = content_width(options) - rows.width();
    let panels = histogram.entrants.len();
    let lines = panels.div_ceil((width / 160).max(1) as usize);
    let columns = panels.div_ceil(lines);
    let panel_width = width / columns as u32;
    let names: Vec<Vec<String>> =
        histogram.entrants.iter().map(|bars| wrap(bars.outcome.strategy(), TEXT, panel_width - GAP, 3)).collect();
    let heading = (names.iter().map(Vec::len).max().unwrap_or(1) as u32 + 1) * LINE_HEIGHT as u32 + 4;
    let row_height = if lines == 1 { (260 / histogram.labels.len() as u32).clamp(17, 34) } else { 17 };
    let panel_height = heading + row_height * histogram.labels.len().max(4) as u32 + BELOW_PLOT + 8;
    let counts = count_axis(&histogram, panel_width - GAP, options.log_axis);

    let title = format!("Secrets by number of guesses: {}", contest.chart_subject());
    draw_chart("distribution", &title, panel_height * lines as u32, options, |area| {
        let strips = area.split_evenly((lines, 1));
        for (place, (bars, name)) in histogram.entrants.iter().zip(&names).enumerate() {
            // Only the first panel of a line names the rows.
            let column = (place % columns) as u32;
            let rows = if column == 0 { rows.clone() } else { Axis::labelled("", rows.range.clone(), []) };
            let right = width - (column + 1) * panel_width + GAP;
            let left = content_width(options) - width + column * panel_width - rows.width();
            let (top, body) = strips[place / columns].margin(0, 8, left, right).split_vertically(heading);
            draw_heading(&top.margin(0, 0, rows.width(), 0), name, bars)?;
            draw_bars(&body, &counts, &rows, bars, Series(place))?;
        }
        Ok(())
    })
}

/// An axis that all panels share, with room for the count after the longest bar.
fn count_axis(histogram: &Histogram, width: u32, is_log: bool) -> Axis {
    let counts = || histogram.entrants.iter().flat_map(Bars::rows);
    let stretch =
        f64::from(width) / f64::from(width.saturating_sub(widest(counts().map(|row| row.1), SMALL_TEXT) + 8).max(20));
    let mut axis = if is_log {
        let low = counts().map(|(count, _)| count).filter(|&count| count > 0.0).fold(1.0, f64::min) / 2.0;
        Axis::log("Secrets (log scale)", low..low * libm::pow(histogram.peak / low, stretch), width / 44)
    } else {
        Axis::linear("Secrets", 0.0..histogram.peak * stretch, width / 48, 1.0)
    };
    axis.has_grid = false;
    axis
}

fn draw_heading(area: &Area, name: &[String], bars: &Bars) -> Drawn {
    let bottom = area.dim_in_pixel().1 as i32 - 12;
    for (line, text) in (1..).zip(name.iter().rev()) {
        area.draw_text(text, &style(TEXT, &INK, HPos::Left), (0, bottom - line * LINE_HEIGHT))?;
    }
    let mean = if bars.summary.ci95.is_some() { "mean ≈" } else { "mean" };
    area.draw_text(&format!("{mean} {:.3}", bars.summary.mean), &style(SMALL_TEXT, &MUTED, HPos::Left), (0, bottom))
}

fn draw_bars(area: &Area, counts: &Axis, rows: &Axis, bars: &Bars, series: Series) -> Drawn {
    let plot = plot(area, counts, rows)?;
    for (row, (count, text)) in (0..).map(f64::from).zip(bars.rows()) {
        let (left, top) = pixel(area, &plot, (counts.range.start, row - 0.38));
        let (end, bottom) = pixel(area, &plot, (count.max(counts.range.start), row + 0.38));
        // Even a single secret gets a bar that can be seen.
        let right = if count > 0.0 { end.max(left + 2) } else { left };
        area.draw(&Rectangle::new([(left, top), (right, bottom)], series.color().filled()))?;
        area.draw_text(&text, &style(SMALL_TEXT, &INK, HPos::Left), (right + 4, i32::midpoint(top, bottom)))?;
    }
    Ok(())
}
