//! The search for the strategy with the lowest total. Start reading at `steps`.
//!
//! The method is depth-first branch and bound over sets of candidates:
//!
//! 1. A set's first lower bound comes from its size and its branching (`bounds/by_size`). A guess that divides `n`
//!    candidates into `p` parts totals at least `3n - p`, less one if it can win (`bounds/one_move`).
//! 2. Small sets have closed forms: `2n - 1` if a candidate tells all the others apart, and `2n` if one leaves a single
//!    pair (`measures/unweighted`).
//! 3. Before any part of a guess is solved, the bound of every part is raised by looking one move ahead. Most guesses are
//!    ruled out here. Where a reply is two counts, the engine looks ahead, and rules out whole color multisets of guesses
//!    (`bounds/look_ahead`). Otherwise a matrix of all replies is read, 32 guesses to a vector (`replies/matrix`). With up
//!    to seven pegs, a guess is first tested by its small parts (`bounds/small_part_filter`). From four pegs on, the engine
//!    also lists the guesses of small sets (`measures/unweighted`), and `Space::new` says when no matrix is then needed.
//! 4. Guesses that mirror a lower one are dropped, and the most promising are tried first (`solver/move_order`). A modest
//!    bound is far quicker to prove than a total. So if a guess's bounds add up to less than the best total so far, each
//!    part is asked for a slightly higher bound. Only if that is not enough are the parts solved, from small to large
//!    (`solver/branch_and_bound`). After an opener, a greedy tree of each part shows how much to ask of it (`root/openers`).
//! 5. A transposition table keeps totals and bounds. Its key is the set, with the guesses left under a depth, and with
//!    the hints in hard mode. Each search has its own table, so no proof rests on a value that was found under a `width`.
//! 6. A set's bound is also kept under a key that it shares with the sets that differ only by renaming colors and moving
//!    pegs (`table/canonical`). Words, hard mode and `width` do without that.
//! 7. Threads take one subproblem each (`root`). The order of a position's guesses depends on the position alone, and a
//!    tie goes to the earlier guess, so threads cannot change the tree.
//! 8. Under a depth, until some tree is known to meet it, a guess is first tested for having any such tree, whatever its
//!    total (`solver/depth_test`).
//! 9. Under a prior, each game counts by the weight of its secret. One bound assumes that the heaviest candidates are won
//!    first, and another comes from the unweighted search (`measures/weighted`).
//!
//! The tests compare it with a plain exhaustive search: under every feedback kind, with and without a depth, in hard
//! mode, under priors, and with each fast path switched off in turn.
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
//! | branching | the most parts that any guess makes of a set, apart from a winning one, and the highest score of any |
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
