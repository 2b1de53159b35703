//! Rule sets by entrants: checking the schedule, and playing it.

mod arena;
mod builder;
mod demand;
mod open_files;
mod run;
mod schedule;
mod secrecy;
mod takeover;
mod version;

pub use builder::Tournament;
