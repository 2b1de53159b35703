//! Rule sets by strategies: checking the plan, playing it, and keeping what is done.

mod builder;
mod contest;
mod from_experiment;
mod output;
mod run;

pub use builder::Tournament;
pub use output::Output;
