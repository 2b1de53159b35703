//! Codebreakers that play one game at a time, remember it, and may err.

mod game;
mod record;
mod series;
mod transcript;

pub use game::{Game, Player};
pub(crate) use record::{ILLEGAL, Record, reply_line};
pub(crate) use series::{Played, Series};
pub use transcript::{Attempt, Ending, Transcript};
pub(crate) use transcript::{agree_with_one_tree, tree_of};
