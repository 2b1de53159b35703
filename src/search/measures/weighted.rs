//! The total under a prior, in which each game counts as often as its secret has units of weight.
//!
//! Units are whole numbers. Weights are rounded to 2^-44 of the sum of the candidates that the search starts from, unless
//! they are whole numbers that add up to at most 2^44. `Rules::weights_among` does that.
//!
//! One lower bound comes from `ranks`. Another splits the weights into a *layer*, which is the same for each candidate
//! that has it, and a rest. The weights 5, 3, 3 and 1 are a layer of 3 on three candidates, and a rest of 2, 0, 0 and 1.
//! No tree totals less than the best for the layer plus the best for the rest. The unweighted solver, which is far
//! quicker, bounds the layer, and ranks bound the rest. If the weights are all equal, there is no rest.

use super::ranks::{Ranked, Ranks, by_ranks, heaviest_first};
use crate::engine::simd::LANES;
use crate::engine::{FastPath, Pool, Symmetry};
use crate::game::Move;
use crate::search::bounds::{OneMoveBound, RatedGuess, SMALL, least_total};
use crate::search::solver::{Guesses, Measure, Solver, Source};
use crate::search::space::{Node, Space};
use crate::search::table::{Branching, IMPOSSIBLE, Value};

pub(crate) struct Weighted<'a> {
    pub space: &'a Space<'a>,
    /// The solver for which every secret counts once.
    pub unweighted: &'a Solver<'a>,
}

impl Weighted<'_> {
    #[inline]
    fn of(&self, secret: u32) -> u64 {
        self.space.units[secret as usize]
    }

    /// The bound by the set's largest layer. The unweighted solver looks one move ahead, or with a `cutoff` searches as far
    /// as it takes to reach that.
    fn by_layers(&self, node: &Node, cutoff: Option<u64>) -> u64 {
        let (space, set) = (self.space, heaviest_first(self.space, node.set));
        // Under the consistent pool a layer has fewer guesses to choose from, so only the whole set will do.
        let fewest = if space.pool == Pool::All { 1 } else { set.len() };
        let size = (fewest..=set.len()).max_by_key(|&size| size as u64 * self.of(set[size - 1])).unwrap_or(set.len());
        let (height, mut layer) = (self.of(set[size - 1]), set[..size].to_vec());
        if height == 0 || self.unweighted.width.is_some() || !space.board.tuning.uses(FastPath::WeightLayers) {
            return 0;
        }
        let above = |(rank, &secret): (usize, &u32)| self.of(secret) - if rank < size { height } else { 0 };
        let rest = by_ranks(set.iter().enumerate().map(above).collect(), node.branching.parts);
        layer.sort_unstable();
        let layer = Node { set: &layer, key: space.key_of(&layer, node.hints), ..*node };
        let value = match cutoff {
            Some(cutoff) => self.unweighted.solve(layer, cutoff.saturating_sub(rest).div_ceil(height)),
            None => self.unweighted.look_ahead(&layer),
        };
        (times(value.total, height) + rest).min(IMPOSSIBLE)
    }
}

