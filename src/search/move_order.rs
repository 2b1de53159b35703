//! The guesses of one position, most promising first.
//!
//! The order depends on the set of candidates and their hints alone, and among equals the lower code comes first.
//! Symmetry and bounds only drop guesses that could not be chosen. So neither threads nor memory can change the tree.

use rustc_hash::FxHashSet;

use super::node::Node;
use super::parts::Parts;
use super::playable::Playable;
use super::quick_parts::QuickParts;
use super::sifter::Sifter;
use super::solver::Solver;
use super::space::Space;
use super::survey::{Appraisal, SMALL, Scores};
use super::transpositions::{IMPOSSIBLE, Key};
use crate::engine::lanes::LANES;
use crate::engine::{Pool, Symmetry};
use crate::game::Hints;
use crate::support::mix;

/// More guesses of equal score than this are taken as they come: they differ too little to be worth sorting.
const MOST_SORTED: usize = 256;

/// In a larger set, the bound from one move ahead rules out too few guesses to pay.
const LARGEST_LOOKED_AHEAD: usize = 400;

pub(super) struct MoveOrder<'a> {
    space: &'a Space<'a>,
    set: &'a [u32],
    hints: &'a Hints,
    playable: Playable,
    symmetry: &'a Symmetry<'a>,
    queue: Queue,
    /// For a small set, the scores that are still to be queued, highest first.
    scores: Option<Scores>,
    /// Sifting takes long, so each thread does it with a copy, after `next` has returned.
    pub sifter: Option<Sifter<'a>>,
    width: Option<u32>,
    is_weighted: bool,
    seen: FxHashSet<Key>,
    pub branching: u32,
    /// No guess has a lower total.
    pub floor: u64,
}

impl<'a> MoveOrder<'a> {
    /// Without a `width`, it may leave out the guesses that cannot total less than `limit`.
    pub fn new(solver: &'a Solver, node: &Node<'a>, symmetry: &'a Symmetry, limit: u64) -> Self {
        let (space, width, Node { set, hints, branching, .. }) = (solver.space, solver.width, *node);
        let (mut queue, mut scores, mut playable) = (Queue::default(), None, space.playable(set, hints));
        let look_ahead = space
            .look_ahead
            .as_ref()
            .filter(|_| width.is_none() && limit < IMPOSSIBLE && set.len() <= LARGEST_LOOKED_AHEAD);
        let index_of = |code| space.index_of(code);
        let distinct =
            || Playable::Listed(symmetry.guesses_within(hints, space.progress).into_iter().map(index_of).collect());
        let mut sifter = None;
        let (branching, floor) = if let Some(weighted) = solver.weighted {
            if space.pool == Pool::All && space.is_symmetric && set.len() > SMALL {
                playable = distinct();
            }
            let (appraisals, branching, floor) =
                weighted.appraise(node, &playable, width.map_or(limit, |_| IMPOSSIBLE));
            queue.guesses = appraisals;
            (branching, floor)
        } else if set.len() <= SMALL {
            let scores = scores.insert(space.scores(set, &playable, u8::MAX));
            (scores.branching, 3 * set.len() as u64 - u64::from(scores.highest))
        } else {
            if let Some(look_ahead) = look_ahead {
                playable = look_ahead.guesses_under(space, node, solver.known_at(node), limit);
            } else if space.pool == Pool::All && symmetry.moves_pegs() && space.whole_matrix(&playable).is_none() {
                playable = distinct();
            }
            let mut quick_parts = look_ahead.map(|_| QuickParts::new(space, set));
            let (appraisals, most_parts) = space.appraise(node, &playable, quick_parts.as_mut());
            let surveyor = look_ahead.and_then(|look_ahead| look_ahead.most_parts.as_ref());
            sifter = surveyor.zip(quick_parts).map(|(surveyor, parts)| Sifter::new(surveyor, parts, node));
            let (branching, of_the_rest) =
                if look_ahead.is_some() { (branching, limit) } else { (most_parts, u64::MAX) };
            let floor = appraisals.iter().map(|appraisal| appraisal.bound).fold(of_the_rest, u64::min);
            queue.guesses = appraisals;
            (branching, floor)
        };
        Self {
            space,
            set,
            hints,
            playable,
            symmetry,
            queue,
            scores,
            sifter,
            width,
            is_weighted: solver.weighted.is_some(),
            seen: FxHashSet::default(),
            branching,
            floor,
        }
    }

    /// The next guess whose total may be under `limit`, which never rises. Unless the guess is still to be sifted, the
    /// set is divided by it into `parts`.
    pub fn next(&mut self, limit: u64, parts: &mut Parts) -> Option<Appraisal> {
        while self.width.is_none_or(|width| self.seen.len() < width as usize) {
            let is_wanted = |entry: &Appraisal| entry.bound < limit || self.width.is_some();
            let Some(next @ Appraisal { guess, bound, estimate }) = self.queue.pop(is_wanted) else {
                self.queue_next_score(limit)?;
                continue;
            };
            // A hopeless guess still takes up its share of a limited width. In a small set, all after it are hopeless.
            match (bound >= limit, self.width) {
                (true, _) if self.scores.is_some() => return None,
                (true, None) => continue,
                _ if self.space.progress.is_cancelled() => return None,
                _ if !self.symmetry.keeps(self.space.guesses[guess as usize]) => continue,
                _ if self.sifter.is_some() => return Some(next),
                _ => parts.divide(self.space, (self.set, self.hints), guess),
            }
            let likeness = if self.width.is_some() { parts.size_profile(self.space) } else { parts.identity() };
            // Under a prior, guesses that are alike in this may still win, or leave, other weights.
            let of_weights = if self.is_weighted { estimate } else { 0 };
            if self.seen.insert(likeness.wrapping_add(mix(of_weights, 0).into())) && bound < limit {
                return Some(next);
            }
        }
        None
    }

    fn queue_next_score(&mut self, limit: u64) -> Option<()> {
        let scores = self.scores.as_mut()?;
        let (score, bound) = (scores.highest, 3 * self.set.len() as u64 - u64::from(scores.highest));
        // A score of 1 is a guess that splits nothing.
        if score <= 1 || bound >= limit {
            return None;
        }
        scores.highest -= 1;
        let mut guesses = Vec::new();
        for (block, plane) in scores.planes.iter().enumerate() {
            if plane.0.iter().fold(false, |any, &other| any | (other == score)) {
                let lanes = (0..LANES).filter(|&lane| plane.0[lane] == score);
                guesses.extend(lanes.map(|lane| self.playable.at(block * LANES + lane)));
            }
        }
        let (is_sorted, mut parts) = (guesses.len() <= MOST_SORTED && guesses.len() > 1, Parts::default());
        let appraise = |guess| {
            let estimate = is_sorted.then(|| {
                parts.divide(self.space, (self.set, &Hints::NONE), guess);
                parts.list.iter().map(|part| self.space.estimates[part.size as usize]).sum()
            });
            Appraisal { estimate: estimate.unwrap_or(0), guess, bound }
        };
        self.queue.guesses = guesses.into_iter().rev().map(appraise).collect();
        Some(())
    }
}

/// Guesses that are sorted in ever larger batches, since most positions need only the first few.
#[derive(Default)]
struct Queue {
    guesses: Vec<Appraisal>,
    /// So many at the end are the best, the very best last.
    sorted: usize,
    batch: usize,
}

impl Queue {
    fn pop(&mut self, is_wanted: impl Fn(&Appraisal) -> bool) -> Option<Appraisal> {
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
