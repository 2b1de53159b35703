use std::io::Write;

use anyhow::Result;
use mastermind_lab::OutsidePlayer;

use crate::shared::args::ProgramArgs;
use crate::shared::rules_args::BoardArgs;
use crate::shared::terminal::{Verdict, with_progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: BoardArgs,
    /// The number of secrets to play against
    #[arg(long, value_name = "N", default_value = "20")]
    sample: u32,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<Verdict> {
    let (rules, player) = (args.rules.one()?, OutsidePlayer::new(args.program.program()?));
    let report = with_progress(|progress| player.check_protocol(&rules, args.sample, progress))?;
    write!(out, "{report}")?;
    Ok(Verdict::of(report.problem().is_none()))
}
