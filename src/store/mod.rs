//! A run's folder: its lock, its checkpoints, and its CSV and JSON files.
//!
//! Whatever changes a folder holds a [`RunFolder`], and so its lock. Reading takes no lock and moves no file.

mod checkpoints;
mod csv_files;
mod csv_rows;
mod folder;
mod handover;
mod load;
mod load_csv;
mod output;
mod publish;
mod resume;
mod review_files;
mod run_file;
mod saved;
mod sheet;
mod staging;
mod summary_file;
mod transcripts;

pub(crate) use checkpoints::{Checkpoints, Journals};
pub(crate) use folder::RunFolder;
pub use output::Output;
pub(crate) use publish::{MEMORY_FOR_CHARTS, memory_to_publish};
pub(crate) use resume::{Opened, Plan};
pub(crate) use run_file::PROGRAM_VERSION;
