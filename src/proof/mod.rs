//! The record of a search's proof, and the plain code that checks it.
//!
//! This folder comes before the engine and the search, and so can share none of their bounds or their symmetry.

mod check;
mod mirror_images;
mod row;

pub(crate) use check::{Checker, Terms};
pub(crate) use row::{Bound, Row, RowText, Subproblem};
