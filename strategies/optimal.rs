//! The strategy with the lowest total, found by exhaustive search.
//!
//! K. Koyama and T. W. Lai, "An optimal Mastermind strategy", Journal of Recreational Mathematics 25 (1993).

use crate::{Basis, Code, Position, Result, SearchOptions, Strategy};

pub(super) struct Optimal(pub SearchOptions);

impl Strategy for Optimal {
    fn guess(&self, position: &Position) -> Result<Code> {
        Ok(position.search(&self.0)?.root().guess())
    }

    /// One search answers every later position too.
    fn prepare(&self, start: &Position) -> Result<Option<Box<dyn Strategy + '_>>> {
        Ok(Some(Box::new(start.search(&self.0)?)))
    }

    fn basis(&self) -> Basis {
        if self.0.is_exhaustive() { Basis::Proven } else { Basis::UpperBound }
    }
}
