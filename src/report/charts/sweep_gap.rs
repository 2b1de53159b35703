//! How far each entrant's mean lies from that of the baseline, across rule sets.

use super::MOST_LINES;
use super::across::Across;
use super::frame::{Design, Frame};
use super::gap::{axis_of, axis_title, signed};
use super::heat_table::Cell;
use super::legend::legend_of_names;
use super::notes::Notes;
use super::rows::{Bullet, Rows};
use super::series::Sample;
use crate::results::Results;

pub(super) fn design<'a>(results: &'a Results, frame: &Frame) -> Option<Design<'a>> {
    let gaps = Across::of(results, |contest, outcome, _| Some(outcome.gap_to(contest.yardstick()?)))?;
    let all = Some(gaps.series()).filter(|all| all.len() > 1)?;
    let mut baselines = results.contests().filter_map(|contest| Some(contest.yardstick()?.name()));
    let first = baselines.next()?;
    let title = axis_title(if baselines.all(|other| other == first) { first } else { "the best under the same rules" });
    let (axis, off_the_scale) = axis_of(&title, &gaps.by_entrant());

    let mut forms = Vec::new();
    if all.len() <= MOST_LINES {
        let sample = if gaps.is_by_size() { Sample::Line } else { Sample::Marker };
        forms.push(
            gaps.together(frame, axis.clone()).above(legend_of_names(frame, &all, sample), 0.5 * frame.font.size),
        );
    } else if gaps.is_by_size() {
        forms.push(gaps.apart(frame, axis.clone()));
    }
    let depth = |gap: f64| axis.share(gap).clamp(0.0, 1.0) - axis.share(0.0);
    let deepest = gaps.estimates().map(|gap| depth(gap.0).abs()).fold(1e-9, f64::max);
    forms.extend(Rows::each(frame, &all, Bullet::None).map(|rows| {
        let cell =
            |gap: f64, decimals| Cell { text: signed(gap, decimals).replace('+', ""), shade: depth(gap) / deepest };
        let with_decimals = |decimals| gaps.table(format!("{title} (darker is farther)"), |gap| cell(gap, decimals));
        with_decimals(if with_decimals(3).fits(frame, &rows) { 3 } else { 2 }).form(frame, rows)
    }));
    let notes = Notes::of_sweep(results, frame).on_means(results.outcomes());
    let notes = notes.on_markers(gaps.has_intervals(), off_the_scale);
    let description = format!("The gap in mean guesses across rule sets{}", results.sweep_scope());
    Some(Design { description, notes, forms })
}