impl Measure for Weighted<'_> {
    fn weight(&self, set: &[u32]) -> u64 {
        set.iter().map(|&secret| self.of(secret)).sum()
    }

    fn is_symmetric(&self) -> bool {
        self.space.is_symmetric
    }

    /// The bound by ranks, which one or two candidates reach.
    fn bound_by_size(&self, node: &Node) -> Value {
        let guess = |secret: u32| Some(self.space.as_guess[secret as usize]);
        let (total, guess) = match *node.set {
            _ if least_total(node.set.len(), node.branching, node.guesses_left) >= IMPOSSIBLE => (IMPOSSIBLE, None),
            [only] => (self.of(only), guess(only)),
            [first, second] => {
                let (heavier, lighter) =
                    if self.of(second) > self.of(first) { (second, first) } else { (first, second) };
                (self.of(heavier) + 2 * self.of(lighter), guess(heavier))
            }
            _ => (by_ranks(node.set.iter().map(|&secret| self.of(secret)).collect(), node.branching.parts), None),
        };
        Value { total, guess, branching: node.branching, has_looked_ahead: false }
    }

    /// A guess that cannot win totals at least twice the weight. So a candidate that does no worse, and leaves only
    /// parts of one or two, is the best if no other candidate's bound is lower.
    fn bound_by_candidates(&self, node: &Node, known: Value) -> Value {
        let (space, twice) = (self.space, 2 * self.weight(node.set));
        if known.total > twice || node.set.len() > SMALL || node.guesses_left < 3 {
            return known;
        }
        // The number of replies stands in for the branching, so that the guess depends on the set alone.
        let mut ranks = Ranks::new(space, &Node { branching: Branching::of_parts(space.win), ..*node });
        let rankings = ranks.set.clone().into_iter().filter_map(|secret| ranks.rate(space.as_guess[secret as usize]));
        let Some(best) = rankings.min_by_key(|ranked| (ranked.rating.bound, ranked.largest_part > 2)) else {
            return known;
        };
        match best.rating {
            RatedGuess { bound, guess, .. } if bound <= twice && best.largest_part <= 2 => {
                Value { total: bound, guess: Some(guess), ..known }
            }
            RatedGuess { bound, .. } => Value { total: known.total.max(bound.min(twice)), ..known },
        }
    }

    fn bound_by_one_move(&self, node: &Node, moves: &dyn Fn() -> Vec<Move>) -> OneMoveBound {
        OneMoveBound { total: self.by_layers(&Node { moves: &moves(), ..*node }, None), branching: Branching::UNKNOWN }
    }

    /// Where all the candidates weigh the same, the unweighted solver finds their best guess.
    fn solve_by_reduction(&self, node: &Node, cutoff: u64) -> Option<Value> {
        let each =
            Some(self.of(node.set[0])).filter(|&first| node.set.iter().all(|&secret| self.of(secret) == first))?;
        if each == 0 && node.guesses_left as usize >= node.set.len() {
            let guess = Some(self.space.as_guess[node.set[0] as usize]);
            return Some(Value { total: 0, guess, branching: node.branching, has_looked_ahead: true });
        }
        let cutoff = if cutoff >= IMPOSSIBLE || each == 0 { IMPOSSIBLE } else { cutoff.div_ceil(each) };
        let value = self.unweighted.solve(*node, cutoff);
        Some(Value { total: times(value.total, each), ..value })
    }

    fn bound_by_relaxation(&self, node: &Node, cutoff: u64) -> Option<u64> {
        Some(self.by_layers(node, Some(cutoff)))
    }

    fn guesses<'a>(&'a self, node: &Node<'a>, symmetry: &Symmetry, cutoff: Option<u64>) -> Guesses<'a> {
        let cutoff = cutoff.unwrap_or(IMPOSSIBLE);
        let (space, is_small) = (self.space, node.set.len() <= SMALL);
        let playable = match space.pool {
            Pool::All if space.is_symmetric && !is_small => space.distinct_guesses(symmetry, node.hints),
            _ => space.playable(node.set, node.hints),
        };
        // In a small set, most guesses are ruled out by their scores, which a vector finds sooner than ranks.
        let scores = (is_small && cutoff < IMPOSSIBLE).then(|| space.scores(node.set, &playable, u8::MAX));
        let branching = node.branching.min(Branching::of_parts(scores.as_ref().map_or(u32::MAX, |own| own.most_parts)));
        let mut ranks = Ranks::new(space, &Node { branching, ..*node });
        let by_score = ranks.bounds_by_score();
        let (mut rated, mut lower_bound, mut most_parts) = (Vec::new(), IMPOSSIBLE, 0);
        for (place, guess) in playable.iter().enumerate().take_while(|_| !space.progress.is_cancelled()) {
            let score = scores.as_ref().map(|scores| scores.planes[place / LANES].0[place % LANES]);
            if let Some(bound) = score.map(|score| by_score[usize::from(score)]).filter(|&bound| bound >= cutoff) {
                lower_bound = lower_bound.min(bound);
            } else if let Some(Ranked { rating, parts, .. }) = ranks.rate(guess) {
                (lower_bound, most_parts) = (lower_bound.min(rating.bound), most_parts.max(parts));
                rated.extend((rating.bound < cutoff).then_some(rating));
            }
        }
        // A guess that the depth rules out here may be the one that makes the most parts of a smaller set.
        let has_seen_all = scores.is_none() && node.guesses_left == u32::MAX;
        let branching = if has_seen_all { branching.min(Branching::of_parts(most_parts)) } else { branching };
        Guesses { source: Source::Rated(rated), branching, lower_bound }
    }
}

/// An unweighted total in the units of the prior.
fn times(total: u64, units: u64) -> u64 {
    if total >= IMPOSSIBLE { IMPOSSIBLE } else { total.saturating_mul(units).min(IMPOSSIBLE) }
}
