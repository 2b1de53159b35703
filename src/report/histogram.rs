//! Guess-count distributions, laid out alike for the terminal and for charts.

use super::Table;
use crate::results::{Contest, MOST_SHOWN, Outcome, Summary};

/// A longer tail is gathered into ranges.
const MOST_ROWS: usize = 32;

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
    pub fn of(contest: &Contest<'a>) -> Self {
        let ranking = contest.leading();
        let longest = ranking.iter().map(|(_, summary)| summary.max).max().unwrap_or(0);
        let width = longest.div_ceil(MOST_ROWS).max(1);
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
        const SIDE_BY_SIDE: usize = 5;
        let histogram = Histogram::of(self);
        let digits = |bars: &Bars| bars.rows().map(|(_, text)| text.len()).max().unwrap_or(0);
        let with_bars = |table: Table, bars: &Bars| {
            let digits = digits(bars);
            let cells = bars.rows().map(|(count, text)| format!("{text:>digits$} {}", bar(count / histogram.peak)));
            table.with_text(bars.outcome.name(), cells)
        };
        let empty = Table::new("Secrets by number of guesses").with_figures("guesses", &histogram.labels);
        let mut tables: Vec<Table> =
            histogram.entrants.chunks(SIDE_BY_SIDE).map(|some| some.iter().fold(empty.clone(), with_bars)).collect();
        let last = tables.pop().map(|last| last.noting_the_best(MOST_SHOWN, self.ranking().len()));
        tables.into_iter().chain(last).collect()
    }
}

fn bar(share: f64) -> String {
    const WIDTH: f64 = 8.0;
    let eighths = (share * WIDTH * 8.0).ceil() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
