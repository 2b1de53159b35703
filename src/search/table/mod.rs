//! What is known of sets: in the transposition table, under a canonical key, and in the journal on disk.

mod canonical;
mod journal;
mod transpositions;
mod value;

pub(crate) use canonical::{canonical_key, has_canonical_forms};
pub(crate) use journal::Journal;
pub(crate) use transpositions::TranspositionTable;
pub(crate) use value::{IMPOSSIBLE, Key, Value, key_from};
