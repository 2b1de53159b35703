//! Rules out whole families of guesses, 32 families at a time.
//!
//! A family sorts the candidates into groups by matches, and a guess can split the group with `t` matches into at
//! most `t + 1` parts, one for each exact count. No guess of the family costs less than the evenest such split.
//!
//! For example, let a family have 10 candidates with no match, 30 with one and 33 with two. The evenest parts are 10;
//! 15 and 15; and 11, 11 and 11. Its largest part is then at least 15, and a leader of 14 rules the family out without
//! one of its guesses being scored.
//!
//! - Candidates with the same mix of colors have the same matches with every family, so they count once, with a weight.
//! - The leader's cost is turned into the largest size that each group may have, so most families lose on a comparison
//!   of bytes, before any cost is worked out.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use rayon::prelude::*;

use super::Symmetry;
use super::families::Families;
use super::lanes::{BYTE_RUN, FourCounters, LANES, Plane, bits, dispatch_by_pegs, filled_lanes, set_bits, splat_word};
use super::leader::Leader;
use super::mixes::Mixes;
use super::query::{ReplyLayout, Scan};
use super::terms::Terms;
use crate::game::MAX_PEGS;

/// A family that may hold the best guess.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Prospect {
    /// None of its guesses costs less.
    pub bound: u64,
    pub family: u32,
    /// Whether one of its guesses may be a candidate that has not been scored.
    pub may_win: bool,
}

/// Lists the families of some blocks that could take the lead, in the order in which to scan them.
pub(super) fn find_prospects(
    scan: &Scan,
    (families, blocks): (&Families, Range<usize>),
    (symmetry, mixes): (&Symmetry, &Mixes),
    leader: &Leader,
    prospects: &mut Vec<Prospect>,
) {
    let limit = leader.limit(scan.lowest_code(), !scan.candidates_seen);
    let mut capacities = [u8::MAX; MAX_PEGS + 1];
    if let Some(terms) = scan.terms {
        for (matches, capacity) in capacities.iter_mut().enumerate().take(scan.rules.pegs() + 1) {
            *capacity = terms.floors.capacity(scan.layout().exact_values(matches), limit);
        }
    }
    let bounding = Bounding { scan, families, symmetry, leader, capacities, mixes };
    prospects.clear();
    if mixes.weights.len() < scan.query.board.tuning.shared_from_mixes {
        bounding.run(blocks, prospects);
    } else {
        prospects.par_extend(blocks.into_par_iter().filter(|_| !scan.is_cancelled()).flat_map_iter(|block| {
            let mut found = Vec::new();
            bounding.run(block..block + 1, &mut found);
            found
        }));
    }
    if !scan.takes_families_by_code() {
        prospects.sort_unstable();
    }
}

struct Bounding<'a> {
    scan: &'a Scan<'a>,
    families: &'a Families,
    symmetry: &'a Symmetry<'a>,
    leader: &'a Leader,
    /// For each number of matches, the largest group that a family could have and still take the lead.
    capacities: [u8; MAX_PEGS + 1],
    mixes: &'a Mixes,
}

/// For each number of matches, the size of the group in each of 32 families.
type GroupSizes = [[u32; LANES]; MAX_PEGS + 1];

impl Bounding<'_> {
    fn run(&self, blocks: Range<usize>, prospects: &mut Vec<Prospect>) {
        dispatch_by_pegs!(self.scan.level(), self.scan.rules.pegs(), |simd, pegs| {
            self.run_with(simd, ReplyLayout { pegs, ..self.scan.layout() }, blocks, prospects);
        });
    }

    #[inline(always)]
    fn run_with<S: Simd>(&self, simd: S, layout: ReplyLayout, blocks: Range<usize>, prospects: &mut Vec<Prospect>) {
        let scan = self.scan;
        let mut sizes = [[0; LANES]; MAX_PEGS + 1];
        let mut matches = vec![Plane::default(); self.mixes.weights.len().min(BYTE_RUN)];
        for block in blocks {
            let color_counts = self.families.color_count_block(block);
            let mut lanes = filled_lanes(self.families.list.len(), block) & !self.redundant(simd, color_counts);
            if lanes != 0 && scan.terms.is_some() {
                lanes = self.measure_groups(simd, layout, color_counts, lanes, &mut matches, &mut sizes);
            }
            for lane in set_bits(lanes) {
                let family = block * LANES + lane;
                let mut prospect = Prospect { bound: 0, family: family as u32, may_win: !scan.candidates_seen };
                if let Some(terms) = scan.terms {
                    prospect.bound = bound(layout, terms, &sizes, lane);
                    prospect.may_win &= sizes[layout.most_matches()][lane] > 0;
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
        layout: ReplyLayout,
        color_counts: &[Plane],
        mut lanes: u32,
        matches: &mut [Plane],
        sizes: &mut GroupSizes,
    ) -> u32 {
        let pegs = layout.pegs;
        let mut counts = [Plane::default(); MAX_PEGS + 1];
        for (run, candidates) in &self.mixes.runs {
            let supplies = &self.mixes.supplies[run.start * pegs..run.end * pegs];
            let matches = &mut matches[..run.len()];
            for (plane, mix) in matches.iter_mut().zip(supplies.chunks_exact(pegs)) {
                let mut sum = u8x32::splat(simd, 0);
                for &(color, supply) in mix {
                    sum += color_counts[usize::from(color)].load(simd).min(splat_word(simd, supply));
                }
                plane.store(sum);
            }
            let mut left = u8x32::splat(simd, *candidates);
            for first in (0..pegs).step_by(4) {
                let mut counters = FourCounters::starting_at(simd, first);
                for (plane, &weight) in matches.iter().zip(&self.mixes.weights[run.clone()]) {
                    counters.add_times(plane.load(simd), splat_word(simd, weight));
                }
                left = counters.store(left, &mut counts[first..]);
            }
            for (count, &capacity) in counts[..pegs + 1].iter().zip(&self.capacities) {
                lanes &= bits(count.load(simd).simd_le(capacity));
            }
            if lanes == 0 {
                break;
            }
            for (sizes, count) in sizes.iter_mut().zip(&counts[..pegs + 1]) {
                for (size, &count) in sizes.iter_mut().zip(&count.0) {
                    *size = u32::from(count) + if run.start == 0 { 0 } else { *size };
                }
            }
        }
        lanes
    }
}

#[inline(always)]
fn bound(layout: ReplyLayout, terms: &Terms, sizes: &GroupSizes, lane: usize) -> u64 {
    let mut bound = 0;
    for (matches, sizes) in sizes[..layout.pegs + 1].iter().enumerate() {
        bound = terms.combine(bound, terms.floors.of_group(sizes[lane], layout.exact_values(matches)));
    }
    bound
}
