//! What a run measured: its statistics, its hardest secrets, and its CSV and JSON files.

mod chart_options;
mod contests;
mod csv_files;
mod difficulty;
mod experiment;
mod measurements;
mod outcome;
mod run_file;
mod statistics;

pub use chart_options::ChartOptions;
pub(crate) use contests::ALL_ENTRANTS;
pub use contests::{Contest, Results};
pub(crate) use csv_files::{CSV_FILES, guard_cell};
pub use difficulty::{Difficulty, SecretStanding};
pub use experiment::Experiment;
pub(crate) use measurements::Measurements;
pub use outcome::{Outcome, Summary};
pub(crate) use run_file::{Machine, RUN_FILE, RunFile};
