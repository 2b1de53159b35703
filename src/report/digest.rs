//! The few tables that a terminal shows of a run.

use super::Table;
use super::histogram::{Bars, Histogram, LONGEST_BAR, SIDE_BY_SIDE, TITLE};
use crate::results::{Contest, Results};

/// With the findings and the path of the report, this makes 40 lines.
const MOST_LINES: usize = 32;
/// Longer games share rows.
const MOST_LENGTHS: usize = 12;
/// However long the ranking is, so many entrants are in the other tables.
const LEAST_ENTRANTS: usize = 3;

impl Results {
    /// The main tables, for one screen of a terminal that has so many `columns`.
    ///
    /// For one rule set they are the ranking, the distribution and the hardest secrets. Only the ranking always has
    /// every entrant. For several they are the means under each, after the rankings if there is room for those.
    pub fn digest(&self, columns: Option<usize>) -> Vec<Table> {
        let columns = columns.unwrap_or(usize::MAX);
        let Some(sweep) = self.sweep_table() else {
            return self.contests().flat_map(|contest| contest.digest(columns)).collect();
        };
        let rankings = Vec::from_iter(self.contests().map(|contest| contest.narrow_ranking(columns)));
        let all = [rankings, sweep.in_bands(columns)].concat();
        if lines(&all, columns) <= MOST_LINES {
            return all;
        }
        sweep.with_note("The report and the Markdown format have the ranking under each rule set.").in_bands(columns)
    }
}

impl Contest<'_> {
    fn digest(&self, columns: usize) -> Vec<Table> {
        let (ranking, histogram) = (self.narrow_ranking(columns), Histogram::of(self, MOST_LENGTHS));
        let all = self.ranking().len();
        if all == 0 {
            return vec![ranking];
        }
        // A table takes a line for each entrant, and these lines besides.
        const AROUND_BOTH: usize = 9;
        let left = MOST_LINES.saturating_sub(lines(std::slice::from_ref(&ranking), columns));
        let entrants = (left.saturating_sub(AROUND_BOTH) / 2).max(LEAST_ENTRANTS).min(histogram.entrants.len());
        let entrants = if all <= SIDE_BY_SIDE { all } else { entrants };

        let mut hardest = self.hardest_in_brief(entrants, 3);
        if hardest.as_ref().is_some_and(|table| table.width() > columns) {
            hardest = self.hardest_in_brief(entrants, 1);
        }
        let left = left.saturating_sub(lines(hardest.as_slice(), columns));
        let with_bars = (3..=LONGEST_BAR).rev().map(|characters| histogram.with_bars(&histogram.entrants, characters));
        let fits = |table: &Table| table.width() <= columns && lines(std::slice::from_ref(table), columns) <= left;
        let distribution = match with_bars.filter(|_| all <= SIDE_BY_SIDE).find(fits) {
            Some(table) => vec![table],
            None => in_rows(&histogram.labels, &histogram.entrants[..entrants])
                .noting_the_best(entrants, all)
                .in_bands(columns),
        };
        [ranking].into_iter().chain(distribution).chain(hardest).collect()
    }

    /// The ranking, without the columns that matter least if it is too wide.
    fn narrow_ranking(&self, columns: usize) -> Table {
        let mut table = self.ranking_table();
        for header in ["opener", "at worst", "solved CI", "total"] {
            if table.width() > columns {
                table = table.with_only(|_, own| own != header);
            }
        }
        table
    }
}

/// The distributions with a row for each entrant, and no bars.
fn in_rows(labels: &[String], entrants: &[Bars]) -> Table {
    let table = Table::new(TITLE).with_text("strategy", entrants.iter().map(|bars| bars.outcome.name()));
    labels.iter().enumerate().fold(table, |table, (index, label)| {
        table.with_figures(
            label,
            entrants.iter().map(|bars| bars.rows().nth(index).map(|row| row.1).unwrap_or_default()),
        )
    })
}

/// The lines that some tables take, with a blank one after each.
fn lines(tables: &[Table], columns: usize) -> usize {
    let of_text = |text: String| text.lines().map(|line| line.chars().count().div_ceil(columns.max(1))).sum::<usize>();
    tables.iter().map(|table| of_text(table.to_string()) + 1).sum()
}

impl Table {
    /// The characters of its longest row in a terminal.
    fn width(&self) -> usize {
        let rows = Self { title: String::new(), notes: Vec::new(), ..self.clone() }.to_string();
        rows.lines().map(|line| line.chars().count()).max().unwrap_or(0)
    }

    /// Its columns in as many tables as it takes to fit a terminal. Each has the first column, which names the rows.
    fn in_bands(&self, columns: usize) -> Vec<Self> {
        let band = |first: usize, end: usize| self.with_only(|column, _| column == 0 || (first..end).contains(&column));
        let (mut bands, mut first) = (Vec::new(), 1);
        while first < self.columns.len() {
            let ends = first + 2..=self.columns.len();
            let end = ends.take_while(|&end| band(first, end).width() <= columns).last().unwrap_or(first + 1);
            let mut table = band(first, end);
            if first > 1 {
                table.title.clear();
            }
            if end < self.columns.len() {
                table.notes.clear();
            }
            bands.push(table);
            first = end;
        }
        bands
    }
}
