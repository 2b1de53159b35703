//! Finds the best guess of a position under a [`Heuristic`].
//!
//! `reference` defines the answer: score every guess against every candidate. All the rest reaches the same answer
//! sooner. Start at `best_guess`; each kernel opens with its own idea.
//!
//! | word | means |
//! |---|---|
//! | part | the candidates that give one reply to a guess |
//! | matches | exact plus misplaced |
//! | family | the guesses that have the same pegs in any order, such as 1123, 1132 and 3211 |
//! | group | the candidates that have the same matches with a family |
//! | term | what one part adds to a guess's cost |
//! | leader | the best guess so far |
//! | mix | the candidates that have the same pegs in any order |
//! | class | the guesses that divide each mix of a position alike |
//! | twins | pegs that every move so far has treated alike |
//! | shape | how often each color of a family comes up, lowest color first: 1123 and 3356 have the same |
//! | slices | small numbers with a vector for each binary digit, 256 numbers to a vector |
//! | lane, plane | one byte of a vector; 32 such bytes in memory, or 64 in a double plane |
//! | block | the guesses of one plane, or the families of a double one |

mod arrangements;
mod best_guess;
mod bit_scan;
mod board;
mod bounds;
mod by_families;
mod by_mixes;
mod candidate_bits;
mod choice;
mod class_screen;
mod coarse_floors;
mod columns;
mod convex_bound;
mod convexity;
mod cutoff;
mod exact_counts;
mod exact_sums;
mod families;
mod family_scan;
mod floors;
mod formula;
mod formula_choice;
mod groups;
mod guess_classes;
mod heuristic;
mod known;
pub(crate) mod lanes;
mod leader;
mod leaning_floors;
mod list_scan;
mod lowest_guesses;
mod memo;
mod mixes;
mod most_parts;
mod plan;
mod query;
mod ranked_guesses;
mod reference;
mod rises;
mod round_robin;
mod screen;
mod shapes;
mod sieve;
mod slices;
mod symmetry;
mod tabulation;
mod tally;
mod terms;
#[cfg(test)]
mod tests;
mod tuning;
mod weighing;
mod weighted_scan;

pub(crate) use board::Board;
pub use choice::{Choice, Pool, Ties};
pub(crate) use columns::Columns;
pub use formula::{Formula, Part};
pub(crate) use heuristic::Form;
pub use heuristic::{Heuristic, LargestPart, Partition, SumOverParts};
pub(crate) use known::{Known, PartialClue, Row};
pub(crate) use most_parts::MostParts;
pub(crate) use query::Query;
pub(crate) use symmetry::Symmetry;
pub(crate) use tally::Tally;
pub(crate) use tuning::Tuning;
pub(crate) use weighing::{UnderAPrior, Weighing, times_its_log};
