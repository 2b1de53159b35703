//! The search under a prior, in which a total counts each game as often as its secret has units of weight.
//!
//! The solver is the same, and only its bounds differ. They rest on two ideas.
//!
//! **Ranks.** At best a set's heaviest candidate is won at once, the next few at the second guess, and so on. With a
//! branching of 2, the weights 5, 3, 2 and 1 total at least 5 + 2 × (3 + 2) + 3 × 1. The same within each part bounds a guess.
//!
//! **Layers.** The weights 5, 3, 3 and 1 are an even layer of 3 on three candidates, and a rest of 2, 0, 0 and 1. No
//! tree does better on the two together than the best for each. The plain solver, which is far quicker, bounds the
//! layer, and ranks bound the rest. Where the weights are all equal, the layer is all that there is.

use std::cmp::Reverse;

use super::node::Node;
use super::playable::Playable;
use super::solver::Solver;
use super::space::{Space, least_total};
use super::survey::{Appraisal, SMALL};
use super::transpositions::{IMPOSSIBLE, Value};
use crate::engine::Pool;
use crate::engine::lanes::LANES;
use crate::game::ReplyId;

#[derive(Clone, Copy)]
pub(super) struct Weighted<'a> {
    /// For each secret of the space.
    pub units: &'a [u64],
    /// The solver for which every secret counts once.
    pub plain: &'a Solver<'a>,
}

