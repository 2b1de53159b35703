//! Each entrant's regret by turn: as lines for a few entrants, and as a table.

use super::axis::{Axis, padded};
use super::frame::{Design, Form, Frame};
use super::heat_table::{Cell, HeatTable};
use super::legend::legend_of_names;
use super::notes::sentence;
use super::plot::{Plot, plot, usual_heights};
use super::rows::{Bullet, Rows};
use super::series::{Sample, Series, back_to_front};
use super::{Chart, MOST_LINES, Subject};
use crate::experiment::ChartOptions;
use crate::report::game_review::marked;
use crate::report::run_review::ByTurn;
use crate::results::{Contest, Regrets, RunReview};
use crate::strategy::Basis;
use crate::support::Result;

/// Later turns share the last point or column.
const MOST_TURNS: usize = 16;

impl RunReview {
    /// The chart of each rule set, in memory.
    pub fn charts(&self) -> Vec<Chart> {
        let (regrets, options) = (self.shown_regrets(), &self.results.settings().charts);
        self.results.contests().flat_map(|contest| of_review(&contest, &regrets, options)).flatten().collect()
    }
}

/// `regrets` may also have those of other rule sets.
pub(in crate::report) fn of_review(
    contest: &Contest,
    regrets: &[Regrets],
    options: &ChartOptions,
) -> Result<Option<Chart>> {
    let frame = Frame::new(options);
    let design = Subject::of(contest).and_then(|subject| design(&subject, regrets, &frame));
    design.map(|design| Chart::draw("regret", &design, &frame)).transpose()
}

fn design<'a>(subject: &Subject<'a>, regrets: &[Regrets], frame: &Frame) -> Option<Design<'a>> {
    let rules = subject.contest.rules().to_string();
    let of = |series: &Series| {
        regrets.iter().find(|own| own.rules == rules && own.name == series.name && !own.turns.is_empty())
    };
    let (all, without): (Vec<Series>, Vec<Series>) =
        subject.series().into_iter().partition(|series| of(series).is_some());
    let reviewed: Vec<&Regrets> = all.iter().filter_map(of).collect();
    (!reviewed.is_empty()).then_some(())?;
    let tables = Rows::each(frame, &all, Bullet::None).map(|rows| {
        let mut tables = (2..=MOST_TURNS).rev().map(|columns| table(&reviewed, columns));
        tables.find(|table| table.fits(frame, &rows)).unwrap_or_else(|| table(&reviewed, 1)).form(frame, rows)
    });
    let lines = (all.len() <= MOST_LINES).then(|| lines(frame, &all, ByTurn::of(&reviewed, MOST_TURNS)));
    let is_exact = reviewed.iter().all(|entrant| Regrets::sum_of(&entrant.turns).1 == Basis::Exact);
    let limited = if is_exact { "" } else { ", partly from a limited search" };
    let mut notes =
        subject.notes(frame).with(Some("Regret is the guesses that a move adds over the best one.".to_owned()));
    notes.missing.extend(sentence("Not shown (no move was reviewed)", without.iter().map(|series| series.name)));
    let description = format!("Regret by turn{limited}: {}", subject.heading());
    Some(Design { description, notes, forms: lines.into_iter().chain(tables).collect() })
}

fn lines<'a>(frame: &Frame, all: &[Series<'a>], ByTurn { headers, rows }: ByTurn) -> Form<'a> {
    let turns = Axis::labelled("Turn", 0.6..headers.len() as f64 + 0.4, (1..).map(f64::from).zip(headers).collect());
    let range = padded(rows.iter().flatten().map(|&(regret, _)| regret).chain([0.0, 0.01]), 0.06);
    let curves = Vec::from_iter(all.iter().map(|series| series.look).zip(rows));
    let draw_curves = move |plot: &mut Plot| {
        for (look, row) in back_to_front(&curves, |curve| curve.0) {
            let points: Vec<_> = (1..).map(f64::from).zip(row.iter().map(|&(regret, _)| regret)).collect();
            look.line(plot, points.clone())?;
            look.markers(plot, &points)?;
        }
        Ok(())
    };
    let axes = (turns, Axis::linear("Guesses added to a game", range, 0.001));
    plot(frame, axes, usual_heights(frame), Box::new(draw_curves))
        .above(legend_of_names(frame, all, Sample::Line), 0.5 * frame.font.size)
}

fn table(entrants: &[&Regrets], most_columns: usize) -> HeatTable {
    let ByTurn { headers, rows } = ByTurn::of(entrants, most_columns);
    let peak = rows.iter().flatten().map(|&(regret, _)| regret).fold(1e-9, f64::max);
    let row = |(entrant, row): (&&Regrets, Vec<(f64, Basis)>)| {
        let (regret, basis) = Regrets::sum_of(&entrant.turns);
        let sum = Cell { text: marked(regret, basis, 2), shade: 0.0 };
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
