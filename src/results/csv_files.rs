//! Writes the CSV files of a run. They hold no timings, so the same settings give the same bytes.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Difficulty, Matchup, Outcome, Results, SecretStanding, Summary};
use crate::game::Rules;
use crate::tree::{Games, Tree};

pub(crate) type WriteCsv = fn(&Results, &mut dyn Write) -> io::Result<()>;

pub(crate) const CSV_FILES: [(&str, WriteCsv); 6] = [
    ("games.csv", write_games),
    ("secrets.csv", write_secrets),
    ("distribution.csv", write_distribution),
    ("trials.csv", write_trials),
    ("head_to_head.csv", write_head_to_head),
    ("summary.csv", |results, out| results.write_summary_csv(out)),
];

/// The rows that one thread formats at a time.
const ROWS_A_CHUNK: usize = 1 << 12;

/// Puts an apostrophe before text that a spreadsheet would run as a formula, or that starts with one already.
pub(crate) fn guard_cell(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) { format!("'{text}").into() } else { text.into() }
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

impl Results {
    /// Writes `summary.csv`.
    pub fn write_summary_csv(&self, mut out: impl Write) -> io::Result<()> {
        const HEADER: &str = "rules,strategy,secrets,trials,total,mean,max,at_max,over_limit,std_dev,ci95_low,ci95_high,opener,basis,status";
        // Through a buffer, because the CSV writer hides the kind of an error, and callers look for a closed pipe.
        let mut writer = writer(Vec::new(), HEADER)?;
        for outcome in &self.outcomes {
            let figures = outcome.summary().map(|summary| summary_cells(&outcome.rules, summary)).unwrap_or_default();
            let status = guard_cell(outcome.failure().unwrap_or("ok")).into_owned();
            writer.write_record(row_start(outcome).into_iter().chain(figures).chain([status]))?;
        }
        writer.flush()?;
        out.write_all(writer.get_ref())
    }
}

fn decimal(number: Option<f64>) -> String {
    number.map(|number| format!("{number:.6}")).unwrap_or_default()
}

fn summary_cells(rules: &Rules, summary: Summary) -> [String; 12] {
    [
        summary.secrets.to_string(),
        summary.trials.to_string(),
        summary.total.to_string(),
        decimal(Some(summary.mean)),
        summary.max.to_string(),
        summary.at_max.to_string(),
        summary.over_limit.to_string(),
        decimal(Some(summary.std_dev)),
        decimal(summary.ci95.map(|(low, _)| low)),
        decimal(summary.ci95.map(|(_, high)| high)),
        summary.opener.map(|opener| guard_cell(&rules.format(opener)).into_owned()).unwrap_or_default(),
        summary.basis.to_string(),
    ]
}

fn write_distribution(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = writer(out, "rules,strategy,guesses,games,share")?;
    for outcome in &results.outcomes {
        let (start, all) = (row_start(outcome), outcome.distribution().iter().sum::<u64>());
        for (guesses, &games) in (1..).zip(outcome.distribution()) {
            writer.serialize((&start, guesses, games, format!("{:.9}", games as f64 / all as f64)))?;
        }
    }
    writer.flush()
}

fn write_trials(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = writer(out, "rules,strategy,trial,total")?;
    for outcome in &results.outcomes {
        let start = row_start(outcome);
        for (trial, total) in (1..).zip(outcome.measurements().map_or(&[][..], |measured| &measured.trial_totals)) {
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
        writer.serialize((row_start(entrant), guard_cell(opponent.strategy()), wins, ties, losses, differences))?;
    }
    writer.flush()
}

/// Formats `items` on all threads, a chunk each, and writes the rows in order.
fn write_rows<T: Sync>(
    out: &mut dyn Write,
    mut items: impl Iterator<Item = T>,
    format: impl Fn(&[T], &mut csv::Writer<Vec<u8>>) -> csv::Result<()> + Sync,
) -> io::Result<()> {
    let format_chunk = |chunk: &[T]| {
        let mut writer = csv::Writer::from_writer(Vec::with_capacity(chunk.len() * 64));
        format(chunk, &mut writer)?;
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    };
    loop {
        let batch: Vec<T> = items.by_ref().take(ROWS_A_CHUNK * 4 * rayon::current_num_threads()).collect();
        if batch.is_empty() {
            return Ok(());
        }
        let chunks: io::Result<Vec<Vec<u8>>> = batch.par_chunks(ROWS_A_CHUNK).map(format_chunk).collect();
        chunks?.iter().try_for_each(|chunk| out.write_all(chunk))?;
    }
}

fn write_games(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "rules,strategy,trial,secret,guesses,path")?;
    for outcome in &results.outcomes {
        for (trial, tree) in (1..).zip(outcome.measurements().map_or(&[][..], |measured| &measured.trees)) {
            write_games_of(&row_start(outcome), trial, tree, out)?;
        }
    }
    Ok(())
}

fn write_games_of([rules, strategy]: &[String; 2], trial: u32, tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    let (games, trial) = (Games::new(tree), trial.to_string());
    write_rows(out, 0..games.len(), |chunk, writer| {
        let (mut path, mut text, mut guesses) = (Vec::new(), String::new(), String::new());
        chunk.iter().try_for_each(|&game| {
            games.path_into(game, &mut path);
            tree.rules().write_path(&mut text, &path, ' ');
            guesses.clear();
            let _ = write!(guesses, "{}", path.len());
            let secret = guard_cell(text.rsplit(' ').next().unwrap_or_default());
            writer.write_record([rules, strategy, &trial, &*secret, &guesses, &guard_cell(&text)])
        })
    })
}

fn write_secrets(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "rules,strategy,rank,secret,pattern,mean,max,total")?;
    for contest in results.contests() {
        for (strategy, difficulty) in contest.difficulties() {
            write_secrets_of(contest.rules(), strategy, &difficulty, out)?;
        }
    }
    Ok(())
}

fn write_secrets_of(rules: &Rules, strategy: &str, difficulty: &Difficulty, out: &mut dyn Write) -> io::Result<()> {
    let (rules_text, strategy) = (rules.to_string(), guard_cell(strategy));
    write_rows(out, difficulty.hardest_first(), |chunk: &[SecretStanding], writer| {
        let (mut secret, mut patterns) = (String::new(), FxHashMap::default());
        // Ties are long, so their figures are formatted once.
        for tie in chunk.chunk_by(|a, b| (a.rank, a.max) == (b.rank, b.max)) {
            let SecretStanding { rank, mean, max, total, .. } = tie[0];
            let [rank, mean, max, total] = [rank.to_string(), format!("{mean:.6}"), max.to_string(), total.to_string()];
            for standing in tie {
                rules.write_path(&mut secret, &[standing.secret], ' ');
                let pattern =
                    patterns.entry(standing.secret.pattern_key()).or_insert_with(|| standing.secret.pattern());
                writer.write_record([
                    &rules_text,
                    &*strategy,
                    &rank,
                    &guard_cell(&secret),
                    pattern,
                    &mean,
                    &max,
                    &total,
                ])?;
            }
        }
        Ok(())
    })
}
