//! Rules out nearly all guesses under a prior, by estimates of their costs in single precision, 32 at a time.
//!
//! As without a prior, a multiset sorts the candidates into groups, and its guesses can only divide those further. Let a
//! group with one match hold 0.4 of the weight. It has two parts at most, so it adds at least `0.4 log2 0.2` to the sum
//! of `p log2 p`. A multiset is dropped if such bounds add up to too much. Otherwise estimates replace them a group at
//! a time, until all 32 guesses of a block have lost.
//!
//! Every comparison allows for rounding (see `margin`), so the guesses of lowest cost and all that tie with them pass.

use std::sync::{Mutex, PoisonError};

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::estimates::{Lanes, add_by_key, log2, up_to};
use super::lagrangian::WeightedLagrangian;
use super::survivors::Survivors;
use crate::engine::heuristic::WeightedCost;
use crate::engine::layout::{Arrangements, Block, CandidateMultisets, Columns, GuessMultisets, ReplyLayout};
use crate::engine::multisets::{Groups, exact_count};
use crate::engine::position::{Query, Symmetry};
use crate::engine::simd::{
    DOUBLE_LANES, LANES, Plane, bits, dispatch_by_pegs, filled_lanes, set_bits, splat_word, word_of,
};
use crate::game::{Code, MAX_PEGS};
use crate::support::{for_each_in_parallel, locked};

/// Sums are taken in runs of this length, which keeps their rounding errors small.
const RUN: usize = 256;
/// Up to this many candidates, a group is also bounded by counting its members. They must fit in one run.
const COUNTED_UP_TO: usize = 64;
/// A share below this counts as 0, since arithmetic on subnormal numbers is slow.
const NEGLIGIBLE: f64 = 1e-20;

pub(super) struct WeightedFilter<'a> {
    query: &'a Query<'a>,
    /// The cost is the expected size otherwise.
    is_entropy: bool,
    layout: ReplyLayout,
    multisets: &'a GuessMultisets,
    symmetry: Symmetry<'a>,
    columns: &'a Columns,
    peg_words: Vec<u32>,
    /// Each candidate's share, once for each of its peg words.
    shares: Vec<f32>,
    /// What each candidate costs in a part of its own, if they are few enough to count.
    alone: Vec<f32>,
    by_multiset: CandidateMultisets,
    /// The *mass* of each multiset of candidates: the sum of their shares, or under expected size of their square roots.
    masses: Vec<f32>,
    lagrangian: Option<WeightedLagrangian>,
}

/// Memory that is reused from multiset to multiset.
struct Scratch {
    groups: Groups,
    /// For a run of candidates, their matches with 32 multisets or their exact counts with 32 guesses.
    keys: Vec<Plane>,
    shares: Vec<f32>,
    /// For each number of matches, the bound of its group in each of 32 multisets.
    bounds: [Lanes; MAX_PEGS + 1],
    /// The masses of those groups.
    masses: [Lanes; MAX_PEGS + 1],
    /// For each exact count, the share and the size of its part.
    parts: [[Lanes; MAX_PEGS + 1]; 2],
}

