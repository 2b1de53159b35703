//! Refutes most guesses of a position by their small parts, before any part is listed or looked up.
//!
//! By its size alone, a part is taken to split as well as any set could. The most parts that a guess really makes of it
//! are fewer, and for a small part that number is found sooner than its entry in the transposition table, which it seldom
//! has. So a guess's small parts are bounded that way, the most promising first, until its total has reached the cutoff.
//!
//! For example, 12 candidates total at least 23 by their size. If their best score is 10, they total at least 26, which
//! refutes any guess that was within 3 of the cutoff.

use super::look_ahead::LookAhead;
use super::one_move::{PartTerms, RatedGuess, SMALL};
use crate::engine::{FastPath, SubsetScores};
use crate::search::space::{Node, PartSizes, Space};

/// Smaller parts mostly do split as well as any could.
const BOUNDED_FROM: usize = 6;

pub(crate) struct SmallPartFilter<'a> {
    space: &'a Space<'a>,
    scores: Option<SubsetScores<'a>>,
    parts: PartSizes,
    terms: PartTerms,
    /// The size of part whose bound by size is the furthest from the truth: the largest that one guess might tell apart.
    loosest_size: u32,
    /// The parts that are still to be bounded, each as its distance from that size and its reply.
    unbounded: Vec<(u32, usize)>,
    places: Vec<u32>,
}

impl<'a> SmallPartFilter<'a> {
    pub fn new(space: &'a Space, look_ahead: &'a LookAhead, node: &Node<'a>) -> Self {
        let tuning = space.board.tuning;
        let most_parts = look_ahead.most_parts.as_ref().filter(|_| tuning.uses(FastPath::SmallPartFilter));
        Self {
            space,
            scores: most_parts.map(|most_parts| SubsetScores::new(most_parts, node.set, tuning)),
            parts: PartSizes::new(space, node.set),
            terms: PartTerms::new(space, node),
            loosest_size: node.branching.score - 1,
            unbounded: Vec::new(),
            places: Vec::new(),
        }
    }

    /// Divides the set by a guess, and rates it unless it is of no use.
    pub fn rate(&mut self, guess: u32) -> Option<RatedGuess> {
        self.parts.divide(&self.space.guesses[guess as usize]);
        let sizes = &self.parts.sizes;
        self.terms.rate(guess, sizes.iter().copied(), sizes[self.space.win as usize] > 0).0
    }

    /// Whether the guess that was last rated totals at least `gap` more than its bound.
    pub fn refutes(&mut self, mut gap: u64) -> bool {
        let Some(scores) = &mut self.scores else { return false };
        let is_worth_it = |&(size, _): &(u32, usize)| (BOUNDED_FROM..=SMALL).contains(&(size as usize));
        // A part that is too small gains less, and one that is too large only takes longer.
        let distance = |size: u32| size.saturating_sub(self.loosest_size) + 2 * self.loosest_size.saturating_sub(size);
        let parts = self.parts.sizes.iter().copied().zip(0..).filter(is_worth_it);
        self.unbounded.clear();
        self.unbounded.extend(parts.map(|(size, reply)| (distance(size), reply)));
        while let Some(nearest) = (0..self.unbounded.len()).min_by_key(|&index| self.unbounded[index].0) {
            let (_, reply) = self.unbounded.swap_remove(nearest);
            let size = self.parts.sizes[reply];
            // With a score of `s`, a part totals at least `3n - s`.
            let free_score = (3 * u64::from(size)).saturating_sub(self.terms.bound(size));
            self.parts.list(reply, &mut self.places);
            let score = scores.highest(&self.places, free_score.saturating_sub(gap) as u8);
            gap = gap.saturating_sub(free_score.saturating_sub(score.into()));
            if gap == 0 {
                return true;
            }
        }
        false
    }
}
