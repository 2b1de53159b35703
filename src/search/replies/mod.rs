//! Quick ways to get the replies of a search, and the guesses that hard mode allows.

mod bit_codes;
mod matrix;
mod playable;
mod tally;

pub(crate) use bit_codes::BitCode;
pub(crate) use matrix::{Highest, MOST_PAIRED, ReplyMatrix};
pub(crate) use playable::{GuessesByHint, Playable};
pub(crate) use tally::Visit;
