//! Vectors and the counters on them, which know nothing of guesses.

mod bit_slices;
mod counters;
mod lanes;
mod unrolling;

pub(crate) use bit_slices::{Bits, Counter, Decoded, MOST_PEGS, Slices, WIDTH, is_zero};
pub(crate) use counters::{FourCounters, NIBBLE_RUN, NibbleTally, TALLY_TABLES};
pub(crate) use lanes::{
    BYTE_RUN, BYTE_VALUES, DOUBLE_LANES, DoublePlane, LANES, LOOKED_UP, Plane, SET_BITS, bits, filled_lanes, look_up,
    ones, set_bits, splat_word, word_of,
};
pub(crate) use unrolling::dispatch_by_pegs;
