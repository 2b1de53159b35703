//! Finds the best guess of a position under a [`Heuristic`].
//!
//! `reference` defines the answer; everything else reaches the same answer sooner.
//! `docs/performance.md` explains how the pieces fit.

mod best_guess;
mod board;
mod bounds;
mod choice;
mod columns;
mod convex;
mod families;
mod family_scan;
mod groups;
mod heuristic;
pub(crate) mod lanes;
mod list_scan;
mod memo;
mod query;
mod reference;
mod sieve;
mod symmetry;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use board::Board;
pub use choice::{Choice, Pool, Ties};
pub(crate) use columns::Columns;
pub use heuristic::{Heuristic, LargestPart, Partition, SumOverParts};
pub(crate) use query::Query;
pub(crate) use symmetry::{Known, Row, Symmetry};
pub(crate) use tally::Tally;
