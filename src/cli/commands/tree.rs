//! `tree`: writes one entrant's decision tree.

use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::{Result, bail};
use mastermind_lab::{Entrant, TreeFormat};

use crate::flags::{OutsideArgs, RulesArgs, at_least_one};
use crate::shared::{Verdict, with_progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,
    /// A strategy, then any :KEY=VALUE options [default: knuth]
    #[arg(short, long, value_name = "NAME", help_heading = "Entrants")]
    strategy: Option<String>,
    #[command(flatten)]
    outside: OutsideArgs,
    /// The seed of all chance; the tree is that of a tournament's first trial
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Megabytes that `optimal` may use, which changes no result [default: 2048]
    #[arg(long, value_name = "MB", help_heading = "Entrants")]
    memory: Option<u32>,
    /// json, knuth, braces, paths, indented, or dot for Graphviz
    #[arg(long, default_value = "json")]
    format: TreeFormat,
    /// The number of guesses that dot draws [default: 2]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    depth: Option<NonZeroUsize>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<Verdict> {
    let format = match (args.format, args.depth) {
        (format, None) => format,
        (TreeFormat::Dot { .. }, Some(depth)) => TreeFormat::dot(depth.get()),
        _ => {
            bail!("only a drawing can stop at a depth; add `--format dot`, or limit a search with `-s optimal:depth=N`")
        }
    };
    let rules = args.rules.one()?;
    format.check(&rules)?;
    let Ok([entrant]) = <[_; 1]>::try_from(args.outside.entrants_or_knuth(args.strategy.as_slice())?) else {
        bail!("a tree holds one strategy; give one of `--strategy`, `--bot`, `--player` and `--tree`");
    };
    let entrant = args.memory.into_iter().fold(entrant, Entrant::with_memory);
    with_progress(|progress| entrant.with_progress(progress).tree(&rules, args.seed))?.write(format, out)?;
    Ok(Verdict::Held)
}
