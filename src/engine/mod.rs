//! Finds the best guess of a position under a [`Heuristic`].
//!
//! `reference` defines the answer: score every guess against every candidate. Everything else reaches the same answer
//! sooner. Start reading at `best_guess`, which names the steps.
//!
//! Each folder imports only from those above it:
//!
//! | folder | holds |
//! |---|---|
//! | `simd` | vectors of bytes and of bits, and counters on them |
//! | `layout` | codes laid out so that a vector scores many at once |
//! | `cost` | a cost as a table of terms, and the lower bounds that follow from it |
//! | `heuristic` | what users implement |
//! | `position` | the question that the engine is asked, and its symmetry |
//! | `scan` | the best guess so far, and scoring guesses one at a time |
//! | `multisets` | scoring, and ruling out, all the guesses that have the same pegs at once |
//! | `small` | quicker ways for positions of a few candidates |
//! | `weighted` | the best guess under a prior |
//!
//! These words are used throughout:
//!
//! | word | means |
//! |---|---|
//! | part | the candidates that give one reply to a guess |
//! | matches | exact plus misplaced |
//! | multiset | a color multiset: a code's pegs, whatever their order. 1123, 1132 and 3211 have the same one |
//! | group | the candidates that have the same matches with a multiset's guesses |
//! | term | what one part adds to a guess's cost, shifted where possible so that a part of one candidate is free |
//! | bound | a lower bound: no guess of some set, such as a multiset's, costs less |
//! | cutoff | the cost that a guess must stay under to beat the best so far. A bound that reaches it rules guesses out |
//! | twins | pegs that every move so far has treated alike |

mod best_guess;
mod cost;
mod heuristic;
mod layout;
mod multisets;
mod position;
mod ranking;
mod reference;
mod rescaling;
mod scan;
pub(crate) mod simd;
mod small;
#[cfg(test)]
mod tests;
mod tuning;
mod weighted;

pub use heuristic::{Choice, Formula, Heuristic, LargestPart, Part, Partition, Pool, SumOverParts, Ties};
pub(crate) use heuristic::{Form, UnderAPrior, WeightedCost, times_its_log};
pub(crate) use layout::{Columns, Tally};
pub(crate) use multisets::{MostParts, MostPartsScratch};
pub(crate) use position::{Board, Known, PartialClue, Query, Symmetry};
pub(crate) use tuning::{FastPath, Tuning};
