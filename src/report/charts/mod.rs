//! Charts, drawn with plotters. Each is laid out from its measured text (see [`frame`]).

// What charts are made of.
mod across;
mod area;
mod axis;
mod backend;
mod chart;
mod font;
mod frame;
mod heat_table;
mod legend;
mod notes;
mod plot;
mod rows;
mod series;
mod style;
mod typeface;

// The charts.
mod difficulty;
mod distribution;
mod distribution_panels;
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

use super::chart_export::Wanted;
use crate::experiment::ChartOptions;
use crate::results::{Contest, MOST_SHOWN, Outcome, Results, Summary};
use crate::support::Result;
use crate::support::text::grouped;
pub use chart::Chart;
use frame::{Design, Frame};
use notes::Notes;
pub(super) use regret::of_review;
use series::Series;

/// More entrants than this cannot be told apart in one plot.
const MOST_LINES: usize = 7;

/// Each gives nothing where the results give it nothing to show.
type OfAContest = for<'a> fn(&Subject<'a>, &Frame) -> Option<Design<'a>>;
type OfARun = for<'a> fn(&'a Results, &Frame) -> Option<Design<'a>>;

const OF_A_CONTEST: &[(&str, OfAContest)] = &[
    ("distribution", distribution::design),
    ("gap", gap::design),
    ("distribution_panels", distribution_panels::design),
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
    fn of(contest: &Contest<'a>) -> Option<Self> {
        let entrants = contest.charted(&contest.results().series());
        (!entrants.is_empty()).then_some(Self { contest: *contest, entrants })
    }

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

    fn notes(&self, frame: &Frame) -> Notes {
        Notes::of_contest(&self.contest, frame)
    }
}

impl Contest<'_> {
    /// Its charts, in memory: those that the options [name](ChartOptions::charts), or else every one. A chart that
    /// would have nothing to show is left out.
    pub fn charts(&self, options: &ChartOptions) -> Result<Vec<Chart>> {
        let shown = self.results().shown_with(options)?;
        let contest = shown.contests().find(|contest| contest.rules() == self.rules());
        contest.map_or(Ok(Vec::new()), |contest| of_contest(&contest, options, &|name| is_asked_for(name, options)))
    }
}

impl Results {
    /// The charts that compare its rule sets, in memory. A run of one rule set has none.
    pub fn charts(&self, options: &ChartOptions) -> Result<Vec<Chart>> {
        of_run(&self.shown_with(options)?, options, &|name| is_asked_for(name, options))
    }

    fn shown_with(&self, options: &ChartOptions) -> Result<Self> {
        let results = self.clone().with_charts(options.clone());
        results.check_charts()?;
        results.shown()
    }
}

fn is_asked_for(name: &str, options: &ChartOptions) -> bool {
    options.charts.is_empty() || options.chooses(name)
}

pub(super) fn check_size(options: &ChartOptions, entrants: usize) -> Result<()> {
    Frame::new(options).check(entrants)
}

pub(super) fn of_contest(contest: &Contest, options: &ChartOptions, wanted: &Wanted) -> Result<Vec<Chart>> {
    let kinds = Vec::from_iter(OF_A_CONTEST.iter().filter(|(name, _)| wanted(name)));
    let Some(subject) = (!kinds.is_empty()).then(|| Subject::of(contest)).flatten() else { return Ok(Vec::new()) };
    let frame = Frame::new(options);
    let kinds = kinds.par_iter().with_min_len(if contest.results().is_large() { OF_A_CONTEST.len() } else { 1 });
    kinds.filter_map(|&&(name, design)| Some(Chart::draw(name, &design(&subject, &frame)?, &frame))).collect()
}

/// The charts that compare rule sets.
pub(super) fn of_run(results: &Results, options: &ChartOptions, wanted: &Wanted) -> Result<Vec<Chart>> {
    let (frame, is_a_sweep) = (Frame::new(options), results.contests().nth(1).is_some());
    let kinds = OF_A_RUN.iter().filter(|(name, _)| is_a_sweep && wanted(name));
    kinds.filter_map(|&(name, design)| Some(Chart::draw(name, &design(results, &frame)?, &frame))).collect()
}
