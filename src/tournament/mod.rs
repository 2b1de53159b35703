//! Rule sets by strategies: checking the plan, playing it, and keeping what is done.

mod builder;
mod field;
mod from_experiment;
mod output;
mod run;
mod schedule;
mod workshop;

pub use builder::Tournament;
pub use output::Output;
