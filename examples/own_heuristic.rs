//! Enters two heuristics of your own beside the built-in strategies.
//!
//! `cargo run --release --example own_heuristic [FOLDER]`

use mastermind_lab::{Entrant, Greedy, Heuristic, Output, Partition, Result, SumOverParts, Tournament};

/// Plays for many parts at first, and for small ones from the third guess on.
struct WideThenNarrow;

impl Heuristic for WideThenNarrow {
    fn cost(&self, partition: &Partition) -> u64 {
        if partition.turn() <= 2 {
            partition.sizes().map(|size| size - 1).sum()
        } else {
            partition.sizes().map(|size| size * size).sum()
        }
    }
}

fn main() -> Result<()> {
    let folder = std::env::args().nth(1).unwrap_or_else(|| "results/runs/own-heuristic".to_owned());
    // A sum of a convex term for each part is pruned like the built-in heuristics.
    let cubes = SumOverParts::new(|size| size.saturating_pow(3));
    let results = Tournament::new()
        .with_default_entrants()
        .with_entrant(Entrant::new("wide-then-narrow", Greedy::new(WideThenNarrow)))
        .with_entrant(Entrant::new("cubes", Greedy::new(cubes)))
        .with_output(Output::new(&folder).overwriting())
        .run()?;
    for contest in results.contests() {
        println!("{}", contest.ranking_table());
    }
    println!("Files are in {folder}");
    Ok(())
}
