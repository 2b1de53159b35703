//! Plays one board with expected size written as a heuristic with no bounds, or by the scalar reference.
//! `scripts/benchmark.py` times it.
//!
//! `cargo run --release --example speed_probe -- unbounded|scalar RULES OPENER`

use mastermind_lab::{Choice, Code, Entrant, Error, Greedy, Opener, Partition, Position, Result, Strategy};

fn expected_size(partition: &Partition) -> u64 {
    partition.sizes().map(|size| size * size).sum()
}

struct Scalar;

impl Strategy for Scalar {
    fn guess(&self, position: &Position) -> Result<Code> {
        position.best_guess_plainly(&expected_size, Choice::new())
    }
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (entrant, rules, opener) = match &arguments[..] {
        [way, rules, opener] if way == "unbounded" => (Entrant::new(way, Greedy::new(expected_size)), rules, opener),
        [way, rules, opener] if way == "scalar" => (Entrant::new(way, Scalar), rules, opener),
        _ => return Err(Error::input("usage: speed_probe unbounded|scalar RULES OPENER")),
    };
    println!("{}", entrant.with_opener(Opener::Code(opener.clone())).tree(&rules.parse()?, 1)?.total());
    Ok(())
}
