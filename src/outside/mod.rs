//! Other people's programs, as strategies, players and scorers. `docs/outside-programs.md` has the protocols.

mod answers;
mod bot;
mod bot_check;
#[cfg(unix)]
mod group;
mod imports;
mod named_files;
mod other_protocol;
mod player;
mod player_check;
#[cfg_attr(not(unix), path = "no_process.rs")]
mod process;
mod program;
mod report;
mod scorer;
mod scorer_mistakes;
mod scorer_report;
#[cfg(unix)]
mod timer;

pub use bot::Bot;
pub(crate) use named_files::NamedFiles;
pub use player::OutsidePlayer;
use program::Lapse;
pub use program::Program;
pub use report::BotReport;
pub use scorer::Scorer;
pub use scorer_report::ScorerReport;
