//! Lower bounds on totals.
//!
//! `by_size` bounds a set cheaply, and `one_move` or `look_ahead` more tightly. `small_part_filter` refutes single guesses.
//!
//! A new bound on a set is a file here. Combine it by `max` in one of these methods of `measures/unweighted.rs`:
//!
//! | method | runs for |
//! |---|---|
//! | `bound_by_size` | every part of every guess, so it must be nearly free; `node.moves` may be the parent's |
//! | `bound_by_candidates` | sets that one guess could nearly tell apart: up to 40 candidates, and no more than their highest score |
//! | `bound_by_one_move` | a part of up to `Space::largest_looked_ahead` candidates, once, and only while its guess has not lost |
//!
//! It must never be above the true total. The exhaustive test in `search/tests.rs` compares only final totals, so also test
//! a new bound directly against `Exhaustive::total` there.

mod by_size;
mod look_ahead;
mod one_move;
mod small_part_filter;

pub(crate) use by_size::{capacity, least_total};
pub(crate) use look_ahead::LookAhead;
pub(crate) use one_move::{OneMoveBound, RatedGuess, Ratings, SMALL};
pub(crate) use small_part_filter::SmallPartFilter;
