//! Quality against running time.

use super::axis::{Axis, padded};
use super::frame::{Design, Frame};
use super::gap::extremes;
use super::plot::{plot, usual_heights};
use super::rows::dot_plots;
use super::series::{back_to_front, legend};
use super::{MOST_LINES, Subject};

pub(super) fn design<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Design<'a>> {
    // A mean that leaves lost games out would flatter its entrant.
    let entrants = Vec::from_iter(subject.entrants.iter().filter(|(_, _, summary)| summary.unfinished == 0));
    (entrants.len() > 1).then_some(())?;
    let points = entrants.iter().map(|(series, outcome, summary)| {
        (*series, (outcome.seconds() / summary.trials as f64).clamp(1e-6, 1e9), (summary.mean, summary.ci95))
    });
    let points: Vec<_> = points.collect();
    let times = Axis::decades("Seconds a trial (log scale)", points.iter().map(|point| point.1));
    let means = Axis::linear("Mean guesses", padded(points.iter().flat_map(|point| extremes(&point.2)), 0.08), 0.001);

    let dots = points.iter().map(|&(series, seconds, (mean, _))| (series, (seconds, None), format!("{mean:.3}")));
    let mut along_rows = times.clone();
    along_rows.title += ", with mean guesses at right";
    let rows = dot_plots(frame, &along_rows, &Vec::from_iter(dots));
    let scatter = plot(frame, (times, means), usual_heights(frame), move |canvas, plot| {
        for &(series, seconds, mean) in back_to_front(&points, |point| point.0) {
            series.estimate(canvas, mean, |mean| plot.at((seconds, mean)));
        }
    });
    let scatter =
        scatter.above(legend(frame, entrants.iter().map(|entrant| entrant.0).collect(), false), 0.5 * frame.font.size);
    let forms = (entrants.len() <= MOST_LINES).then_some(scatter).into_iter().chain(rows).collect();
    let of_some = if entrants.len() < subject.entrants.len() { ", for entrants that finished every game" } else { "" };
    Some(Design { description: format!("Quality against running time{of_some}: {}", subject.heading()), forms })
}
