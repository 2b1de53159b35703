//! The static game: all the guesses are made at once, and their replies together must tell every secret apart.
//!
//! A set of guesses does that if, for each pair of secrets, one of its guesses gives the two different replies. So both
//! searches look at pairs that are still *confused*: `swaps` finds small sets, and `proof` shows that none is smaller.

mod fixed_guesses;
mod proof;
mod separators;
mod swaps;
mod work;

pub use fixed_guesses::{FixedGuesses, Separation};
