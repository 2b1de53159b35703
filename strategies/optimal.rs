//! The strategy with the lowest total, found by exhaustive search.
//!
//! K. Koyama and T. W. Lai, "An optimal Mastermind strategy", Journal of Recreational Mathematics 25 (1993).

use crate::{Basis, Code, Error, Position, Result, SearchOptions, Strategy, Tree};

pub(super) struct Optimal(pub SearchOptions);

impl Strategy for Optimal {
    fn guess(&self, position: &Position) -> Result<Code> {
        Ok(position.search(self.0)?.root().guess())
    }

    /// One search answers every later position too.
    fn prepare(&self, start: &Position) -> Result<Option<Box<dyn Strategy + '_>>> {
        Ok(Some(Box::new(Found {
            tree: start.search(self.0)?,
            moves_before: start.history().len(),
            basis: self.basis(),
        })))
    }

    fn basis(&self) -> Basis {
        if self.0.is_exhaustive() { Basis::Proven } else { Basis::UpperBound }
    }
}

struct Found {
    tree: Tree,
    moves_before: usize,
    basis: Basis,
}

impl Strategy for Found {
    fn guess(&self, position: &Position) -> Result<Code> {
        let moves = position.history().get(self.moves_before..).unwrap_or_default();
        self.tree.guess_after(moves).ok_or_else(|| Error::failed("the search did not reach this position"))
    }

    fn basis(&self) -> Basis {
        self.basis
    }
}
