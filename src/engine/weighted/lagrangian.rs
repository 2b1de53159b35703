//! Rules out single guesses under weighted entropy, by the mean of their exact counts.
//!
//! This is the idea of `multisets/lagrangian_filter.rs`, and here the cheapest division of a group has a closed form. With
//! a multiplier `m`, its parts are in proportion to `2^(-m * exact)`. Let those powers add up to `Z`, and the group's
//! share be `W`. Then, by Gibbs' inequality:
//!
//! ```text
//! cost + m * mean exact count >= the sum of W log2(W / Z) over the groups
//! ```
//!
//! For example, if all candidates have one match and `m` is 1, then `Z` is 1.5 and the right side is -0.585. To cost
//! -0.9 or less, a guess needs a mean of at least 0.315.

use fearless_simd::Simd;

use super::estimates::log2;
use crate::engine::layout::{Arrangements, GuessMultiset, ReplyLayout};
use crate::engine::multisets::{ExactSumFilter, Placed};
use crate::engine::position::Query;
use crate::engine::simd::{LOOKED_UP, Plane};
use crate::engine::tuning::FastPath;
use crate::game::Code;

/// The number of candidates from which the filter saves more than it costs.
const PAYS_FROM: usize = 48;
/// Each gives a true bound, and a multiset goes by the strongest.
const MULTIPLIERS: [f32; 4] = [0.25, 0.5, 0.8, 1.2];
/// What all the candidates weigh in whole numbers. Each is rounded up, so that no guess is ruled out by that rounding.
const UNITS: f32 = (1 << 28) as f32;

pub(super) struct WeightedLagrangian {
    placed: Placed,
    /// `log2 Z` for each number of matches and each multiplier.
    logs: Vec<[f32; 4]>,
}

impl WeightedLagrangian {
    /// `None` where it does not apply, or would not pay.
    pub fn new(query: &Query, candidates: &[Code], shares: &[f64]) -> Option<Self> {
        let (rules, tuning, layout) = (query.board.rules(), query.board.tuning, ReplyLayout::of(query.board.rules()));
        let pays = tuning.uses(FastPath::WeightedLagrangian) && tuning.pays(candidates.len(), PAYS_FROM);
        let logs_of = |matches| {
            let exact_counts = 0..layout.exact_values(matches);
            MULTIPLIERS.map(|m| log2(exact_counts.clone().map(|exact| (-m * exact as f32).exp2()).sum()))
        };
        let units = shares.iter().map(|share| (share * f64::from(UNITS)).ceil() as u32);
        (pays && rules.colors() <= LOOKED_UP).then(|| Self {
            placed: Placed::weighing(candidates.iter().zip(units)),
            logs: (0..=layout.most_matches()).map(logs_of).collect(),
        })
    }

    /// The guesses of a multiset that may stay within the cutoff, given the share of its group for each number of matches.
    #[inline(always)]
    pub fn pack<'a, S: Simd>(
        &self,
        simd: S,
        (multiset, guesses): (&GuessMultiset, Arrangements<'a>),
        groups: impl Iterator<Item = f32>,
        cutoff: f32,
        packed: &'a mut Vec<Plane>,
    ) -> Arrangements<'a> {
        let (pegs, mut excesses) = (multiset.lowest.pegs().len(), [-cutoff; 4]);
        for (logs, share) in self.logs.iter().zip(groups) {
            excesses.iter_mut().zip(logs).for_each(|(excess, log)| *excess += share * (log2(share) - log));
        }
        let least_mean = excesses.iter().zip(MULTIPLIERS).fold(0.0, |least, (excess, m)| (excess / m).max(least));
        match (least_mean * UNITS) as u32 {
            0 => guesses,
            least => {
                ExactSumFilter::scaled(simd, pegs, multiset, &self.placed, least).pack(simd, pegs, guesses, &[], packed)
            }
        }
    }
}
