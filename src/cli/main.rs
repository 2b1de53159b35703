//! The `mastermind` program: one file a command, over the library's public API.

mod advice;
mod args;
mod check_bot;
mod check_scorer;
mod conversation;
mod format;
mod hardest;
mod keyboard;
mod list;
mod merge;
mod moves;
mod play;
mod report;
mod reproduce;
mod solve;
mod summary;
mod terminal;
mod tournament;
mod trace;
mod tree;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use mastermind_lab::{Error, ErrorKind};
use terminal::Verdict;

/// Play Mastermind strategies on every secret, and compare them exactly.
#[derive(Parser)]
#[command(name = "mastermind", version, max_term_width = 100)]
#[command(after_help = "Exit status: 0 done; 1 something checked did not hold; 2 bad input; 130 interrupted.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use, which changes no result [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    #[arg(display_order = 100)]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Play every secret for each rule set and strategy; rank them, and write CSVs and charts
    Tournament(Box<tournament::Args>),
    /// Compute the published results, and set them beside the published figures
    Reproduce(reproduce::Args),
    /// Find the hardest secrets for each strategy, and across them
    Hardest(hardest::Args),
    /// Show one game, move by move
    Trace(trace::Args),
    /// Read the clues of a game in progress, and suggest the next guess
    Solve(solve::Args),
    /// Break a code yourself
    Play(play::Args),
    /// Write one strategy's decision tree
    Tree(tree::Args),
    /// Replay a decision-tree file on every secret
    Verify(verify::Args),
    /// Test an outside codebreaker
    CheckBot(check_bot::Args),
    /// Test an outside scoring program
    CheckScorer(check_scorer::Args),
    /// Redraw the charts, tables and report page from saved results, or combine runs
    Report(report::Args),
    /// Join the shards of one run
    Merge(merge::Args),
    /// List the strategies and presets, with their options
    List,
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let Cli { command, threads } = Cli::parse();
    terminal::stop_on_signals();
    // On a thread of the pool, so that parallel work starts without a hand-over.
    let outcome = start_threads(threads).and_then(|()| rayon::scope(|_| run(command, threads)));
    match outcome {
        Ok(Verdict::Held) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            terminal::tell(format_args!("{} {error:#}", console::style("error:").for_stderr().red().bold()));
            match error.downcast_ref().map(Error::kind) {
                Some(ErrorKind::Failed | ErrorKind::Impossible) => ExitCode::from(1),
                _ => ExitCode::from(2),
            }
        }
    }
}

fn start_threads(threads: Option<u16>) -> anyhow::Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).stack_size(16 << 20);
    pool.build_global()
        .map_err(|cause| anyhow::anyhow!("cannot start the threads ({cause}); use fewer with `--threads`"))
}

fn run(command: Command, threads: Option<u16>) -> anyhow::Result<Verdict> {
    let out = &mut io::BufWriter::new(io::stdout());
    let verdict = match command {
        Command::Tournament(args) => tournament::run(&args, threads, out),
        Command::Reproduce(args) => reproduce::run(&args, out),
        Command::Hardest(args) => hardest::run(&args, out),
        Command::Trace(args) => trace::run(&args, out),
        Command::Solve(args) => solve::run(&args, out),
        Command::Play(args) => play::run(&args, out),
        Command::Tree(args) => tree::run(&args, out),
        Command::Verify(args) => verify::run(&args, out),
        Command::CheckBot(args) => check_bot::run(&args, out),
        Command::CheckScorer(args) => check_scorer::run(&args, out),
        Command::Report(args) => report::run(&args, out),
        Command::Merge(args) => merge::run(&args, out),
        Command::List => list::run(out),
        Command::Completions { shell } => {
            // Through a buffer, because the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mastermind", &mut script);
            out.write_all(&script)?;
            Ok(Verdict::Held)
        }
    }?;
    out.flush()?;
    Ok(verdict)
}
