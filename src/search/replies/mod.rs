//! Quick ways to get the replies of a search, and the guesses that hard mode allows.

mod bit_codes;
mod matrix;
mod playable;

pub(crate) use bit_codes::BitCode;
pub(crate) use matrix::{Highest, MOST_PAIRED, ReplyMatrix};
pub(crate) use playable::{GuessesByHint, Playable};
