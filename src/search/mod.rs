//! The search for the strategy with the lowest total. Start reading at `steps`; `docs/optimal.md` gives the method in brief.
//!
//! Each folder imports only from those above it:
//!
//! | folder | holds |
//! |---|---|
//! | `table` | what is known of sets |
//! | `replies` | quick ways to get the reply of a guess and a secret |
//! | `request` | what is asked for, the memory and work that it may take, and the record of what is proven |
//! | `space` | the secrets and guesses of one search, and a set's parts |
//! | `bounds` | lower bounds on a set's total |
//! | `solver` | branch and bound over sets |
//! | `measures` | what a total counts, and which bounds the solver uses for it |
//! | `root` | the top of a search: its subproblems, their shards, and reading the tree off |
//!
//! These words are used throughout:
//!
//! | word | means |
//! |---|---|
//! | set | some candidates, as their ascending indices among the search's secrets |
//! | total | the guesses that a set's games take from here, the winning ones included |
//! | branching | the most parts that any guess makes of a set, apart from a winning one |
//! | score | the number of parts that a guess makes, with a winning one counted twice; not the reply of `Rules::score` |
//! | bound | a lower bound: no tree of a set, or none after some guess, totals less |
//! | cutoff | the total that a result must stay under to matter. A bound that reaches it ends that search |
//! | depth | the most guesses that a game may take |
//! | limit | the rules' `limit`, after which a game is lost. The search takes it as a depth if some tree can meet it |

mod bounds;
mod measures;
mod reach;
mod replies;
mod request;
mod root;
mod second_opinion;
mod solver;
mod space;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod totals;

pub(crate) use replies::ReplyMatrix;
pub use request::SearchOptions;
pub(crate) use request::{Budget, Depth, Record, Search, SearchRows, Work};
pub(crate) use second_opinion::first_wrong_row;
pub(crate) use totals::Totals;
