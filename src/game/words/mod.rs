//! Word lists: from a file to the codes of a game.
//!
//! `file` reads a list by the structure of its file, with `rows` for tables and `literal` for source code and
//! dictionaries. Nothing is scraped from text whose structure is unknown. The result is `entries`, from which `dropped`
//! removes what cannot be played. `list` makes codes of the rest, with `letters` for their case and order.

mod dropped;
mod entries;
mod file;
mod letters;
mod list;
mod literal;
mod rows;

pub use dropped::Dropped;
pub(super) use entries::column_of_words;
pub(super) use letters::Merging;
pub use list::WordList;
