//! The search for the strategy with the lowest total. `docs/optimal.md` explains the method.

mod journal;
mod memory;
mod opener_progress;
mod options;
mod parts;
mod ranking;
mod root;
mod solver;
mod space;
mod survey;
mod table;

pub(crate) use options::Resources;
pub use options::SearchOptions;
pub(crate) use root::Search;
