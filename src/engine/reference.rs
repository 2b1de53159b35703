//! The plain definition of the best guess, which the tests and benchmarks compare the engine with.

use super::choice::Leader;
use super::{Pool, Query};
use crate::game::{Code, ReplyId, Split};

impl Query<'_> {
    /// Scores every guess against every candidate, with no vectors, bounds or symmetry.
    pub fn best_guess_plainly(&self) -> Code {
        let rules = self.board.rules();
        let guesses = match self.choice.pool {
            Pool::All if self.candidates.len() > 1 => rules.guess_space().to_vec(),
            _ => self.candidates.to_vec(),
        };
        let mut leader = Leader::new(self.choice.ties, self.seed);
        for guess in guesses {
            leader.offer(guess, self.cost_plainly(guess), self.candidates.binary_search(&guess).is_ok());
        }
        leader.guess().unwrap_or(self.candidates[0])
    }

    pub fn cost_plainly(&self, guess: Code) -> u64 {
        let split = Split::new(self.board.rules(), guess, self.candidates);
        let parts: Vec<(ReplyId, u32)> = split.parts().map(|(reply, codes)| (reply, codes.len() as u32)).collect();
        self.cost_of(&parts)
    }
}
