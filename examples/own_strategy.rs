//! Enters a strategy of your own beside the built-in ones.
//!
//! `cargo run --release --example own_strategy [FOLDER]`

use mastermind_lab::{Code, Entrant, LargestPart, Output, Position, Result, Strategy, Tournament};

/// Thinks as a person might: looks at a few candidates, and plays the one with the smallest worst case.
struct BestOfAFew(usize);

impl Strategy for BestOfAFew {
    fn guess(&self, position: &Position) -> Result<Code> {
        let (candidates, mut random) = (position.candidates(), position.random());
        let mut best = (u64::MAX, candidates[0]);
        for _ in 0..self.0 {
            let guess = candidates[random.below(candidates.len() as u32) as usize];
            best = best.min((position.cost(&LargestPart, guess)?, guess));
        }
        Ok(best.1)
    }

    fn is_random(&self) -> bool {
        true
    }
}

fn main() -> Result<()> {
    let folder = std::env::args().nth(1).unwrap_or_else(|| "results/runs/own-strategy".to_owned());
    let results = Tournament::new()
        .with_default_entrants()
        .with_entrant(Entrant::new("best-of-three", BestOfAFew(3)))
        .with_trials(100)
        .with_output(Output::new(&folder).overwriting())
        .run()?;
    for contest in results.contests() {
        println!("{}", contest.ranking_table());
    }
    println!("Files are in {folder}");
    Ok(())
}
