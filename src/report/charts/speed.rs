//! Quality against running time.

use super::axis::{Axis, padded, powers_of_ten};
use super::frame::{Design, Frame};
use super::gap::extremes;
use super::legend::legend_of_names;
use super::notes::sentence;
use super::plot::{Plot, plot, usual_heights};
use super::rows::dot_plots;
use super::series::{Along, Sample, back_to_front};
use super::{MOST_LINES, Subject};

/// Shorter times differ more from run to run than from entrant to entrant, so they are all drawn as this one.
const LEAST_SECONDS: f64 = 0.1;

pub(super) fn design<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Design<'a>> {
    // A mean that leaves lost games out would flatter its entrant.
    let (entrants, unfinished): (Vec<_>, Vec<_>) =
        subject.entrants.iter().partition(|entrant| entrant.2.unfinished == 0);
    (entrants.len() > 1).then_some(())?;
    let points = entrants.iter().map(|(series, outcome, summary)| {
        let seconds = (outcome.seconds() / summary.trials as f64).clamp(LEAST_SECONDS, 1e9);
        (*series, seconds, (summary.mean, summary.ci95))
    });
    let points: Vec<_> = points.collect();
    let times = times(points.iter().map(|point| point.1).fold(0.0, f64::max));
    let means = Axis::linear("Mean guesses", padded(points.iter().flat_map(|point| extremes(&point.2)), 0.08), 0.001);

    let mut notes = subject.notes(frame).on_means(subject.contest.outcomes());
    notes
        .missing
        .extend(sentence("Not shown (left games unfinished)", unfinished.iter().map(|entrant| entrant.0.name)));
    let has_quick_ones = points.iter().any(|point| point.1 == LEAST_SECONDS);
    notes =
        notes.with(has_quick_ones.then(|| format!("Times under {LEAST_SECONDS} seconds are too short to compare.")));

    let dots = points.iter().map(|&(series, seconds, (mean, _))| (series, (seconds, None), format!("{mean:.3}")));
    let mut along_rows = times.clone();
    along_rows.title += ", with mean guesses at right";
    let rows = dot_plots(frame, &along_rows, &Vec::from_iter(dots));
    let mut forms = Vec::new();
    if entrants.len() <= MOST_LINES {
        notes = notes.on_markers(points.iter().any(|point| point.2.1.is_some()), None);
        let legend = legend_of_names(frame, &Vec::from_iter(points.iter().map(|point| point.0)), Sample::Marker);
        let draw_points = move |plot: &mut Plot| {
            back_to_front(&points, |point| point.0.look)
                .try_for_each(|&(series, seconds, mean)| series.look.estimate(plot, mean, Along::Y, seconds))
        };
        forms.push(
            plot(frame, (times, means), usual_heights(frame), Box::new(draw_points))
                .above(legend, 0.5 * frame.font.size),
        );
    }
    forms.extend(rows);
    Some(Design { description: format!("Quality against running time: {}", subject.heading()), notes, forms })
}

/// An axis from the least time that counts to the power of ten above the longest.
fn times(longest: f64) -> Axis {
    let range = 0.7 * LEAST_SECONDS..1.4 * libm::exp10(libm::log10(longest.max(0.5)).ceil());
    let mut ticks = powers_of_ten(&range);
    ticks[0].1 = format!("≤ {LEAST_SECONDS}");
    Axis::labelled("Seconds a trial (log scale)", range, ticks).logarithmic()
}