impl Weighted<'_> {
    #[inline]
    fn of(&self, secret: u32) -> u64 {
        self.units[secret as usize]
    }

    pub fn weight(&self, set: &[u32]) -> u64 {
        set.iter().map(|&secret| self.of(secret)).sum()
    }

    /// The weight that all of a set's candidates have, if they have one.
    pub fn shared_weight(&self, set: &[u32]) -> Option<u64> {
        Some(self.of(set[0])).filter(|&first| set.iter().all(|&secret| self.of(secret) == first))
    }

    fn heaviest_first(&self, set: &[u32]) -> Vec<u32> {
        let mut set = set.to_vec();
        set.sort_unstable_by_key(|&secret| (Reverse(self.of(secret)), secret));
        set
    }

    /// The bound by ranks, which one or two candidates reach.
    pub fn value_by_ranks(&self, node: &Node) -> Value {
        let guess = |secret: u32| Some(self.plain.space.as_guess[secret as usize]);
        let (total, guess) = match *node.set {
            _ if least_total(node.set.len(), node.branching, node.guesses_left) >= IMPOSSIBLE => (IMPOSSIBLE, None),
            [only] => (self.of(only), guess(only)),
            [first, second] => {
                let (heavier, lighter) =
                    if self.of(second) > self.of(first) { (second, first) } else { (first, second) };
                (self.of(heavier) + 2 * self.of(lighter), guess(heavier))
            }
            _ => (by_ranks(node.set.iter().map(|&secret| self.of(secret)).collect(), node.branching), None),
        };
        Value { total, guess, branching: node.branching, is_surveyed: false }
    }

    /// A guess that cannot win totals at least twice the weight. So a candidate that does no worse, and leaves only
    /// parts whose totals are plain to see, is the best if no other candidate's bound is lower.
    pub fn by_candidates(&self, node: &Node, known: Value) -> Value {
        let (space, twice) = (self.plain.space, 2 * self.weight(node.set));
        if known.total > twice || node.set.len() > SMALL || node.guesses_left < 3 {
            return known;
        }
        // With the board's branching, so that the guess depends on the set alone.
        let mut ranks = Ranks::new(self, &Node { branching: space.win, ..*node });
        let verdicts = ranks.set.clone().into_iter().filter_map(|secret| ranks.judge(space.as_guess[secret as usize]));
        let Some(best) = verdicts.min_by_key(|verdict| (verdict.appraisal.bound, verdict.largest_part > 2)) else {
            return known;
        };
        match best.appraisal {
            Appraisal { bound, guess, .. } if bound <= twice && best.largest_part <= 2 => {
                Value { total: bound, guess: Some(guess), ..known }
            }
            Appraisal { bound, .. } => Value { total: known.total.max(bound.min(twice)), ..known },
        }
    }

    /// What the plain solver makes of a set whose candidates all weigh `each`.
    pub fn solve_evenly(&self, node: Node, each: u64, limit: u64) -> Value {
        if each == 0 && node.guesses_left as usize >= node.set.len() {
            let guess = Some(self.plain.space.as_guess[node.set[0] as usize]);
            return Value { total: 0, guess, branching: node.branching, is_surveyed: true };
        }
        let value =
            self.plain.solve(node, if limit >= IMPOSSIBLE || each == 0 { IMPOSSIBLE } else { limit.div_ceil(each) });
        Value { total: times(value.total, each), ..value }
    }

    /// The bound by the set's largest layer. The plain solver looks one move ahead, or with a `limit` searches as far
    /// as it takes to reach that.
    pub fn by_layers(&self, node: &Node, limit: Option<u64>) -> u64 {
        let (space, set) = (self.plain.space, self.heaviest_first(node.set));
        // A part of the set has fewer guesses to choose from under the consistent pool.
        let fewest = if space.pool == Pool::All { 1 } else { set.len() };
        let size = (fewest..=set.len()).max_by_key(|&size| size as u64 * self.of(set[size - 1])).unwrap_or(set.len());
        let (height, mut layer) = (self.of(set[size - 1]), set[..size].to_vec());
        if height == 0 || self.plain.width.is_some() {
            return 0;
        }
        let above = |(rank, &secret): (usize, &u32)| self.of(secret) - if rank < size { height } else { 0 };
        let rest = by_ranks(set.iter().enumerate().map(above).collect(), node.branching);
        layer.sort_unstable();
        let layer = Node { set: &layer, key: space.key_of(&layer, node.hints), ..*node };
        let value = match limit {
            Some(limit) => self.plain.solve(layer, limit.saturating_sub(rest).div_ceil(height)),
            None => self.plain.look_ahead(&layer),
        };
        (times(value.total, height) + rest).min(IMPOSSIBLE)
    }

    /// The guesses that may total less than `limit`, the set's branching, and a total that no guess is below.
    pub fn appraise(&self, node: &Node, playable: &Playable, limit: u64) -> (Vec<Appraisal>, u32, u64) {
        let space = self.plain.space;
        let scores = (node.set.len() <= SMALL && limit < IMPOSSIBLE).then(|| space.scores(node.set, playable, u8::MAX));
        let branching = scores.as_ref().map_or(node.branching, |scores| scores.branching.min(node.branching));
        let mut ranks = Ranks::new(self, &Node { branching, ..*node });
        let by_score = ranks.bounds_by_score();
        let (mut appraisals, mut floor, mut most_parts) = (Vec::new(), IMPOSSIBLE, 0);
        for (place, guess) in playable.iter().enumerate().take_while(|_| !space.progress.is_cancelled()) {
            let score = scores.as_ref().map(|scores| scores.planes[place / LANES].0[place % LANES]);
            if let Some(bound) = score.map(|score| by_score[usize::from(score)]).filter(|&bound| bound >= limit) {
                floor = floor.min(bound);
            } else if let Some(Verdict { appraisal, parts, .. }) = ranks.judge(guess) {
                (floor, most_parts) = (floor.min(appraisal.bound), most_parts.max(parts));
                appraisals.extend((appraisal.bound < limit).then_some(appraisal));
            }
        }
        // A guess that the depth rules out here may be the one that makes the most parts of a smaller set.
        let has_seen_all = scores.is_none() && node.guesses_left == u32::MAX;
        (appraisals, if has_seen_all { most_parts.min(branching) } else { branching }, floor)
    }
}

