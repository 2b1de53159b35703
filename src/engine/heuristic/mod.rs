//! What users implement and what they see of a guess, and how a formula becomes a table that has bounds.

mod choice;
mod definition;
mod formula;
mod part;
mod partition;
mod tabulated;
mod tabulation;
mod weighted_cost;

pub use choice::{Choice, Pool, Ties};
pub(crate) use choice::{Comparison, Wanted};
pub use definition::Heuristic;
pub(crate) use definition::{Form, UnderAPrior};
pub use formula::Formula;
pub use part::Part;
pub(crate) use part::{LARGEST_TERM, is_usable};
pub use partition::Partition;
pub use tabulated::{LargestPart, SumOverParts};
pub(crate) use tabulation::{Request, Scale};
pub(crate) use weighted_cost::{RealCost, WeightedCost, times_its_log};
