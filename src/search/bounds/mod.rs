//! Lower bounds on the total of a set, from the cheapest to the dearest: `by_size`, `small_part_filter`, and `one_move` or
//! `look_ahead`.
//!
//! A new bound is a file here, and a call from the method of `measures/unweighted.rs` whose cost it matches. It must never
//! be above the true total: the exhaustive test in `search/tests.rs` checks that.

mod by_size;
mod look_ahead;
mod one_move;
mod small_part_filter;

pub(crate) use by_size::least_total;
pub(crate) use look_ahead::LookAhead;
pub(crate) use one_move::{OneMoveBound, RatedGuess, SMALL, Scores};
pub(crate) use small_part_filter::SmallPartFilter;