/// A plain total in units.
fn times(total: u64, units: u64) -> u64 {
    if total >= IMPOSSIBLE { IMPOSSIBLE } else { total.saturating_mul(units).min(IMPOSSIBLE) }
}

fn by_ranks(mut weights: Vec<u64>, branching: u32) -> u64 {
    weights.sort_unstable_by_key(|&weight| Reverse(weight));
    weights.into_iter().zip(guesses_by_rank(branching)).map(|(weight, guesses)| weight * guesses).sum()
}

/// The fewest guesses for the first candidate, the second, and so on: 1 2 2 3 3 3 3 with a branching of 2.
fn guesses_by_rank(branching: u32) -> impl Iterator<Item = u64> {
    let wins = std::iter::successors(Some(1_usize), move |wins| Some(wins.saturating_mul(branching.max(1) as usize)));
    (1..).zip(wins).flat_map(|(guesses, wins)| std::iter::repeat_n(guesses, wins))
}

/// Judges guesses by the rank that each candidate has within its part.
struct Ranks<'a> {
    space: &'a Space<'a>,
    /// The heaviest first.
    set: Vec<u32>,
    weights: Vec<u64>,
    /// For each rank, about how many more guesses its candidate takes, and how many at least.
    after: Vec<(u64, u64)>,
    /// The largest part that the guesses left could solve on this board.
    largest_possible: u32,
    replies: Vec<ReplyId>,
    sizes: Vec<u32>,
}

struct Verdict {
    appraisal: Appraisal,
    /// Without a winning one.
    parts: u32,
    largest_part: u32,
}

impl<'a> Ranks<'a> {
    fn new(weighted: &Weighted<'a>, node: &Node) -> Self {
        let (space, set) = (weighted.plain.space, weighted.heaviest_first(node.set));
        let estimates = space.estimates[..=set.len()].windows(2).map(|two| two[1] - two[0]);
        let in_time = guesses_by_rank(space.win).take(set.len()).take_while(|&more| more < node.guesses_left.into());
        Self {
            space,
            weights: set.iter().map(|&secret| weighted.of(secret)).collect(),
            after: estimates.zip(guesses_by_rank(node.branching)).collect(),
            largest_possible: in_time.count() as u32,
            replies: Vec::new(),
            sizes: vec![0; space.win as usize + 1],
            set,
        }
    }

    /// Nothing for a guess that rules no candidate out, or that leaves more than the depth allows.
    #[inline]
    fn judge(&mut self, guess: u32) -> Option<Verdict> {
        self.space.replies(guess, &self.set, &mut self.replies);
        let (mut estimate, mut bound, mut parts, mut largest_part) = (0, 0, 0, 0);
        for (&reply, &weight) in self.replies.iter().zip(&self.weights) {
            let rank = &mut self.sizes[reply as usize];
            let (about, at_least) = if reply == self.space.win { (0, 0) } else { self.after[*rank as usize] };
            (estimate, bound) = (estimate + weight * about, bound + weight * (1 + at_least));
            parts += u32::from(*rank == 0 && reply != self.space.win);
            *rank += 1;
            largest_part = largest_part.max(*rank);
        }
        self.replies.iter().for_each(|&reply| self.sizes[reply as usize] = 0);
        let is_of_use = largest_part <= self.largest_possible && (largest_part as usize) < self.set.len();
        is_of_use.then_some(Verdict { appraisal: Appraisal { estimate, guess, bound }, parts, largest_part })
    }

    /// For each [score](super::survey::Scores), a bound: at best the heaviest candidate wins, and the next head the parts.
    fn bounds_by_score(&self) -> Vec<u64> {
        let (thrice, mut spared) = (3 * self.weights.iter().sum::<u64>(), 0);
        let gains = [0, self.weights[0]].into_iter().chain(self.weights.iter().copied());
        gains
            .map(|gain| {
                spared += gain;
                thrice - spared
            })
            .collect()
    }
}
