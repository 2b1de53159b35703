//! The key of a set, and what is known of its lowest total.

use super::branching::Branching;
use crate::game::ALL_UNITS;

/// A set of candidates and the guesses left for it, as a sum of random 128-bit numbers.
///
/// Among a trillion sets, the chance that any two share a key is below one in 10^14.
pub(crate) type Key = u128;

/// Joins two hashes of one thing, which `hash` makes from the seeds 0 and 1.
#[inline(always)]
pub(crate) fn key_from(hash: impl Fn(u64) -> u64) -> Key {
    Key::from(hash(0)) << 64 | Key::from(hash(1))
}

/// The total of a set that cannot be solved within the guesses left. It is above any weighted total.
pub(crate) const IMPOSSIBLE: u64 = ALL_UNITS << 10;

/// What is known of one set's lowest total.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Value {
    /// The total itself if there is a guess, and otherwise a lower bound on it.
    pub total: u64,
    pub guess: Option<u32>,
    pub branching: Branching,
    /// Whether every guess has been looked at, so that looking one move ahead would add nothing.
    pub has_looked_ahead: bool,
}
