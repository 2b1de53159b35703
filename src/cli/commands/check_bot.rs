use std::io::Write;

use anyhow::Result;
use mastermind_lab::Bot;

use crate::shared::args::ProgramArgs;
use crate::shared::rules_args::BoardArgs;
use crate::shared::terminal::{Verdict, with_progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: BoardArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<Verdict> {
    let (rules, bot) = (args.rules.one()?, Bot::new(args.program.program()?));
    let report = with_progress(|progress| bot.check_protocol(&rules, progress))?;
    write!(out, "{report}")?;
    Ok(Verdict::of(report.problem().is_none()))
}
