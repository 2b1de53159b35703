//! Decision trees: what a strategy plays in every position that it reaches.

mod decision_tree;
mod games;

pub(crate) use decision_tree::Entry;
pub use decision_tree::{Node, Tree};
pub(crate) use games::Games;
