use std::io::Write;

use anyhow::Result;
use mastermind_lab::Scorer;

use crate::shared::args::ProgramArgs;
use crate::shared::rules_args::BoardArgs;
use crate::shared::terminal::{Verdict, with_progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: BoardArgs,
    /// Score this many seeded pairs [default: all, or a million where there are over three million]
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// The seed of the sample
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<Verdict> {
    let (rules, mut scorer) = (args.rules.one()?, Scorer::new(args.program.program()?).with_seed(args.seed));
    if let Some(pairs) = args.sample {
        scorer = scorer.with_sample(pairs);
    }
    let report = with_progress(|progress| scorer.check(&rules, progress))?;
    write!(out, "{report}")?;
    Ok(Verdict::of(report.wrong() == 0))
}
