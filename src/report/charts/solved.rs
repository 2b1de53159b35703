//! The share of secrets solved within so many guesses. A game over the rules' limit is never solved.

use super::axis::Axis;
use super::frame::{Design, Form, Frame};
use super::heat_table::{Cell, HeatTable};
use super::legend::legend;
use super::plot::{Plot, plot, usual_heights};
use super::rows::{Bullet, Rows};
use super::series::{Sample, back_to_front};
use super::style::INK;
use super::{MOST_LINES, Subject};
use crate::results::{Measurements, Outcome, Summary};
use crate::support::text::percentage;

pub(super) fn design<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Design<'a>> {
    let limit = subject.contest.rules().limit().map(|limit| limit as usize);
    let last = subject.longest_game().min(limit.unwrap_or(usize::MAX));
    let tables = || {
        Rows::each(frame, &subject.series(), Bullet::None).map(|rows| {
            let mut columns: Vec<usize> = (1..=last).rev().step_by(last.div_ceil(40)).collect();
            columns.reverse();
            while columns.len() > 1 && !table(subject, &columns).fits(frame, &rows) {
                drop_the_least_telling(subject, &mut columns);
            }
            table(subject, &columns).form(frame, rows)
        })
    };
    let mut forms = Vec::new();
    if subject.entrants.len() <= MOST_LINES {
        // A curve at 99.5% looks like one at 100%, so the figures go below the curves, and the legend has the rest.
        forms.extend(tables().map(|table| lines(subject, frame, last, limit).above(table, frame.font.size)));
        forms.push(lines(subject, frame, last, limit));
    }
    forms.extend(tables());
    let description = format!("{} solved within so many guesses: {}", what_is_solved(subject), subject.heading());
    Some(Design { description, notes: subject.notes(frame), forms })
}

fn what_is_solved(subject: &Subject) -> &'static str {
    if subject.contest.rules().has_prior() { "Weight" } else { "Secrets" }
}

fn percent_within(outcome: &Outcome, guesses: usize) -> f64 {
    let within = |measured: &Measurements| measured.amounts().within(guesses) as f64;
    outcome.measurements().map_or(0.0, |measured| 100.0 * within(measured) / measured.amounts().all() as f64)
}

fn lines<'a>(subject: &Subject<'a>, frame: &Frame, last: usize, limit: Option<usize>) -> Form<'a> {
    // A limit far beyond every game would squeeze the curves.
    let drawn_limit = limit.filter(|&limit| limit <= 2 * last + 2);
    let title = match (limit, drawn_limit) {
        (None, _) => "Guesses".to_owned(),
        (Some(limit), None) => format!("Guesses (the limit is {limit})"),
        (Some(limit), Some(_)) => format!("Guesses (the upright line is the limit of {limit})"),
    };
    let guesses = Axis::linear(title, 0.7..drawn_limit.unwrap_or(last) as f64 * 1.01 + 0.3, 1.0);
    let (shares, entrants) =
        (Axis::linear(format!("{} solved (%)", what_is_solved(subject)), -4.0..104.0, 20.0), subject.entrants.clone());
    let draw_curves = move |plot: &mut Plot| {
        drawn_limit.iter().try_for_each(|&limit| plot.upright_line(limit as f64, plot.font.hairline(INK)))?;
        for (series, outcome, summary) in back_to_front(&entrants, |entrant| entrant.0.look) {
            let end = if summary.unfinished > 0 { last } else { summary.max.min(last) };
            let points: Vec<_> = (1..=end).map(|guesses| (guesses as f64, percent_within(outcome, guesses))).collect();
            let marked = Vec::from_iter(points.iter().copied().rev().step_by(last.div_ceil(24)));
            series.look.line(plot, points)?;
            series.look.markers(plot, &marked)?;
        }
        Ok(())
    };
    let entries = Vec::from_iter(subject.entrants.iter().map(|(series, _, summary)| (*series, how_it_ends(summary))));
    let curves = plot(frame, (guesses, shares), usual_heights(frame), Box::new(draw_curves));
    curves.above(legend(frame, &entries, Sample::Line), 0.5 * frame.font.size)
}

fn how_it_ends(summary: &Summary) -> String {
    match summary.lost {
        0 => format!(" (all by {})", summary.max),
        _ => format!(" ({}% lost)", percentage(summary.lost_share)),
    }
}

/// Drops the column that differs least from the one before it, but never the last.
fn drop_the_least_telling(subject: &Subject, columns: &mut Vec<usize>) {
    let solved =
        |guesses: usize| subject.entrants.iter().map(|entrant| percent_within(entrant.1, guesses)).sum::<f64>();
    let rise =
        |&index: &usize| solved(columns[index]) - index.checked_sub(1).map_or(0.0, |before| solved(columns[before]));
    if let Some(index) = (0..columns.len() - 1).min_by(|a, b| rise(a).total_cmp(&rise(b))) {
        columns.remove(index);
    }
}

fn table(subject: &Subject, columns: &[usize]) -> HeatTable {
    let cell = |percent: f64| Some(Cell { text: percentage(percent / 100.0), shade: percent / 100.0 });
    let row = |outcome: &Outcome| columns.iter().map(|&guesses| cell(percent_within(outcome, guesses))).collect();
    let limit = subject.contest.rules().limit().map(|limit| format!("; the limit is {limit}")).unwrap_or_default();
    HeatTable {
        caption: format!("Columns are guesses, and cells the % solved by then{limit}"),
        headers: columns.iter().map(usize::to_string).collect(),
        cells: subject.entrants.iter().map(|entrant| row(entrant.1)).collect(),
    }
}
