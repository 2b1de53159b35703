//! How far a term is convex, beyond the sizes that are tabulated.
//!
//! The bounds of a sum hold only if each further candidate of a part adds at least as much as the one before. No part is
//! larger than its position, so the term is checked up to the size of each position that is larger than any before.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::fold::Term;

/// Terms stay below this, so that no sum of them overflows: a convex term is at least the sum of those of its parts.
const TOO_LARGE: u64 = u64::MAX / 4;

pub(crate) struct Convexity {
    term: Term,
    /// The term is known to be convex up to this size.
    checked_to: AtomicU64,
    /// The least size at which it is known not to be.
    fails_at: AtomicU64,
}

impl Convexity {
    /// `None` unless the term is convex in `table`, which has its values from size 0.
    pub fn of(term: Term, table: &[u64]) -> Option<Self> {
        let is_convex = table.windows(3).all(|terms| bends_up([terms[0], terms[1], terms[2]]));
        is_convex.then(|| Self { term, checked_to: (table.len() as u64 - 1).into(), fails_at: u64::MAX.into() })
    }

    /// Whether it is convex for all sizes up to `largest`. Two threads may check the same sizes, and then agree.
    pub fn holds_to(&self, largest: u64) -> bool {
        let checked_to = self.checked_to.load(Relaxed);
        if largest <= checked_to {
            return true;
        }
        if largest >= self.fails_at.load(Relaxed) {
            return false;
        }
        let mut last_three = [0, (self.term)(checked_to - 1), (self.term)(checked_to)];
        for size in checked_to + 1..=largest {
            last_three = [last_three[1], last_three[2], (self.term)(size)];
            if !bends_up(last_three) {
                self.checked_to.fetch_max(size - 1, Relaxed);
                self.fails_at.fetch_min(size, Relaxed);
                return false;
            }
        }
        self.checked_to.fetch_max(largest, Relaxed);
        true
    }
}

/// Whether the terms of three sizes in a row rise at least as much in their second step as in their first.
fn bends_up([first, second, third]: [u64; 3]) -> bool {
    third < TOO_LARGE && u128::from(first) + u128::from(third) >= 2 * u128::from(second)
}
