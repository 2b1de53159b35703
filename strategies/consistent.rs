//! Play any code that can still be the secret.
//!
//! - `first-consistent` takes the lowest: E. Shapiro, "Playing Mastermind logically", SIGART Newsletter 85 (1983).
//! - `random-consistent` draws one: P. F. Swaszek, "The Mastermind novice", Journal of Recreational Mathematics 30
//!   (1999).

use crate::{Code, Position, Result, Strategy, Ties};

/// All candidates tie, so the tie rule is the whole strategy.
pub(super) struct Consistent(pub Ties);

impl Strategy for Consistent {
    fn guess(&self, position: &Position) -> Result<Code> {
        let candidates = position.candidates();
        let is_drawn = self.is_random() && candidates.len() > 1;
        let index = if is_drawn { position.random().below(candidates.len() as u32) } else { 0 };
        Ok(candidates[index as usize])
    }

    fn is_random(&self) -> bool {
        self.0 == Ties::Random
    }
}
