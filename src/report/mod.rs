//! Tables and charts. It reads results, and never plays.

#[cfg(feature = "charts")]
mod charts;
mod escape;
mod hardest;
mod histogram;
mod publish;
mod ranking;
mod table;

pub(crate) use publish::earlier_file_in;
pub use table::Table;
