//! The guesses of a larger set, where the engine can rule most of them out.
//!
//! Thousands of guesses may pass the engine's bound, and nearly all then lose on their small parts. To sort them first would
//! take as long as to refute them. So they come in whatever order is cheap, and the move order only settles ties: a guess
//! that ranks before the best so far need only equal its total.

use crate::engine::Symmetry;
use crate::search::bounds::{LookAhead, RatedGuess, SmallPartFilter};
use crate::search::space::{Node, Space};
use crate::search::table::IMPOSSIBLE;

/// The work, for each candidate, of dividing a set by a guess and looking up its parts.
pub(super) const WORK_TO_DIVIDE: usize = 200;

pub(crate) struct FilteredOrder<'a> {
    space: &'a Space<'a>,
    look_ahead: &'a LookAhead<'a>,
    node: Node<'a>,
    filter: Option<SmallPartFilter<'a>>,
    /// The guess that is tried before any are listed, if there is no cutoff to list them under.
    first: Option<u32>,
    /// The guesses that are still to come, each with its bound. The lowest bound is last.
    listed: Option<Vec<(u64, u32)>>,
    /// The rating of the last guess that was handed out, and that of the best so far.
    last: Option<RatedGuess>,
    best: Option<RatedGuess>,
}

impl<'a> FilteredOrder<'a> {
    pub fn new(space: &'a Space, look_ahead: &'a LookAhead, node: Node<'a>) -> Self {
        Self { space, look_ahead, node, filter: None, first: None, listed: None, last: None, best: None }
    }

    /// The next guess that may be the best, and the total that it must stay under for that. No guess totals less than
    /// `lower_bound`.
    pub fn next(&mut self, symmetry: &Symmetry, lower_bound: u64, cutoff: u64) -> Option<(u32, u64)> {
        if cutoff >= IMPOSSIBLE && self.first.is_none() {
            let (known, candidates) = (self.node.known(self.space), self.space.codes(self.node.set));
            self.first = self.space.greedy_guess(known, &candidates).ok().map(|guess| self.space.index_of(guess));
            if let Some(trial) = self.first.and_then(|guess| self.trial(guess, lower_bound, cutoff)) {
                return Some(trial);
            }
        }
        let highest_cutoff = cutoff + u64::from(self.best.is_some());
        loop {
            let listed = self.listed.get_or_insert_with(|| self.look_ahead.guesses_under(&self.node, highest_cutoff));
            let (_, guess) =
                listed.pop().filter(|&(bound, _)| bound < highest_cutoff && !self.space.progress.is_cancelled())?;
            // The engine has already dropped the mirror images by colors.
            let is_distinct = !symmetry.moves_pegs() || symmetry.keeps(self.space.guesses[guess as usize]);
            if is_distinct
                && self.first != Some(guess)
                && let Some(trial) = self.trial(guess, lower_bound, cutoff)
            {
                return Some(trial);
            }
        }
    }

    /// Notes that the last guess has become the best.
    pub fn improved(&mut self) {
        self.best = self.last;
    }

    fn trial(&mut self, guess: u32, lower_bound: u64, cutoff: u64) -> Option<(u32, u64)> {
        self.space.spend(WORK_TO_DIVIDE * self.node.set.len());
        let filter = self.filter.get_or_insert_with(|| SmallPartFilter::new(self.space, self.look_ahead, &self.node));
        let rating = filter.rate(guess)?;
        let cutoff = cutoff + u64::from(self.best.is_some_and(|best| rating < best));
        self.last = Some(rating);
        (rating.bound.max(lower_bound) < cutoff && !filter.refutes(cutoff - rating.bound)).then_some((guess, cutoff))
    }
}
