//! Prints what a tournament measured.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use mastermind_lab::{Contest, Outcome, Results};
use serde_json::{Value, json};

use crate::format::Format;
use crate::terminal::{Verdict, tell};

const HARDEST_SHOWN: usize = 6;

pub fn print(results: &Results, format: Format, out: &mut dyn Write) -> Result<Verdict> {
    match format {
        Format::Csv => results.write_summary_csv(&mut *out)?,
        Format::Json => writeln!(out, "{:#}", Value::from_iter(results.outcomes().iter().map(to_json)))?,
        // The ranking alone keeps a sweep readable, and is what a paper wants.
        _ if format != Format::Table || results.contests().count() > 3 => {
            format.print_tables(results.contests().map(|contest| contest.ranking_table()), out)?;
        }
        _ => {
            let tables = |c: Contest| [vec![c.ranking_table()], c.histogram_tables(), c.hardest_tables(HARDEST_SHOWN)];
            format.print_tables(results.contests().flat_map(tables).flatten(), out)?;
        }
    }
    out.flush()?;
    Ok(report_failures(results))
}

pub fn print_folder(folder: &Path, format: Format, out: &mut dyn Write) -> Result<()> {
    let gap = if format == Format::Table { "\n" } else { "" };
    Ok(format.remark(format_args!("{gap}Files are in {}", folder.display()), out)?)
}

pub fn report_failures(results: &Results) -> Verdict {
    let mut verdict = Verdict::Held;
    for (outcome, cause) in results.outcomes().iter().filter_map(|outcome| Some((outcome, outcome.failure()?))) {
        tell(format_args!("error: {} failed under {}: {cause}", outcome.name(), outcome.rules()));
        verdict = Verdict::Failed;
    }
    verdict
}

/// The columns of `summary.csv`, and the distribution.
fn to_json(outcome: &Outcome) -> Value {
    let summary = outcome.summary();
    json!({
        "rules": outcome.rules().to_string(),
        "strategy": outcome.name(),
        "secrets": summary.map(|s| s.secrets),
        "trials": summary.map(|s| s.trials),
        "total": summary.map(|s| s.total),
        "mean": summary.map(|s| s.mean),
        "max": summary.map(|s| s.max),
        "at_max": summary.map(|s| s.at_max),
        "over_limit": summary.map(|s| s.over_limit),
        "std_dev": summary.map(|s| s.std_dev),
        "ci95_low": summary.and_then(|s| s.ci95).map(|(low, _)| low),
        "ci95_high": summary.and_then(|s| s.ci95).map(|(_, high)| high),
        "opener": summary.and_then(|s| s.opener).map(|opener| outcome.rules().format(opener)),
        "basis": summary.map(|s| s.basis.to_string()),
        "status": outcome.failure().unwrap_or("ok"),
        "distribution": outcome.distribution(),
    })
}
