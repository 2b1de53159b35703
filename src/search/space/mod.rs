//! The secrets and guesses of one search, its positions, and their parts.

mod codes;
mod estimate;
mod greedy;
mod node;
mod part_sizes;
mod parts;

pub(crate) use codes::Space;
pub(crate) use estimate::effective_branching;
pub(crate) use node::Node;
pub(crate) use part_sizes::PartSizes;
pub(crate) use parts::{Part, Parts};
