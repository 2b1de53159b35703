//! Which secrets take the most guesses: on a board by their pattern, and for words by their [neighbours](super::neighbours).
//!
//! Single codes are not drawn. Which of them are hard comes from the tie-break, and changes with the colors' names.

use std::cmp::Reverse;

use super::axis::{Axis, padded};
use super::frame::{Design, Form, Frame};
use super::heat_table::{Cell, HeatTable};
use super::legend::legend_of_names;
use super::notes::sentence;
use super::rows::{Bullet, Rows, lanes};
use super::series::Sample;
use super::{MOST_LINES, Subject, neighbours};
use crate::results::PatternDifficulty;
use crate::support::text::{counted, rounded};

/// Each entrant's means, for the same patterns in the same order.
type ByPattern = [Vec<PatternDifficulty>];

pub(super) fn design<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Design<'a>> {
    if subject.contest.rules().words().is_some() { of_words(subject, frame) } else { of_a_board(subject, frame) }
}

fn of_words<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Design<'a>> {
    let (contest, (whose, difficulty)) = (subject.contest, subject.contest.judge()?);
    let others = subject.entrants.iter().map(|entrant| entrant.1).filter(|one| !one.is_pooled() && one.name() != whose);
    let notes =
        subject.notes(frame).with(sentence("Not counted (chance or slips)", others.map(|outcome| outcome.name())));
    let forms = vec![neighbours::form(contest.rules(), &difficulty, frame)?];
    Some(Design { description: format!("Difficulty of the secrets for {whose}: {}", contest.heading()), notes, forms })
}

fn of_a_board<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Design<'a>> {
    let means = subject.entrants.iter().map(|(_, outcome, _)| Some(outcome.difficulty()?.by_pattern()));
    let means: Vec<Vec<PatternDifficulty>> = means.collect::<Option<_>>()?;
    let known = Vec::from_iter(means.iter().flatten().map(|row| row.mean).filter(|mean| !mean.is_nan()));
    (!known.is_empty()).then_some(())?;

    let mut forms = Vec::new();
    if means.len() <= MOST_LINES {
        forms.push(markers(
            subject,
            frame,
            &means,
            &Axis::linear("Mean guesses", padded(known.iter().copied(), 0.06), 0.01),
        ));
    }
    let range = padded(known, 0.0);
    let cell = |mean: f64| Cell { text: rounded(mean, 2), shade: (mean - range.start) / (range.end - range.start) };
    for rows in Rows::each(frame, &subject.series(), Bullet::None) {
        let mut tables = (2..=means[0].len()).rev().map(|columns| table(&means, columns, &cell));
        let fitting = tables.find(|table| table.fits(frame, &rows));
        forms.push(fitting.unwrap_or_else(|| table(&means, 1, &cell)).form(frame, rows));
    }
    let on_patterns = "In a pattern, equal letters are pegs of one color, in any order.".to_owned();
    let on_the_prior =
        subject.contest.rules().has_prior().then(|| "Every secret counts once, whatever its weight.".to_owned());
    let notes = subject.notes(frame).on_means(subject.contest.outcomes()).with(Some(on_patterns)).with(on_the_prior);
    Some(Design {
        description: format!("Difficulty by the pattern of the secret: {}", subject.heading()),
        notes,
        forms,
    })
}

fn markers<'a>(subject: &Subject<'a>, frame: &Frame, means: &ByPattern, axis: &Axis) -> Form<'a> {
    let names =
        Vec::from_iter(means[0].iter().map(|row| format!("{} ({})", row.pattern, counted(row.secrets, "secret"))));
    let values =
        |rows: &[PatternDifficulty]| rows.iter().map(|row| (!row.mean.is_nan()).then_some((row.mean, None))).collect();
    let series = subject.entrants.iter().zip(means).map(|(entrant, rows)| (entrant.0.look, values(rows))).collect();
    lanes(frame, axis, &names, series)
        .above(legend_of_names(frame, &subject.series(), Sample::Marker), 0.5 * frame.font.size)
}

/// A table with so many `columns`, for the patterns that have the most secrets.
fn table(means: &ByPattern, columns: usize, cell: &dyn Fn(f64) -> Cell) -> HeatTable {
    let patterns = &means[0];
    let mut kept = Vec::from_iter(0..patterns.len());
    kept.sort_by_key(|&index| Reverse(patterns[index].secrets));
    kept.truncate(columns);
    kept.sort_unstable();
    let which = if columns < patterns.len() {
        format!("the {columns} commonest of {} ", patterns.len())
    } else {
        String::new()
    };
    let row = |rows: &Vec<PatternDifficulty>| {
        kept.iter().map(|&index| Some(rows[index].mean).filter(|mean| !mean.is_nan()).map(cell)).collect()
    };
    HeatTable {
        caption: format!("Columns are {which}patterns, and cells mean guesses"),
        headers: kept.iter().map(|&index| patterns[index].pattern.clone()).collect(),
        cells: means.iter().map(row).collect(),
    }
}
