//! Codebreakers that play one game at a time, remember it, and may err.
//!
//! A `game` gives a `transcript`, which is stored as a `record`. A `series` plays many games, with secrets and seeds
//! from a `secret_seed`. `luck` and `versions` test the games: for knowledge of the secrets, and for a changed player.

mod game;
mod luck;
mod record;
mod secret_seed;
mod series;
mod transcript;
mod versions;

pub use game::{Game, Player};
pub(crate) use luck::{BEYOND_LUCK, is_beyond_luck};
pub(crate) use record::{ILLEGAL, Record, reply_line};
pub(crate) use secret_seed::{Pairing, SecretSeed};
pub(crate) use series::{Played, Series, TEST_GAMES, saved_games};
pub use transcript::{Attempt, Ending, Transcript};
pub(crate) use transcript::{agree_with_one_tree, tree_of};
pub(crate) use versions::{GAMES_OF_A_SLOW_STRATEGY, are_of_two_versions};
