//! Scoring, choosing one guess, and whole trees.

use std::hint::black_box;
use std::sync::Mutex;

use criterion::{Criterion, Throughput};
use mastermind_lab::{Choice, Code, Entrant, Error, LargestPart, Position, Result, Rules, Strategy};

fn scoring(criterion: &mut Criterion) -> Result<()> {
    let mut group = criterion.benchmark_group("score");
    for feedback in ["standard", "presence", "wordle"] {
        let rules: Rules = format!("5x8:feedback={feedback}").parse()?;
        let (guess, secrets) = (rules.parse_guess("11223")?, rules.secrets()?);
        group.throughput(Throughput::Elements(secrets.len() as u64));
        group.bench_function(feedback, |bencher| {
            bencher.iter(|| secrets.iter().for_each(|&secret| _ = black_box(rules.score(black_box(guess), secret))));
        });
    }
    Ok(())
}

/// Positions exist only during play, so this strategy measures the ones that it is asked about.
struct Measuring(Mutex<Criterion>);

impl Strategy for Measuring {
    fn guess(&self, position: &Position) -> Result<Code> {
        if position.turn() > 1 && position.candidates().len() > 2 {
            let mut criterion = self.0.lock().map_err(|_| Error::failed("a benchmark panicked"))?;
            let mut group =
                criterion.benchmark_group(format!("choose/5x8, {} candidates", position.candidates().len()));
            group.sample_size(10);
            group.bench_function("engine", |b| b.iter(|| position.best_guess(&LargestPart, Choice::new())));
            if position.turn() > 2 {
                group.bench_function("scalar", |b| b.iter(|| position.best_guess_plainly(&LargestPart, Choice::new())));
            }
        }
        Ok(position.best_guess(&LargestPart, Choice::new()))
    }
}

fn trees(criterion: &mut Criterion) -> Result<()> {
    let mut group = criterion.benchmark_group("tree");
    group.sample_size(20);
    for board in ["4x6", "5x8"] {
        for strategy in ["random-consistent", "knuth", "entropy", "expected-size", "most-parts"] {
            let (rules, entrant): (Rules, Entrant) = (board.parse()?, strategy.parse()?);
            group.bench_function(format!("{board} {strategy}"), |bencher| bencher.iter(|| entrant.tree(&rules, 1)));
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    let configured = || Criterion::default().configure_from_args();
    scoring(&mut configured())?;
    let rules: Rules = "5x8".parse()?;
    Entrant::new("measuring", Measuring(Mutex::new(configured()))).game(&rules, rules.parse_secret("35247")?, 1)?;
    trees(&mut configured())
}
