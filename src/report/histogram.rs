//! Guess-count distributions, laid out alike for the terminal and for charts.

use super::Table;
use crate::results::{Contest, MOST_SHOWN, Outcome, Summary};

/// A longer tail is gathered into ranges.
pub(super) const MOST_ROWS: usize = 32;

/// The entrants that one table of bars has, and the characters that its longest bar takes.
pub(super) const SIDE_BY_SIDE: usize = 5;
pub(super) const LONGEST_BAR: usize = 8;
pub(super) const TITLE: &str = "Secrets by number of guesses";

/// The label of the games that a player lost.
pub(super) const LOST: &str = "lost";

/// The best entrants' games by length, in rows that they all share.
pub(super) struct Histogram<'a> {
    pub labels: Vec<String>,
    pub entrants: Vec<Bars<'a>>,
    /// The highest count for one trial.
    pub peak: f64,
}

pub(super) struct Bars<'a> {
    pub outcome: &'a Outcome,
    pub summary: Summary,
    /// Over all trials. It ends at the entrant's own longest game, or with the row of its lost games.
    pub games: Vec<u64>,
}

impl<'a> Histogram<'a> {
    pub fn of(contest: &Contest<'a>, most_rows: usize) -> Self {
        let ranking = contest.leading();
        let longest = ranking.iter().map(|(_, summary)| summary.max).max().unwrap_or(0);
        let width = longest.div_ceil(most_rows).max(1);
        let label =
            |first: usize| if width == 1 { first.to_string() } else { format!("{first}-{}", first + width - 1) };
        let mut labels: Vec<String> = (1..=longest).step_by(width).map(label).collect();
        let lengths = labels.len();
        labels.extend(ranking.iter().any(|(_, summary)| summary.unfinished > 0).then(|| LOST.to_owned()));
        let bars = |(outcome, summary): (&'a Outcome, Summary)| {
            let mut games: Vec<u64> = outcome.distribution().chunks(width).map(|row| row.iter().sum()).collect();
            if summary.unfinished > 0 {
                games.resize(lengths, 0);
                games.push(summary.unfinished);
            }
            Bars { outcome, summary, games }
        };
        let entrants: Vec<Bars> = ranking.into_iter().map(bars).collect();
        let peak = entrants.iter().flat_map(Bars::rows).map(|(count, _)| count).fold(1.0, f64::max);
        Self { labels, entrants, peak }
    }

    /// A column of bars for each of some entrants. The longest bar takes so many `characters`.
    pub fn with_bars(&self, entrants: &[Bars], characters: usize) -> Table {
        let with_column = |table: Table, bars: &Bars| {
            let digits = bars.rows().map(|(_, text)| text.len()).max().unwrap_or(0);
            let cell = |(count, text): (f64, String)| {
                format!("{text:>digits$} {}", bar(characters as f64 * count / self.peak))
            };
            table.with_text(bars.outcome.name(), bars.rows().map(cell))
        };
        entrants.iter().fold(Table::new(TITLE).with_figures("guesses", &self.labels), with_column)
    }
}

impl Bars<'_> {
    /// Each row's count for one trial, as a number and as text.
    pub fn rows(&self) -> impl Iterator<Item = (f64, String)> {
        let trials = self.summary.trials;
        self.games.iter().map(move |&games| (games as f64 / trials as f64, per_trial(games, trials)))
    }
}

/// An average count, with enough decimals that a rare game never reads as 0.
pub(super) fn per_trial(count: u64, trials: u64) -> String {
    let average = count as f64 / trials as f64;
    match average {
        _ if trials == 1 || count == 0 => count.to_string(),
        10.0.. => format!("{average:.0}"),
        _ => format!("{average:.*}", (-average.log10()).ceil().max(1.0) as usize),
    }
}

impl Contest<'_> {
    /// The distributions as bars of text, a few entrants to a table.
    pub fn histogram_tables(&self) -> Vec<Table> {
        let histogram = Histogram::of(self, MOST_ROWS);
        let side_by_side = histogram.entrants.chunks(SIDE_BY_SIDE);
        let mut tables: Vec<Table> = side_by_side.map(|some| histogram.with_bars(some, LONGEST_BAR)).collect();
        let last = tables.pop().map(|last| last.noting_the_best(MOST_SHOWN, self.ranking().len()));
        tables.into_iter().chain(last).collect()
    }
}

fn bar(characters: f64) -> String {
    let eighths = (characters * 8.0).ceil() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
