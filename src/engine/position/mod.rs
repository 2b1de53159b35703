//! The question that the engine is asked: a board, the clues so far and a heuristic, and the symmetry that the clues leave.

mod board;
mod known;
mod query;
mod symmetry;

pub(crate) use board::{Board, LOWEST_GUESSES};
pub(crate) use known::{Known, PartialClue};
pub(crate) use query::Query;
pub(crate) use symmetry::Symmetry;
