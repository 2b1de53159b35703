//! Rules out whole families of guesses, 32 families at a time.
//!
//! A family sorts the candidates into groups by matches, and a guess can split the group with `t` matches into at
//! most `t + 1` parts. No guess of the family costs less than the evenest such split.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};
use rayon::prelude::*;

use super::Symmetry;
use super::choice::Leader;
use super::columns::supply;
use super::convex::ConvexCost;
use super::families::Families;
use super::lanes::{BYTE_RUN, FourCounters, LANES, Plane, bits, level, set_bits, splat_word, word_of};
use super::query::Context;
use crate::game::{Code, MAX_PEGS};

/// A family that may hold the best guess.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Prospect {
    /// None of its guesses costs less.
    pub bound: u64,
    pub family: u32,
    /// Whether one of its guesses may be a candidate that has not been scored.
    pub may_win: bool,
}

/// Lists the families that could take the lead, in the order in which to scan them.
pub(super) fn find_prospects(
    context: &Context,
    families: &Families,
    symmetry: &Symmetry,
    leader: &Leader,
    prospects: &mut Vec<Prospect>,
) {
    const SHARED_FROM_CANDIDATES: usize = 1 << 12;
    let candidates = context.query.candidates;
    let limit = leader.limit(Code::from_fn(context.rules.pegs(), |_| 0), !context.candidates_seen);
    let mut capacities = [u8::MAX; MAX_PEGS + 1];
    let mut offers = Vec::new();
    if let Some(convex) = context.convex {
        for (matches, capacity) in capacities.iter_mut().enumerate().take(context.most_matches() + 1) {
            *capacity = convex.capacity(context.exact_values(matches), limit);
        }
        offers = offers_of(context);
    }
    let bounding = Bounding { context, families, symmetry, leader, capacities, offers: &offers };
    let blocks = families.list.len().div_ceil(LANES);
    prospects.clear();
    if candidates.len() < SHARED_FROM_CANDIDATES {
        bounding.run(0..blocks, prospects);
    } else {
        prospects.par_extend((0..blocks).into_par_iter().flat_map_iter(|block| {
            let mut found = Vec::new();
            bounding.run(block..block + 1, &mut found);
            found
        }));
    }
    // A small position has a good leader already, and ascending codes let it win its ties unscanned.
    if !context.candidates_seen {
        prospects.sort_unstable();
    }
}

/// For each peg of each candidate, its color and, at the first peg of that color, the supply as a word.
fn offers_of(context: &Context) -> Vec<(u8, u32)> {
    let mut offers = Vec::with_capacity(context.peg_words.len());
    for code in context.query.candidates {
        let offer = |(&color, count)| (color, word_of(supply(context.rules.feedback(), count)));
        offers.extend(code.pegs().iter().zip(code.first_counts()).map(offer));
    }
    offers
}

struct Bounding<'a> {
    context: &'a Context<'a>,
    families: &'a Families,
    symmetry: &'a Symmetry<'a>,
    leader: &'a Leader,
    /// For each number of matches, the largest group that a family could have and still take the lead.
    capacities: [u8; MAX_PEGS + 1],
    offers: &'a [(u8, u32)],
}

/// For each number of matches, the size of the group in each of 32 families.
type GroupSizes = [[u32; LANES]; MAX_PEGS + 1];

impl Bounding<'_> {
    fn run(&self, blocks: std::ops::Range<usize>, prospects: &mut Vec<Prospect>) {
        dispatch!(level(), simd => self.run_with(simd, blocks, prospects));
    }

    #[inline(always)]
    fn run_with<S: Simd>(&self, simd: S, blocks: std::ops::Range<usize>, prospects: &mut Vec<Prospect>) {
        let context = self.context;
        let mut sizes = [[0; LANES]; MAX_PEGS + 1];
        let mut matches = vec![Plane::default(); context.query.candidates.len().min(BYTE_RUN)];
        for block in blocks {
            let color_counts = self.families.color_count_block(block);
            let filled = (self.families.list.len() - block * LANES).min(LANES);
            let mut lanes = (u32::MAX >> (LANES - filled)) & !self.redundant(simd, color_counts);
            if lanes != 0 && context.convex.is_some() {
                lanes = self.measure_groups(simd, color_counts, lanes, &mut matches, &mut sizes);
            }
            for lane in set_bits(lanes) {
                let family = block * LANES + lane;
                let mut prospect = Prospect { bound: 0, family: family as u32, may_win: !context.candidates_seen };
                if let Some(convex) = context.convex {
                    prospect.bound = self.bound(convex, &sizes, lane);
                    prospect.may_win &= sizes[context.most_matches()][lane] > 0;
                    if prospect.bound >= self.leader.limit(self.families.list[family].lowest, prospect.may_win) {
                        continue;
                    }
                }
                prospects.push(prospect);
            }
        }
    }

    /// The families that use an interchangeable color without the one before it.
    #[inline(always)]
    fn redundant<S: Simd>(&self, simd: S, color_counts: &[Plane]) -> u32 {
        let mut redundant = 0;
        for class in [self.symmetry.unplayed, self.symmetry.absent] {
            let mut may_use = u32::MAX;
            for color in set_bits(class) {
                let uses = !bits(color_counts[color].load(simd).simd_eq(0));
                redundant |= if self.symmetry.spare >> color & 1 == 1 { uses } else { uses & !may_use };
                may_use = uses;
            }
        }
        redundant
    }

    /// Fills `sizes`, and returns those of `lanes` that have no group over capacity.
    #[inline(always)]
    fn measure_groups<S: Simd>(
        &self,
        simd: S,
        color_counts: &[Plane],
        mut lanes: u32,
        matches: &mut [Plane],
        sizes: &mut GroupSizes,
    ) -> u32 {
        let (pegs, most) = (self.context.rules.pegs(), self.context.most_matches());
        let mut counts = [Plane::default(); MAX_PEGS + 1];
        for (run_index, run) in self.offers.chunks(BYTE_RUN * pegs).enumerate() {
            let matches = &mut matches[..run.len() / pegs];
            for (plane, candidate) in matches.iter_mut().zip(run.chunks_exact(pegs)) {
                let mut sum = u8x32::splat(simd, 0);
                for &(color, supply) in candidate {
                    sum += color_counts[usize::from(color)].load(simd).min(splat_word(simd, supply));
                }
                plane.store(sum);
            }
            let mut left = u8x32::splat(simd, matches.len() as u8);
            for first in (0..most.max(1)).step_by(4) {
                let mut counters = FourCounters::starting_at(simd, first);
                for plane in &*matches {
                    counters.add(plane.load(simd));
                }
                left = counters.store(left, &mut counts[first..]);
            }
            for (count, &capacity) in counts[..=most].iter().zip(&self.capacities) {
                lanes &= bits(count.load(simd).simd_le(capacity));
            }
            if lanes == 0 {
                break;
            }
            for (sizes, count) in sizes.iter_mut().zip(&counts[..=most]) {
                for (size, &count) in sizes.iter_mut().zip(&count.0) {
                    *size = u32::from(count) + if run_index == 0 { 0 } else { *size };
                }
            }
        }
        lanes
    }

    #[inline(always)]
    fn bound(&self, convex: &ConvexCost, sizes: &GroupSizes, lane: usize) -> u64 {
        sizes[..=self.context.most_matches()].iter().enumerate().fold(0, |bound, (matches, sizes)| {
            convex.combine(bound, convex.bound(sizes[lane], self.context.exact_values(matches)))
        })
    }
}
