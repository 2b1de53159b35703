//! Each entrant's regret by turn: as lines for a few entrants, and as a table.

use super::axis::{Axis, padded};
use super::frame::{Design, Form, Frame};
use super::heat_table::{Cell, HeatTable};
use super::plot::{plot, usual_heights};
use super::rows::{Bullet, Rows};
use super::series::{Series, back_to_front, legend};
use super::{Chart, MOST_LINES, Subject};
use crate::report::game_review::marked;
use crate::report::run_review::ByTurn;
use crate::results::{Contest, EntrantReview, RunReview};
use crate::strategy::Basis;

pub(in crate::report) const REGRET: &str = "regret";

/// Later turns share the last point or column.
const MOST_TURNS: usize = 16;

impl RunReview {
    /// The chart of each rule set, in memory.
    pub fn charts(&self) -> Vec<Chart> {
        self.results.contests().filter_map(|contest| of_review(self, &contest)).collect()
    }
}

pub(in crate::report) fn of_review(review: &RunReview, contest: &Contest) -> Option<Chart> {
    let frame = &Frame::new(&review.results.settings().charts);
    let subject = Subject { contest: *contest, entrants: contest.charted(&review.results.series()) };
    let (all, reviewed) = (subject.series(), review.under(contest.rules()));
    let reviewed: Vec<&EntrantReview> =
        all.iter().filter_map(|series| reviewed.iter().copied().find(|entrant| entrant.name == series.name)).collect();
    reviewed.iter().any(|entrant| !entrant.turns.is_empty()).then_some(())?;
    let tables = Rows::each(frame, &all, Bullet::None).map(|rows| {
        let mut tables = (2..=MOST_TURNS).rev().map(|columns| table(&reviewed, columns));
        tables.find(|table| table.fits(frame, &rows)).unwrap_or_else(|| table(&reviewed, 1)).form(frame, rows)
    });
    let lines = (all.len() <= MOST_LINES).then(|| lines(frame, &all, ByTurn::of(&reviewed, MOST_TURNS)));
    let is_exact = reviewed.iter().all(|entrant| entrant.basis() == Basis::Exact);
    let limited = if is_exact { "" } else { ", partly from a limited search" };
    let description = format!("Regret by turn{limited}: {}", subject.heading());
    Chart::draw(REGRET, &Design { description, forms: lines.into_iter().chain(tables).collect() }, frame)
}

fn lines<'a>(frame: &Frame, all: &[Series<'a>], ByTurn { headers, rows }: ByTurn) -> Form<'a> {
    let ticks = (1..).map(f64::from).zip(headers.iter().cloned()).map(|tick| vec![tick]).collect();
    let turns = Axis::labelled("Turn", 0.6..headers.len() as f64 + 0.4, ticks);
    let range = padded(rows.iter().flatten().map(|&(regret, _)| regret).chain([0.0, 0.01]), 0.06);
    let (regrets, curves) =
        (Axis::linear("Guesses added to a game", range, 0.001), Vec::from_iter(all.iter().copied().zip(rows)));
    let curves = plot(frame, (turns, regrets), usual_heights(frame), move |canvas, plot| {
        for (series, row) in back_to_front(&curves, |curve| curve.0).into_iter().filter(|(_, row)| !row.is_empty()) {
            let points: Vec<_> = (1..).zip(row).map(|(turn, &(regret, _))| plot.at((turn.into(), regret))).collect();
            series.line(canvas, &points);
            points.iter().for_each(|&point| series.marker(canvas, point));
        }
    });
    curves.above(legend(frame, all.to_vec(), true), 0.5 * frame.font.size)
}

fn table(entrants: &[&EntrantReview], most_columns: usize) -> HeatTable {
    let ByTurn { headers, rows } = ByTurn::of(entrants, most_columns);
    let peak = rows.iter().flatten().map(|&(regret, _)| regret).fold(1e-9, f64::max);
    let row = |(entrant, row): (&&EntrantReview, Vec<(f64, Basis)>)| {
        let sum = Cell { text: marked(entrant.regret(), entrant.basis(), 2), shade: 0.0 };
        let turns = row
            .into_iter()
            .map(|(regret, basis)| Cell { text: marked(regret, basis, 2), shade: (regret / peak).sqrt() });
        [sum].into_iter().chain(turns).map(Some).collect()
    };
    HeatTable {
        caption: "Columns are turns, and cells the guesses added to a game".to_owned(),
        headers: ["all".to_owned()].into_iter().chain(headers).collect(),
        cells: entrants.iter().zip(rows).map(row).collect(),
    }
}
