//! The mean and the worst case across rule sets.

use super::across::Across;
use super::notes::ON_WHISKERS;
use crate::report::charts::parts::{Bullet, Estimate, Form, Frame, HeatTable, MOST_TOGETHER, Notes, Picture, Rows};
use crate::results::Summary;

pub(super) fn draw(across: &Across, frame: &Frame) -> Picture {
    let means = across.matrix(|_, _, summary| Some(Estimate::of_mean(summary)))?;
    let worst = across.matrix(|_, _, summary| Some(Estimate::exact(summary.max as f64)))?;
    let longest = if across.results.any_summary(Summary::is_estimate) { "Longest game seen" } else { "Worst case" };
    let (all, gap, mut forms) = (&means.series, frame.font.size, Vec::new());
    let plotted = across.together(frame, &means, &means.axis("Mean guesses", 0.01));
    if !across.is_by_size {
        let both = plotted.clone().above(worst.lanes(frame, &worst.axis(longest, 1.0)), gap);
        forms.push(both.with_legend(frame, all, &[], across.sample()));
    }
    // As lines, the worst cases would mostly hide each other, so they go in a table.
    let above_the_table = |plotted: &_, caption: &str, bullet| {
        let table = |rows| worst.shaded_table(&format!("{caption} (darker is more)"), 0).form(frame, rows);
        Rows::each(frame, all, bullet).map(|rows| Form::clone(plotted).above(table(rows), gap))
    };
    if all.len() <= MOST_TOGETHER {
        let plotted = plotted.with_legend(frame, all, &[], across.sample());
        forms.extend(above_the_table(&plotted, longest, Bullet::None));
        forms.push(plotted);
    } else {
        let caption = format!("Each entrant's marker, and its {}", longest.to_lowercase());
        forms.extend(above_the_table(&plotted, &caption, Bullet::Marker));
    }
    forms.extend(HeatTable::forms(frame, all, 1, &|_| means.shaded_table("Mean guesses (darker is more)", 2)));
    let mut notes = Notes::of_run(across.results, frame).on_means(across.results.outcomes());
    notes.on_markers.extend(means.has_intervals().then(|| ON_WHISKERS.to_owned()));
    let what = if across.is_by_size { "Guesses against board size" } else { "Guesses under each rule set" };
    frame.draw(&across.description(what), &notes, &forms)
}
