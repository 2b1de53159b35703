//! Decision trees: what a strategy plays in every position that it reaches, as data and as files.

mod decision_tree;
mod difference;
mod draft;
mod formats;
mod games;
mod replay;
mod stitch;

pub(crate) use decision_tree::{Entry, MOST_IDLE_GUESSES, total_guesses};
pub use decision_tree::{Node, Tree};
pub use difference::Difference;
pub(crate) use draft::Draft;
pub use formats::{TreeFile, TreeFormat};
pub(crate) use games::Games;
