//! What every way of scoring guesses shares, and the scans that take one guess at a time.

mod best_so_far;
mod list_scan;
mod plan;
mod prepared;

pub(crate) use best_so_far::{BestSoFar, CanWin, TieRank};
pub(crate) use list_scan::ListScan;
pub(crate) use plan::{Guesses, Kernel, Plan};
pub(crate) use prepared::Scan;