impl<'a> WeightedFilter<'a> {
    /// The heaviest of the `candidates` come first, and the `columns` hold them in that order.
    pub fn new(
        query: &'a Query,
        cost: WeightedCost,
        multisets: &'a GuessMultisets,
        symmetry: Symmetry<'a>,
        (candidates, shares, columns): (&[Code], &[f64], &'a Columns),
    ) -> Self {
        let (rules, is_entropy) = (query.board.rules(), matches!(cost, WeightedCost::Entropy));
        let narrow = |number: f64| if number < NEGLIGIBLE { 0.0 } else { number as f32 };
        let mut by_multiset = CandidateMultisets::default();
        by_multiset.load(rules, candidates);
        let mut masses = vec![0.0; by_multiset.examples.len()];
        for (&multiset, &share) in by_multiset.of_candidates.iter().zip(shares) {
            masses[multiset as usize] += if is_entropy { share } else { share.sqrt() };
        }
        let counted = if shares.len() <= COUNTED_UP_TO { shares } else { &[] };
        let alone = |share: f32| if is_entropy { share * log2(share) } else { share };
        Self {
            query,
            is_entropy,
            layout: ReplyLayout::of(rules),
            multisets,
            symmetry,
            columns,
            peg_words: candidates.iter().flat_map(|code| code.pegs()).map(|&color| word_of(color)).collect(),
            shares: shares.iter().flat_map(|&share| std::iter::repeat_n(narrow(share), rules.pegs())).collect(),
            alone: counted.iter().map(|&share| alone(narrow(share))).collect(),
            by_multiset,
            lagrangian: is_entropy.then(|| WeightedLagrangian::new(query, candidates, shares)).flatten(),
            masses: masses.into_iter().map(narrow).collect(),
        }
    }

    /// The guesses that may tie with the lowest cost. [`Survivors::new`] explains the arguments.
    pub fn run(&self, known: f64, least: Option<f64>) -> Survivors {
        let survivors = Mutex::new(Survivors::new(known, least, self.margin(known as f32)));
        let (level, blocks) = (self.query.board.tuning.level, self.multisets.list.len().div_ceil(LANES));
        let is_shared = self.query.is_worth_sharing(self.multisets.lanes_in(self.multisets.list.len()));
        let blocks_a_task = if is_shared { 1 } else { blocks };
        let task = |index: usize| {
            let mut scratch = Scratch::new(self.query.candidates.len());
            for block in (index * blocks_a_task..).take(blocks_a_task) {
                self.query.progress.call_back();
                dispatch!(level, simd => self.filter_multisets(simd, block, &mut scratch, &survivors));
            }
        };
        if is_shared {
            for_each_in_parallel(blocks, &task)
        } else {
            task(0)
        }
        survivors.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// More than the errors of two estimates together, for costs up to `known`, plus the tolerance of a tie.
    ///
    /// A share is a sum of positive numbers, so each rounding on its way changes it by at most `EPSILON / 2` of itself.
    /// A relative error `e` in all shares moves an entropy by at most `e (log2 replies + 1.45)`, and the bound by counting
    /// by `e (log2 replies + 4)`. It moves an expected size, or its bound, by `2 e` of itself. Adding up the parts
    /// takes two roundings for each reply at most, and 32 more cover the products and the error of [`log2`].
    fn margin(&self, known: f32) -> f32 {
        let (candidates, replies) = (self.query.candidates.len(), self.query.board.rules().reply_ids().count());
        let roundings = candidates.min(RUN) + candidates / RUN + 2 * replies + 32;
        roundings as f32 * f32::EPSILON * if self.is_entropy { log2(replies as f32) + 4.0 } else { 3.0 * known }
    }

    /// Bounds a block of 32 multisets, and estimates the guesses of those that pass.
    #[inline(always)]
    fn filter_multisets<S: Simd>(&self, simd: S, block: usize, scratch: &mut Scratch, survivors: &Mutex<Survivors>) {
        let (list, pegs) = (&self.multisets.list[block * LANES..], self.layout.pegs);
        let (mut cutoff, mut last) = locked(survivors).limits();
        let mut alive = filled_lanes(list.len(), 0);
        for color in set_bits(self.symmetry.spare) {
            alive &= bits(self.color_counts(simd, block, color).simd_eq(0));
        }
        if alive == 0 || last.is_some_and(|last| list[0].lowest > last) {
            return;
        }
        let (totals, mut packed) = (self.bound_groups(simd, block, scratch), Vec::new());
        for lane in set_bits(alive & up_to(&totals, cutoff)) {
            let multiset = &list[lane];
            if self.query.progress.is_cancelled() || last.is_some_and(|last| multiset.lowest > last) {
                return;
            }
            if totals[lane] > cutoff || !self.symmetry.keeps(multiset.lowest) {
                continue;
            }
            let mut guesses = self.multisets.guesses_of(multiset);
            if let Some(lagrangian) = &self.lagrangian {
                let groups = scratch.masses.iter().map(|masses| masses[lane]);
                guesses = lagrangian.pack(simd, (multiset, guesses), groups, cutoff, &mut packed);
                if guesses.count == 0 {
                    continue;
                }
            }
            scratch.groups.load(simd, self.layout, self.columns, multiset);
            for block in 0..guesses.blocks() {
                let Some(costs) = self.estimate(simd, (guesses, block), (lane, totals[lane]), cutoff, scratch) else {
                    continue;
                };
                let mut survivors = locked(survivors);
                for lane in set_bits(up_to(&costs, cutoff) & filled_lanes(guesses.count, block)) {
                    survivors.offer(guesses.guess(pegs, block, lane), costs[lane]);
                }
                (cutoff, last) = survivors.limits();
            }
        }
    }

    /// How many pegs of a color each multiset of a block has.
    #[inline(always)]
    fn color_counts<S: Simd>(&self, simd: S, block: usize, color: usize) -> u8x32<S> {
        let (double_block, first) = (block * LANES / DOUBLE_LANES, block * LANES % DOUBLE_LANES);
        u8x32::from_slice(simd, &self.multisets.color_count_block(double_block)[color].0[first..][..LANES])
    }

    /// Bounds each group of a block of multisets, and returns the totals.
    #[inline(always)]
    fn bound_groups<S: Simd>(&self, simd: S, block: usize, scratch: &mut Scratch) -> Lanes {
        let (pegs, keys) = (self.layout.pegs, &mut scratch.keys);
        let bounds = &mut scratch.bounds[..=self.layout.most_matches()];
        bounds.fill([0.0; LANES]);
        for (supplies, masses) in self.by_multiset.supplies.chunks(RUN * pegs).zip(self.masses.chunks(RUN)) {
            for (key, supplies) in keys.iter_mut().zip(supplies.chunks_exact(pegs)) {
                let mut matches = u8x32::splat(simd, 0);
                for &(color, supply) in supplies {
                    matches += self.color_counts(simd, block, color.into()).min(splat_word(simd, supply));
                }
                key.store(matches);
            }
            add_by_key(bounds, keys, masses);
        }
        let mut totals = [0.0; LANES];
        scratch.masses[..bounds.len()].copy_from_slice(bounds);
        for (matches, bounds) in bounds.iter_mut().enumerate() {
            let values = self.layout.exact_values(matches) as f32;
            // The even split is the cheapest. For expected size that follows from the Cauchy-Schwarz inequality.
            for bound in bounds.iter_mut() {
                let even = *bound * values.recip();
                *bound *= if self.is_entropy { log2(even) } else { even };
            }
            if !self.alone.is_empty() {
                let counted = self.bound_by_counting(keys, matches as u8, values);
                for lane in 0..LANES {
                    bounds[lane] = if counted[lane] > bounds[lane] { counted[lane] } else { bounds[lane] };
                }
            }
            for lane in 0..LANES {
                totals[lane] += bounds[lane];
            }
        }
        totals
    }

    /// At most `values` members of a group are the heaviest of their parts. Under either cost, each of the others adds at
    /// least twice its share to what it would cost alone, and at best those are the lightest.
    #[inline(always)]
    fn bound_by_counting(&self, keys: &[Plane], matches: u8, values: f32) -> Lanes {
        let (mut sizes, mut bounds) = ([0.0_f32; LANES], [0.0; LANES]);
        for (index, (&alone, &multiset)) in self.alone.iter().zip(&self.by_multiset.of_candidates).enumerate() {
            let (keys, joined) = (&keys[multiset as usize].0, alone + 2.0 * self.shares[index * self.layout.pegs]);
            for lane in 0..LANES {
                let cost = if sizes[lane] < values { alone } else { joined };
                let is_member = f32::from(u8::from(keys[lane] == matches));
                bounds[lane] += is_member * cost;
                sizes[lane] += is_member;
            }
        }
        bounds
    }

    /// The costs of a block of guesses, or nothing once all are above the cutoff. Their multiset has this `place` among the
    /// bounds, which add up to `total`.
    #[inline(always)]
    fn estimate<S: Simd>(
        &self,
        simd: S,
        (guesses, block): (Arrangements, usize),
        (place, total): (usize, f32),
        cutoff: f32,
        scratch: &mut Scratch,
    ) -> Option<Lanes> {
        let Scratch { groups, keys, shares, bounds, parts: [part_shares, part_sizes], .. } = scratch;
        let (pegs, mut room, mut costs) = (self.layout.pegs, Block::default(), [total; LANES]);
        let colors = guesses.colors(simd, pegs, block, &mut room);
        for index in 0..groups.count {
            let group = groups.get(simd, self.layout, None, index);
            let (part_shares, part_sizes) = (&mut part_shares[..group.values], &mut part_sizes[..group.values]);
            for run in groups.starts(group).chunks(RUN) {
                self.score_run(colors, run, keys, shares);
                add_by_key(part_shares, keys, &shares[..run.len()]);
                if !self.is_entropy {
                    add_by_key(part_sizes, keys, &[1.0; RUN][..run.len()]);
                }
            }
            let mut added = [-bounds[group.matches][place]; LANES];
            for (shares, sizes) in part_shares.iter_mut().zip(part_sizes) {
                let (shares, sizes) = (std::mem::take(shares), std::mem::take(sizes));
                for lane in 0..LANES {
                    added[lane] += shares[lane] * if self.is_entropy { log2(shares[lane]) } else { sizes[lane] };
                }
            }
            for lane in 0..LANES {
                costs[lane] += added[lane];
            }
            if up_to(&costs, cutoff) & filled_lanes(guesses.count, block) == 0 {
                return None;
            }
        }
        Some(costs)
    }

    /// Writes down the exact counts and the shares of some candidates, given where their peg words start.
    #[inline(never)]
    fn score_run(&self, guesses: &[Plane], starts: &[u32], keys: &mut [Plane], shares: &mut [f32]) {
        dispatch_by_pegs!(self.query.board, |simd, pegs| {
            let (guesses, peg_words, by_start) = (&guesses[..pegs], &self.peg_words[..], &self.shares[..]);
            for ((key, share), &start) in keys.iter_mut().zip(shares).zip(starts) {
                key.store(exact_count(simd, guesses, &peg_words[start as usize..start as usize + pegs]));
                *share = by_start[start as usize];
            }
        });
    }
}

impl Scratch {
    fn new(candidates: usize) -> Self {
        let (run, zeros) = (candidates.min(RUN), [[0.0; LANES]; MAX_PEGS + 1]);
        let (keys, shares) = (vec![Plane::default(); run], vec![0.0; run]);
        Self { groups: Groups::default(), keys, shares, bounds: zeros, masses: zeros, parts: [zeros; 2] }
    }
}
