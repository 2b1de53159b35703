//! The plain definition of the best guess, which the tests and benchmarks compare the engine with.

use super::choice::Leader;
use super::{Pool, Query};
use crate::game::{Code, ReplyId, Split};
use crate::support::Result;

impl Query<'_> {
    /// Scores every guess against every candidate, with no vectors, bounds or symmetry.
    pub fn best_guess_plainly(&self) -> Result<Code> {
        let guesses = match (self.candidates, self.choice.pool) {
            (&[only], _) => return Ok(only),
            (_, Pool::All) => self.board.rules().guess_space().to_vec(),
            (candidates, Pool::Consistent) => candidates.to_vec(),
        };
        let mut leader = Leader::new(self.choice.ties, self.seed);
        for guess in guesses {
            leader.offer(guess, self.cost_plainly(guess), self.candidates.binary_search(&guess).is_ok());
        }
        leader.winner()
    }

    pub fn cost_plainly(&self, guess: Code) -> u64 {
        let split = Split::new(self.board.rules(), guess, self.candidates);
        let parts: Vec<(ReplyId, u32)> = split.parts().map(|(reply, codes)| (reply, codes.len() as u32)).collect();
        self.cost_of(&parts)
    }
}
