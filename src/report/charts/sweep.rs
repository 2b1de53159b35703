//! The mean and the worst case across rule sets.

use super::MOST_LINES;
use super::across::Across;
use super::axis::{Axis, padded};
use super::frame::{Design, Frame};
use super::gap::extremes;
use super::heat_table::{Cell, HeatTable};
use super::legend::legend_of_names;
use super::notes::Notes;
use super::rows::{Bullet, Rows};
use super::series::Sample;
use crate::results::Results;

pub(super) fn design<'a>(results: &'a Results, frame: &Frame) -> Option<Design<'a>> {
    let means = Across::of(results, |_, _, summary| Some((summary.mean, summary.ci95)))?;
    let worst = Across::of(results, |_, _, summary| Some((summary.max as f64, None)))?;
    let longest = if results.has_estimates() { "Longest game seen" } else { "Worst case" };
    let (all, axis) =
        (means.series(), Axis::linear("Mean guesses", padded(means.estimates().flat_map(extremes), 0.06), 0.01));
    let (gap, mut forms) = (frame.font.size, Vec::new());
    if !means.is_by_size() {
        let lengths = Axis::linear(longest, padded(worst.estimates().flat_map(extremes), 0.06), 1.0);
        let both = means.together(frame, axis.clone()).above(worst.together(frame, lengths), gap);
        forms.push(both.above(legend_of_names(frame, &all, Sample::Marker), gap / 2.0));
    }
    // Along lines, worst cases would mostly hide each other, so they go in a table.
    let (mut worst, in_table) = (table(&worst, longest, 0), table(&means, "Mean guesses", 2));
    let sample = if means.is_by_size() { Sample::Line } else { Sample::Marker };
    if all.len() <= MOST_LINES {
        let plotted = || means.together(frame, axis.clone()).above(legend_of_names(frame, &all, sample), gap / 2.0);
        forms.extend(Rows::each(frame, &all, Bullet::None).map(|rows| plotted().above(worst.form(frame, rows), gap)));
        forms.push(plotted());
    } else {
        worst.caption = format!("Each entrant's marker, and its {}", worst.caption.to_lowercase());
        let with_key = |rows| means.together(frame, axis.clone()).above(worst.form(frame, rows), gap);
        forms.extend(Rows::each(frame, &all, Bullet::Marker).map(with_key));
    }
    forms.extend(Rows::each(frame, &all, Bullet::None).map(|rows| in_table.form(frame, rows)));
    let subject = if means.is_by_size() { "against board size" } else { "under each rule set" };
    let description = format!("Guesses {subject}{}", results.sweep_scope());
    let notes = Notes::of_sweep(results, frame).on_means(results.outcomes()).on_markers(means.has_intervals(), None);
    Some(Design { description, notes, forms })
}

fn table(across: &Across, name: &str, decimals: usize) -> HeatTable {
    let range = padded(across.estimates().map(|estimate| estimate.0), 0.0);
    let shade = |value: f64| (value - range.start) / (range.end - range.start);
    across.table(format!("{name} (darker is more)"), |value| Cell {
        text: format!("{value:.decimals$}"),
        shade: shade(value),
    })
}
