//! How far each entrant's mean lies from that of the baseline.

use super::axis::{Axis, padded};
use super::frame::{Design, Frame};
use super::notes::sentence;
use super::rows::dot_plots;
use super::series::Estimate;
use super::{MOST_LINES, Subject};

pub(super) fn design<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Design<'a>> {
    let baseline = subject.contest.yardstick().filter(|_| subject.entrants.len() > 1)?;
    let gaps = subject.contest.gaps_to(baseline);
    let has_room = frame.width > 45.0 * frame.font.size;
    let text = |&(gap, interval): &Estimate| match interval {
        Some((_, high)) if has_room => format!("{} ±{:.4}", signed(gap, 4), high - gap),
        _ => signed(gap, 4),
    };
    let dots = subject.entrants.iter().zip(gaps).filter(|(_, gap)| !gap.0.is_nan());
    let dots: Vec<_> = dots.map(|((series, _, summary), gap)| (*series, gap, text(&gap) + &summary.losses())).collect();
    (dots.len() > 1).then_some(())?;
    let gaps = Vec::from_iter(dots.iter().map(|(series, gap, _)| (series.name, vec![*gap])));
    let (axis, off_the_scale) = axis_of(&axis_title(baseline.name()), &gaps);
    let has_intervals = dots.iter().any(|dot| dot.1.1.is_some());
    let notes = subject.notes(frame).on_means(subject.contest.outcomes()).on_markers(has_intervals, off_the_scale);
    let has_unfinished = subject.entrants.iter().any(|(_, _, summary)| summary.unfinished > 0);
    let both = if has_unfinished { " on secrets that both solved" } else { "" };
    let description = format!("The gap in mean guesses{both}: {}", subject.heading());
    Some(Design { description, notes, forms: dot_plots(frame, &axis, &dots).into() })
}

/// A linear axis for each entrant's gaps. Among many entrants, a few that are far behind would flatten the rest, so
/// they are left off the scale, and a note says so.
pub(super) fn axis_of(title: &str, entrants: &[(&str, Vec<Estimate>)]) -> (Axis, Option<String>) {
    /// An entrant is far behind if its gap is this many times that which three in four stay within.
    const FAR: f64 = 5.0;
    let farthest =
        |gaps: &[Estimate]| gaps.iter().map(|gap| gap.0).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
    let mut sizes: Vec<f64> = entrants.iter().map(|(_, gaps)| farthest(gaps).abs()).collect();
    sizes.sort_by(f64::total_cmp);
    let quartile = sizes.get(sizes.len() * 3 / 4).filter(|&&size| size > 0.0 && sizes.len() > MOST_LINES);
    let near = entrants.iter().filter(|(_, gaps)| quartile.is_none_or(|size| farthest(gaps).abs() <= FAR * size));
    let values = near.flat_map(|(_, gaps)| gaps).flat_map(extremes).chain([0.0]);
    let axis = Axis::linear(title, padded(values, 0.05), 0.001);
    let beyond = entrants.iter().filter(|(_, gaps)| gaps.iter().any(|gap| !axis.holds(gap.0)));
    let beyond = Vec::from_iter(beyond.map(|(name, gaps)| format!("{name} reaches {}", signed(farthest(gaps), 2))));
    let note = sentence("An arrow is off the scale", beyond.iter().map(String::as_str));
    (axis, note)
}

pub(super) fn axis_title(baseline: &str) -> String {
    format!("Guesses more than {baseline}")
}

pub(super) fn extremes(&(value, interval): &Estimate) -> [f64; 2] {
    interval.unwrap_or((value, value)).into()
}

pub(super) fn signed(gap: f64, decimals: usize) -> String {
    if gap == 0.0 { "0".to_owned() } else { format!("{gap:+.decimals$}").replace('-', "−") }
}
