//! Priors: how likely each secret is.
//!
//! `weights` holds a prior, `draws` samples by it, and `of_rules` attaches it to a rule set. `file` reads one from a
//! table: `columns` finds the codes and the weights, and `rows` works out the weight of each row.

mod columns;
mod draws;
mod file;
mod of_rules;
mod rows;
pub(super) mod weights;

pub use file::PriorFormat;
pub(crate) use weights::{ALL_UNITS, Weights, units_in};
