use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use mastermind_lab::{Experiment, Output, Tournament};

use crate::args::{EntrantArgs, Format, RulesArgs};
use crate::summary;
use crate::terminal::{Verdict, tell, with_progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    entrants: EntrantArgs,
    /// The folder for the files [default: a new one under results/runs]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a run that the folder holds
    #[arg(long)]
    force: bool,
    /// Print, and write no files
    #[arg(long, conflicts_with = "out")]
    summary_only: bool,
    /// Put the games of every trial in games.csv, and not just the first
    #[arg(long)]
    all_trials: bool,
    /// What to print; csv is exactly summary.csv
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<Verdict> {
    let mut experiment = Experiment::default();
    args.rules.apply(&mut experiment)?;
    args.entrants.apply(&mut experiment);
    experiment.all_trials |= args.all_trials;
    let output = (!args.summary_only).then(|| {
        let output = Output::new(args.out.unwrap_or_else(new_run_folder));
        if args.force { output.overwriting() } else { output }
    });
    let results = with_progress(|progress| {
        output.iter().cloned().fold(Tournament::from_experiment(&experiment, progress)?, Tournament::with_output).run()
    })?;
    let verdict = summary::print(&results, args.format, out)?;
    match output.as_ref().map(|output| output.folder().display()) {
        Some(folder) if args.format == Format::Table => writeln!(out, "\nFiles are in {folder}")?,
        Some(folder) => tell(format_args!("Files are in {folder}")),
        None => {}
    }
    Ok(verdict)
}

/// A folder named by the time, to the millisecond so that runs started together get one each.
fn new_run_folder() -> PathBuf {
    let name = jiff::ZonedDateTime::now().strftime("%Y-%m-%d_%H-%M-%S%.3f").to_string();
    let folder = Path::new("results").join("runs").join(&name);
    if folder.exists() { folder.with_file_name(format!("{name}-{}", std::process::id())) } else { folder }
}
