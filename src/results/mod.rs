//! What a run measured: its statistics, its hardest secrets, and its CSV and JSON files.

mod chart_options;
mod contests;
mod csv_files;
mod csv_rows;
mod difficulty;
mod experiment;
mod experiment_file;
mod handover;
mod head_to_head;
mod join;
mod load;
mod machine;
mod measurements;
mod outcome;
mod run_file;
mod saved;
mod sheet;
mod statistics;

pub use chart_options::ChartOptions;
pub(crate) use contests::ALL_ENTRANTS;
#[cfg(feature = "charts")]
pub(crate) use contests::MOST_SHOWN;
pub use contests::{Contest, Results};
pub(crate) use csv_files::{CSV_FILES, WriteCsv};
pub(crate) use csv_rows::guard_cell;
pub use difficulty::{Difficulty, PatternDifficulty, SecretStanding};
pub use experiment::Experiment;
pub(crate) use handover::{current_run, finish_handover, hand_over, stage_for};
pub use head_to_head::Matchup;
pub(crate) use machine::Machine;
pub(crate) use measurements::Measurements;
pub use outcome::{Outcome, Summary};
pub(crate) use run_file::{PROGRAM_VERSION, RUN_FILE, RunFile, SHARD_FILE};
pub(crate) use saved::SavedOutcome;
