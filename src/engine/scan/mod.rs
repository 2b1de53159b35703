//! What every way of scoring guesses shares, and the scans that take one guess at a time.

mod best_so_far;
mod contenders;
mod list_scan;
mod plan;
mod prepared;
mod weighted_scan;

pub(crate) use best_so_far::{BestSoFar, CanWin, TieRank};
pub(crate) use list_scan::ListScan;
pub(crate) use plan::{Guesses, Kernel, Plan};
pub(crate) use prepared::Scan;
pub(crate) use weighted_scan::WeightedScan;
