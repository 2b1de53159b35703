//! Branch and bound over sets, for any measure of their totals. Start at `branch_and_bound`.

mod branch_and_bound;
mod depth_test;
mod filtered_order;
mod measure;
mod move_order;

pub(crate) use branch_and_bound::{Solver, TABLE_FIRST_FROM};
pub(crate) use measure::Measure;
pub(crate) use move_order::{ByScore, Guesses, MoveOrder, Source};
