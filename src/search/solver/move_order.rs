//! The guesses of one position, most promising first.
//!
//! The order depends on the set of candidates and their hints alone, and among equals the lower code comes first.
//! Symmetry and bounds only drop guesses that could not be chosen, and `filtered_order` settles ties by this order. So
//! neither threads nor memory can change the tree.

use std::mem::take;

use rustc_hash::FxHashSet;

use super::filtered_order::FilteredOrder;
use crate::engine::Symmetry;
use crate::search::bounds::{LookAhead, RatedGuess};
use crate::search::space::{Node, Parts, Space};
use crate::search::table::{Branching, Key};
use crate::support::mix;

/// More guesses of equal score than this are taken as they come: they differ too little to be worth sorting.
const MOST_SORTED: usize = 256;

/// The guesses of one position, as a measure lists them.
pub(crate) struct Guesses<'a> {
    pub source: Source<'a>,
    pub branching: Branching,
    /// No guess has a lower total.
    pub lower_bound: u64,
}

pub(crate) enum Source<'a> {
    /// The guesses are ready to be sorted.
    Rated(Vec<RatedGuess>),
    /// The guesses of a small set are listed and rated one score at a time, highest first.
    Scored(ByScore<'a>),
    /// The engine lists them once there is a cutoff.
    Filtered(&'a LookAhead<'a>),
}

pub(crate) struct ByScore<'a> {
    /// No guess that is still to be listed scores more.
    pub highest: u8,
    /// Lists the guesses that have a score, ascending.
    pub list: Box<dyn Fn(u8) -> Vec<u32> + 'a>,
}

pub(crate) struct MoveOrder<'a> {
    space: &'a Space<'a>,
    node: Node<'a>,
    symmetry: &'a Symmetry<'a>,
    width: Option<u32>,
    queue: Queue,
    scored: Option<ByScore<'a>>,
    filtered: Option<FilteredOrder<'a>>,
    /// What each guess so far has left, so that no later one that leaves the same is tried.
    seen: FxHashSet<Key>,
}

impl<'a> MoveOrder<'a> {
    pub fn new(
        space: &'a Space,
        node: Node<'a>,
        symmetry: &'a Symmetry,
        width: Option<u32>,
        guesses: Guesses<'a>,
    ) -> Self {
        let (mut queue, mut scored, mut filtered) = (Queue::default(), None, None);
        match guesses.source {
            Source::Rated(rated) => queue.guesses = rated,
            Source::Scored(by_score) => scored = Some(by_score),
            Source::Filtered(look_ahead) => filtered = Some(FilteredOrder::new(space, look_ahead, node)),
        }
        Self { space, node, symmetry, width, queue, scored, filtered, seen: FxHashSet::default() }
    }

    /// The next guess that may be the best, and the total that it must stay under for that. The set is divided by it into
    /// `parts`. No guess totals less than `lower_bound`, and the `cutoff` never rises.
    pub fn next(&mut self, lower_bound: u64, cutoff: u64, parts: &mut Parts) -> Option<(u32, u64)> {
        if let Some(filtered) = &mut self.filtered {
            let (guess, cutoff) = filtered.next(self.symmetry, lower_bound, cutoff)?;
            parts.divide(self.space, self.node.set, self.node.hints, guess);
            return Some((guess, cutoff));
        }
        while lower_bound < cutoff && self.width.is_none_or(|width| self.seen.len() < width as usize) {
            let is_wanted = |entry: &RatedGuess| entry.bound < cutoff || self.width.is_some();
            let Some(RatedGuess { guess, bound, estimate }) = self.queue.pop(is_wanted) else {
                self.queue_next_score(cutoff)?;
                continue;
            };
            // A hopeless guess still takes up its share of a width. In a small set, all after it are hopeless.
            match (bound >= cutoff, self.width) {
                (true, _) if self.scored.is_some() => return None,
                (true, None) => continue,
                _ if self.space.progress.is_cancelled() => return None,
                _ if !self.symmetry.keeps(self.space.guesses[guess as usize]) => continue,
                _ => parts.divide(self.space, self.node.set, self.node.hints, guess),
            }
            let likeness = if self.width.is_some() { parts.size_profile(self.space) } else { parts.identity() };
            // Under a prior, guesses that are alike in this may still win, or leave, other weights. Their estimates differ.
            if self.seen.insert(likeness.wrapping_add(mix(estimate, 0).into())) && bound < cutoff {
                return Some((guess, cutoff));
            }
        }
        None
    }

    /// Notes that the last guess has become the best.
    pub fn improved(&mut self) {
        self.filtered.iter_mut().for_each(FilteredOrder::improved);
    }

    /// Queues the guesses of the highest score that is left, unless they cannot total less than `cutoff`.
    fn queue_next_score(&mut self, cutoff: u64) -> Option<()> {
        let by_score = self.scored.as_mut()?;
        let (score, bound) = (by_score.highest, 3 * self.node.set.len() as u64 - u64::from(by_score.highest));
        // A score of 1 is a guess that splits nothing.
        if score <= 1 || bound >= cutoff {
            return None;
        }
        by_score.highest -= 1;
        let guesses = (by_score.list)(score);
        let is_sorted = guesses.len() <= MOST_SORTED && guesses.len() > 1;
        let (space, mut replies, mut sizes) = (self.space, Vec::new(), vec![0_u8; self.space.win as usize + 1]);
        let rate = |guess| {
            let estimate = is_sorted.then(|| {
                space.replies(guess, self.node.set, &mut replies);
                replies.iter().for_each(|&reply| sizes[reply as usize] += 1);
                sizes[space.win as usize] = 0;
                // Each size is cleared as it is taken, so a part counts once.
                replies.iter().map(|&reply| space.estimates[usize::from(take(&mut sizes[reply as usize]))]).sum()
            });
            RatedGuess { estimate: estimate.unwrap_or(0), guess, bound }
        };
        self.queue.guesses = guesses.into_iter().rev().map(rate).collect();
        Some(())
    }
}

/// Guesses that are sorted in ever larger batches, since most positions need only the first few.
#[derive(Default)]
struct Queue {
    guesses: Vec<RatedGuess>,
    /// So many guesses at the end are the best, and are sorted with the very best last.
    sorted: usize,
    batch: usize,
}

impl Queue {
    fn pop(&mut self, is_wanted: impl Fn(&RatedGuess) -> bool) -> Option<RatedGuess> {
        if self.sorted == 0 {
            self.guesses.retain(is_wanted);
            self.batch = self.batch.saturating_mul(32).max(32);
            let rest = self.guesses.len().saturating_sub(self.batch);
            if rest > 0 {
                self.guesses.select_nth_unstable_by(rest, |a, b| b.cmp(a));
            }
            self.guesses[rest..].sort_unstable_by(|a, b| b.cmp(a));
            self.sorted = self.guesses.len() - rest;
        }
        self.sorted = self.sorted.checked_sub(1)?;
        self.guesses.pop()
    }
}
