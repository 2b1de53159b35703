//! Tables, charts and the report page. It reads results, and neither plays nor writes a file.

mod chart_export;
#[cfg_attr(not(feature = "charts"), path = "no_charts.rs")]
mod charts;
mod digest;
mod discretion;
mod equilibrium;
mod escape;
mod figures;
mod findings;
mod game_review;
mod hardest;
mod histogram;
mod latex;
mod page;
mod ranking;
mod ranking_notes;
mod run_review;
mod sweep_table;
mod table;
mod table_formats;
mod verdicts;
mod view;

#[cfg(feature = "charts")]
pub use charts::Chart;
pub(crate) use figures::{PAGE_FILE, figure_names, render_figures, render_page};
pub(crate) use run_review::REGRET_FILE;
pub use table::Table;
pub(crate) use view::check_charts;
