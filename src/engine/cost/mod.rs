//! A cost as a table of whole numbers, and the lower bounds that follow from it.
//!
//! A new bound on what a group of candidates can cost goes in `lower_bounds`. A test that applies a bound to guesses is a
//! filter, and goes in `multisets/`.

mod allowance;
mod convexity;
mod fold;
mod lagrangian_bounds;
mod lower_bounds;
mod terms;

pub(crate) use allowance::Allowance;
pub(crate) use fold::{Fold, OVERFLOW, Term};
pub(crate) use lagrangian_bounds::LagrangianBounds;
pub(crate) use lower_bounds::LowerBounds;
pub(crate) use terms::{RoundedTerms, Terms};
