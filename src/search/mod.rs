//! The search for the strategy with the lowest total. Start at `solver`; `docs/optimal.md` gives the method in brief.
//!
//! | word | means |
//! |---|---|
//! | set | some candidates, as their ascending indices among the search's secrets |
//! | total | the guesses that a set's games take from here, the winning ones included |
//! | branching | the most parts that any guess makes of a set, apart from a winning one |
//! | limit | the total from which a result is of no interest |

mod bit_codes;
mod budget;
mod canonical;
mod journal;
mod look_ahead;
mod move_order;
mod node;
mod opener_progress;
mod options;
mod parts;
mod playable;
mod quick_parts;
mod reach;
mod reply_matrix;
mod root;
mod sifter;
mod solution;
mod solver;
mod space;
mod survey;
#[cfg(test)]
mod tests;
mod totals;
mod transpositions;
mod weighted;
mod work;

pub(crate) use budget::Budget;
pub(crate) use options::Aims;
pub use options::SearchOptions;
pub(crate) use reply_matrix::ReplyMatrix;
pub(crate) use root::Search;
pub(crate) use totals::Totals;
pub(crate) use work::Work;
