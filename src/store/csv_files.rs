//! Writes the CSV files of a run. They hold no timings, so the same settings give the same bytes.

use std::io::{self, Write};

use super::csv_rows::{write_games, write_secrets};
use super::transcripts::records;
use crate::results::{Matchup, Outcome, Results};
use crate::support::cells::guard_cell;
use crate::support::text::rounded;
use crate::support::{Result, options};

pub(super) type WriteCsv = fn(&Results, &mut dyn Write) -> io::Result<()>;

pub(super) const CSV_FILES: [(&str, WriteCsv); 6] = [
    ("games.csv", write_games),
    ("secrets.csv", write_secrets),
    ("distribution.csv", write_distribution),
    ("trials.csv", write_trials),
    ("head_to_head.csv", write_head_to_head),
    ("summary.csv", |results, out| results.write_summary_csv(out)),
];

impl Results {
    /// One of the CSV files of its run, by its name without the extension, such as `games`.
    pub fn to_csv(&self, table: &str) -> Result<String> {
        let files = CSV_FILES.map(|(name, write)| (name.trim_end_matches(".csv"), write));
        let mut bytes = Vec::new();
        // Nothing can fail in writing to memory.
        let _ = options::choose("table", table, &files)?(self, &mut bytes);
        Ok(String::from_utf8(bytes).unwrap_or_default())
    }

    /// The same for `transcripts.jsonl`.
    pub fn to_transcripts(&self) -> String {
        self.outcomes.iter().flat_map(records).map(|record| record.to_line()).collect()
    }
}

fn writer<W: Write>(out: W, header: &str) -> io::Result<csv::Writer<W>> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(header.split(','))?;
    Ok(writer)
}

/// The cells that start every row.
fn row_start(outcome: &Outcome) -> [String; 2] {
    [outcome.rules.to_string(), guard_cell(&outcome.strategy).into_owned()]
}

pub(super) fn decimal(number: Option<f64>) -> String {
    number.map(|number| rounded(number, 6)).unwrap_or_default()
}

fn write_distribution(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = writer(out, "rules,strategy,guesses,games,share")?;
    for outcome in &results.outcomes {
        let start = row_start(outcome);
        for ((guesses, games), share) in (1..).zip(outcome.distribution()).zip(outcome.shares()) {
            writer.serialize((&start, guesses, games, format!("{share:.9}")))?;
        }
    }
    writer.flush()
}

fn write_trials(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = writer(out, "rules,strategy,trial,total")?;
    for outcome in &results.outcomes {
        let start = row_start(outcome);
        for (trial, total) in (1..).zip(outcome.trial_totals()) {
            writer.serialize((&start, trial, total))?;
        }
    }
    writer.flush()
}

fn write_head_to_head(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = writer(out, "rules,strategy,opponent,wins,ties,losses,mean_difference,ci95_low,ci95_high")?;
    for Matchup { entrant, opponent, wins, ties, losses, mean_difference, ci95 } in
        results.contests().flat_map(|c| c.head_to_head())
    {
        let differences = [Some(mean_difference), ci95.map(|(low, _)| low), ci95.map(|(_, high)| high)].map(decimal);
        writer.serialize((row_start(entrant), guard_cell(opponent.name()), wins, ties, losses, differences))?;
    }
    writer.flush()
}
