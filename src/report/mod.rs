//! Tables, charts and the report page. It reads results, and never plays.

#[cfg_attr(not(feature = "charts"), path = "no_charts.rs")]
mod charts;
mod escape;
mod figures;
mod hardest;
mod histogram;
mod page;
mod publish;
mod ranking;
mod table;
mod table_formats;

pub(crate) use publish::earlier_file_in;
pub use table::Table;
