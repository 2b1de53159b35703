//! What a strategy is, and how one is played into a tree.

mod entrant;
mod forwarding;
mod greedy;
mod player;
mod playout;
mod position;
mod shard;
mod traits;
mod tree_strategy;

pub use entrant::{Entrant, Opener};
pub use greedy::Greedy;
pub(crate) use player::Player;
pub(crate) use playout::{Scope, play_out};
pub use position::Position;
pub(crate) use position::Setting;
pub use shard::Shard;
pub use traits::{Basis, Strategy};
