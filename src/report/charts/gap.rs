//! How far each entrant's mean lies from that of the baseline.

use super::Subject;
use super::axis::Axis;
use super::frame::{Design, Frame};
use super::rows::dot_plots;
use super::series::Estimate;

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
    let axis = Axis::of_gaps(&axis_title(baseline.name()), dots.iter().flat_map(|dot| extremes(&dot.1)));
    let intervals = if dots.iter().any(|dot| dot.1.1.is_some()) { ", with 95% intervals" } else { "" };
    let both = if subject.contest.results().has_losses() { " on secrets that both solved" } else { "" };
    let description = format!("The gap in mean guesses{both}{intervals}: {}", subject.heading());
    Some(Design { description, forms: dot_plots(frame, &axis, &dots).into() })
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
