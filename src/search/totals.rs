//! The lowest totals after given guesses, which is what grading a move takes.

use super::Search;
use super::parts::Parts;
use super::transpositions::IMPOSSIBLE;
use crate::game::Code;
use crate::support::Result;

/// What some guesses lead to in one position, each with the best play after it. If the candidates differ in weight,
/// totals are in the units of the prior.
pub(crate) struct Totals {
    /// In the order of the guesses.
    pub of_guesses: Vec<u64>,
    /// A guess that has a lower total than any of them, with that total.
    pub better: Option<(Code, u64)>,
}

impl Search<'_> {
    /// The guesses are legal, and the search has every guess in its pool and no depth. They all share one table.
    pub fn totals(&self, guesses: &[Code]) -> Result<Totals> {
        self.at_its_depth(|_, solver, root| {
            let (space, mut parts) = (solver.space, Parts::default());
            let total_of = |guess: &Code| {
                let index = space.index_of(*guess);
                parts.divide(space, (root.set, root.hints), index);
                solver.total_of(&root, &parts, &mut Vec::new(), IMPOSSIBLE, &|_, _| {})
            };
            let of_guesses: Vec<u64> = guesses.iter().map(total_of).collect();
            solver.check()?;
            let limit = of_guesses.iter().copied().fold(IMPOSSIBLE, u64::min);
            let best = solver.solve(root, limit);
            let better =
                best.guess.filter(|_| best.total < limit).map(|guess| (space.guesses[guess as usize], best.total));
            Ok(Some(Totals { of_guesses, better }))
        })
    }
}
