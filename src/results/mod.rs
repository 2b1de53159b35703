//! What a run measured, and all that follows from it. Nothing here touches a file.

mod combine;
mod contests;
mod difficulty;
mod head_to_head;
mod lengths;
mod measurements;
mod outcome;
mod players;
mod provenance;
mod regret;
mod shards;
mod statistics;
mod summary;
mod suspects;
mod weighted;

pub(crate) use contests::{ALL_ENTRANTS, MOST_SHOWN, Machine};
pub use contests::{Contest, Results};
pub use difficulty::{Difficulty, PatternDifficulty, SecretStanding};
pub use head_to_head::Matchup;
#[cfg(feature = "charts")]
pub(crate) use head_to_head::matchups_among;
pub(crate) use lengths::{Games, Lengths};
pub(crate) use measurements::{Measurements, Score, Slips};
pub use outcome::Outcome;
pub(crate) use provenance::{Optimum, Provenance};
pub(crate) use regret::Regrets;
pub use regret::{EntrantReview, RunReview, TurnReview};
pub use summary::Summary;
pub(crate) use weighted::WeightedCounts;
