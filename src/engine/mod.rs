//! Finds the best guess of a position under a [`Heuristic`].
//!
//! `reference` defines the answer: score every guess against every candidate. Everything else reaches the same answer
//! sooner. Start reading at `best_guess`, which names the steps.
//!
//! There is no table of all replies, which would take 1 GiB on 5x8 and 931 GiB on 6x10. These techniques take its place:
//!
//! 1. **Color multisets.** Exact plus misplaced depends only on which colors two codes have. So guesses are taken by
//!    multiset, and only the exact count is left to find, for 32 guesses in a vector.
//! 2. **Lower bounds.** The evenest split of each group bounds the cost of a whole multiset. The multisets with the lowest
//!    bounds go first, and most of the others are never scored.
//! 3. **Early exits.** A few candidates are scored first, since one is often perfect. A block of guesses is left once all
//!    of them have lost.
//! 4. **Filters** rule out many guesses at once before they are costed: by the sizes of their parts, by the sum of their
//!    exact counts, or by a Lagrangian bound.
//! 5. **Small positions** filter classes of guesses that only irrelevant pegs tell apart, or try the lowest guesses first.
//! 6. **Symmetry.** Colors that were never played are interchangeable, and so are pegs that all moves treat alike. A guess
//!    is only dropped for a lower one, so no tie is decided differently. `ties=random` and word lists use no symmetry.
//! 7. **Threads** share the multisets of a large position. Guesses have a total order, so the order of scoring cannot
//!    change the winner.
//!
//! The bounds and filters need a cost that is the sum or the largest of a term for each part. Any other heuristic runs on
//! the same vectors, and its costs are remembered by partition. Feedback that marks each peg, and `total-only`, cannot use
//! multisets, so there one guess is scored against 32 candidates at a time.
//!
//! The instruction set is chosen at run time. On x86, the kernels that are unrolled for each number of pegs are built for
//! AVX2, and older processors share one SSE2 copy that is not unrolled. The other kernels are also built for SSE4.2 and
//! AVX-512.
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
pub(crate) use multisets::{MostParts, SubsetScores, WIN_COUNTS_TWICE};
pub(crate) use position::{Board, Known, PartialClue, Query, Symmetry};
pub(crate) use tuning::{FastPath, Tuning};
