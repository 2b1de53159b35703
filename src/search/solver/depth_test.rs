//! Whether a set can be broken within the guesses left, whatever the total.
//!
//! That is far quicker to tell than a lowest total. The first guess that works settles a set, and the first part that fails
//! settles a guess, so the largest part goes first. For example, two guesses break at most 14 candidates of the classic
//! board. With three left, only the guesses that leave no larger part are tried.

use super::branch_and_bound::Solver;
use super::move_order::{Guesses, MoveOrder, Source};
use crate::engine::{Choice, LargestPart, Query};
use crate::search::bounds::{RatedGuess, SMALL, capacity};
use crate::search::space::{Node, Parts};
use crate::search::table::{IMPOSSIBLE, Value};

impl Solver<'_> {
    /// Whether every part that a guess leaves of `node` can be broken in time.
    pub(super) fn all_fit(&self, node: &Node, parts: &Parts) -> bool {
        let mut largest_first = parts.list.clone();
        largest_first.sort_unstable_by_key(|part| std::cmp::Reverse(part.size));
        let mut below = largest_first.iter().map(|part| (part, node.below(parts, part)));
        below.all(|(part, own)| self.fits(Node { moves: &node.moves_to(self.space, parts, part), ..own }))
    }

    fn fits(&self, node: Node) -> bool {
        // Step 1. A few candidates can be played one by one, and a bound or the table settles many other sets.
        if node.set.len() <= node.guesses_left as usize {
            return true;
        }
        let known = if node.set.len() <= SMALL { self.look_ahead(&node) } else { self.look_up(&node) };
        if known.guess.is_some() || known.total > self.highest_total(&node) || self.is_stopped() {
            return known.guess.is_some();
        }

        // Step 2. Try the guesses, and remember if none works.
        let fits = self.has_a_guess_that_fits(Node { branching: known.branching, ..node });
        if !fits {
            self.keep(&node, None, Value { total: IMPOSSIBLE, has_looked_ahead: true, ..known });
        }
        fits
    }

    fn has_a_guess_that_fits(&self, node: Node) -> bool {
        let (space, mut parts) = (self.space, Parts::default());
        space.spend(space.work_to_scan(node.set.len()));
        space.progress.call_back();

        // Where the set is far from too large, most guesses would be listed, and the greedy one mostly works.
        let largest_part = capacity(node.branching.parts, node.guesses_left - 1);
        let is_roomy = node.guesses_left > 2 && node.set.len() as u64 / 4 <= largest_part;
        if is_roomy && let Ok(guess) = space.greedy_guess(node.known(space), &space.codes(node.set)) {
            parts.divide(space, node.set, node.hints, space.index_of(guess));
            if self.all_fit(&node, &parts) {
                return true;
            }
        }

        let listed = self.guesses_by_largest_part(&node, largest_part);
        if listed.as_ref().is_some_and(Vec::is_empty) {
            return false;
        }
        let symmetry = &self.symmetry(&node);
        let guesses = match listed {
            Some(rated) => Guesses { source: Source::Rated(rated), branching: node.branching, lower_bound: 0 },
            None => self.measure.guesses(&node, symmetry, None),
        };
        let node = Node { branching: guesses.branching, may_move_pegs: symmetry.moves_pegs(), ..node };
        let mut order = MoveOrder::new(space, node, symmetry, None, guesses);
        while order.next(0, self.highest_total(&node) + 1, &mut parts).is_some() {
            if self.all_fit(&node, &parts) {
                return true;
            }
        }
        false
    }

    /// At least the guesses that leave no part above `largest`, rated by their largest, if the engine can list them.
    fn guesses_by_largest_part(&self, node: &Node, largest: u64) -> Option<Vec<RatedGuess>> {
        let space = Some(self.space).filter(|space| space.uses_the_engine && node.set.len() > SMALL)?;
        let candidates = &space.codes(node.set);
        let query = Query::new(space.board, node.known(space), candidates, &LargestPart, Choice::new(), space.progress);
        // A guess costs its largest part less 1, and 1 more if it cannot win. So none that is wanted costs over `largest`.
        // The engine fails only when the run is cancelled, and then nothing that the search finds is kept.
        let guesses = query.guesses_under(largest.min(candidates.len() as u64) + 1).unwrap_or_default();
        let rate = |(guess, estimate)| RatedGuess { estimate, guess: space.index_of(guess), bound: 0 };
        Some(guesses.into_iter().map(rate).collect())
    }
}
