//! What is known of sets: in the transposition table, and under a canonical key.

mod branching;
mod canonical;
mod transpositions;
mod value;

pub(crate) use branching::Branching;
pub(crate) use canonical::{canonical_key, has_canonical_forms};
pub(crate) use transpositions::TranspositionTable;
pub(crate) use value::{IMPOSSIBLE, Key, Value, key_from};
