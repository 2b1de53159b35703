//! Charts. Each is laid out from its measured text (see [`frame`]), drawn once as SVG, and converted to the other formats.

// What charts are made of.
mod across;
mod axis;
mod canvas;
mod export;
mod font;
mod frame;
mod heat_table;
mod plot;
mod rows;
mod series;

// The charts.
mod difficulty;
mod distribution;
mod equilibrium;
mod gap;
mod head_to_head;
mod neighbours;
mod regret;
mod solved;
mod speed;
mod sweep;
mod sweep_gap;

use rayon::prelude::*;

use crate::experiment::ChartOptions;
use crate::results::{Contest, MOST_SHOWN, Outcome, Results, Summary};
use crate::support::Result;
use crate::support::text::grouped;
pub use export::Chart;
pub(super) use export::file_names as names_of;
use frame::{Design, Frame};
pub(super) use regret::{REGRET, of_review};
use series::Series;

/// More entrants than this cannot be told apart in one plot.
const MOST_LINES: usize = 7;

/// Each gives nothing where the results give it nothing to show.
type OfAContest = for<'a> fn(&Subject<'a>, &Frame) -> Option<Design<'a>>;
type OfARun = for<'a> fn(&'a Results, &Frame) -> Option<Design<'a>>;

const OF_A_CONTEST: &[(&str, OfAContest)] = &[
    ("distribution", distribution::design),
    ("gap", gap::design),
    ("solved", solved::design),
    ("head_to_head", head_to_head::design),
    ("difficulty", difficulty::design),
    ("speed", speed::design),
];
const OF_A_RUN: &[(&str, OfARun)] = &[("sweep", sweep::design), ("sweep_gap", sweep_gap::design)];

/// A contest, and the entrants that its charts show. There is at least one.
struct Subject<'a> {
    contest: Contest<'a>,
    entrants: Vec<(Series<'a>, &'a Outcome, Summary)>,
}

impl<'a> Subject<'a> {
    fn series(&self) -> Vec<Series<'a>> {
        self.entrants.iter().map(|entrant| entrant.0).collect()
    }

    fn longest_game(&self) -> usize {
        self.entrants.iter().map(|(_, _, summary)| summary.max).fold(1, usize::max)
    }

    fn heading(&self) -> String {
        match self.contest.ranking().len() {
            ..=MOST_SHOWN => self.contest.heading(),
            all => format!("{}, {MOST_SHOWN} of the {} strategies", self.contest.heading(), grouped(all)),
        }
    }
}

impl Contest<'_> {
    /// Its charts, in memory. One that would have nothing to show is left out.
    pub fn charts(&self, options: &ChartOptions) -> Result<Vec<Chart>> {
        let shown = self.results().shown_with(options)?;
        let contest = shown.contests().find(|contest| contest.rules() == self.rules());
        Ok(contest.map(|contest| of_contest(&contest, options, usize::MAX)).unwrap_or_default())
    }
}

impl Results {
    /// The charts that compare its rule sets, in memory. A run of one rule set has none.
    pub fn charts(&self, options: &ChartOptions) -> Result<Vec<Chart>> {
        Ok(of_run(&self.shown_with(options)?, options))
    }

    fn shown_with(&self, options: &ChartOptions) -> Result<Self> {
        let results = self.clone().with_charts(options.clone());
        results.check_charts()?;
        results.shown()
    }
}

pub(super) fn check_size(options: &ChartOptions, entrants: usize) -> Result<()> {
    Frame::new(options).check(entrants)
}

pub(super) fn file_names() -> impl Iterator<Item = String> {
    let names = OF_A_CONTEST.iter().map(|chart| chart.0).chain(OF_A_RUN.iter().map(|chart| chart.0));
    names.flat_map(|name| export::file_names("", name))
}

/// The first `count` kinds.
pub(super) fn of_contest(contest: &Contest, options: &ChartOptions, count: usize) -> Vec<Chart> {
    let (frame, subject) =
        (Frame::new(options), Subject { contest: *contest, entrants: contest.charted(&contest.results().series()) });
    let kinds = OF_A_CONTEST.par_iter().take(if subject.entrants.is_empty() { 0 } else { count });
    let kinds = kinds.with_min_len(if contest.results().is_large() { OF_A_CONTEST.len() } else { 1 });
    kinds.filter_map(|&(name, design)| Chart::draw(name, &design(&subject, &frame)?, &frame)).collect()
}

/// The charts that compare rule sets.
pub(super) fn of_run(results: &Results, options: &ChartOptions) -> Vec<Chart> {
    let (frame, is_a_sweep) = (Frame::new(options), results.contests().nth(1).is_some());
    let kinds = OF_A_RUN.par_iter().filter(|_| is_a_sweep);
    kinds.filter_map(|&(name, design)| Chart::draw(name, &design(results, &frame)?, &frame)).collect()
}
