//! What a search is asked for, and the memory and the work that it may take.

mod budget;
mod options;
mod search;
mod work;

pub(crate) use budget::Budget;
pub use options::SearchOptions;
pub(crate) use options::{Aims, Depth};
pub(crate) use search::Search;
pub(crate) use work::Work;
