//! Decision trees: what a strategy plays in every position that it reaches, as data and as files.
//!
//! `growth` builds every tree. A file is read by one of the `formats` into a `draft`, which `replay` verifies.

mod decision_tree;
mod difference;
mod draft;
mod formats;
mod games;
mod growth;
mod replay;
mod shard;
mod stitch;

pub(crate) use decision_tree::total_guesses;
pub use decision_tree::{Node, Tree};
pub use difference::Difference;
pub use formats::{TreeFile, TreeFormat};
pub(crate) use games::{GameList, Games};
pub(crate) use growth::{Growth, Scope, Turn};
pub use shard::Shard;
pub(crate) use stitch::{Assembly, NodeNumbers};
