//! What a search is asked for, the memory and the work that it may take, and the record that it keeps.

mod budget;
mod options;
mod record;
mod search;
mod work;

pub(crate) use budget::Budget;
pub(crate) use options::Depth;
pub use options::SearchOptions;
pub(crate) use record::{ProvenRows, Record, SearchRows};
pub(crate) use search::Search;
pub(crate) use work::Work;
