//! Rules out whole families of guesses, 64 families at a time.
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
//!   of bytes, before any cost is worked out. Under a sum that is a loose test, and `coarse_floors` follows it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};
use rayon::prelude::*;

use super::Symmetry;
use super::coarse_floors::CoarseFloors;
use super::families::Families;
use super::lanes::{DOUBLE_LANES, DoublePlane, dispatch_by_pegs, set_bits};
use super::leader::Leader;
use super::mixes::Mixes;
use super::query::{ReplyLayout, Scan};
use super::terms::Terms;
use crate::game::MAX_PEGS;

/// A family that may hold the best guess.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    /// None of its guesses costs less.
    pub bound: u64,
    pub family: u32,
    /// Whether one of its guesses may be a candidate that has not been scored.
    pub may_win: bool,
}

/// Lists the families of some blocks that could take the lead, ascending.
pub(super) fn find_prospects(
    scan: &Scan,
    (families, blocks): (&Families, Range<usize>),
    (symmetry, mixes): (&Symmetry, &Mixes),
    leader: &Leader,
    prospects: &mut Vec<Prospect>,
) {
    let lowest = if families.ascend { families.list[blocks.start * DOUBLE_LANES].lowest } else { scan.lowest_code() };
    let limits = [leader.limit(lowest, false), leader.limit(lowest, !scan.candidates_seen)];
    let mut capacities = [u8::MAX; MAX_PEGS + 1];
    if let Some(terms) = scan.terms {
        for (matches, capacity) in capacities.iter_mut().enumerate().take(scan.rules.pegs() + 1) {
            *capacity = terms.floors.capacity(scan.layout().exact_values(matches), limits[1]);
        }
    }
    let coarse = CoarseFloors::new(scan, blocks.len(), &capacities, limits[1]);
    let bounding = Bounding { scan, families, symmetry, limits, capacities, coarse, mixes };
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
}

struct Bounding<'a> {
    scan: &'a Scan<'a>,
    families: &'a Families,
    symmetry: &'a Symmetry<'a>,
    /// The cost that a family must stay under if it cannot win, and if it may.
    limits: [u64; 2],
    /// For each number of matches, the largest group that a family could have and still take the lead.
    capacities: [u8; MAX_PEGS + 1],
    coarse: Option<CoarseFloors>,
    mixes: &'a Mixes,
}

/// For each number of matches, the size of the group in each of 64 families.
#[derive(Default)]
struct GroupSizes {
    /// Among the last run of mixes.
    last: [DoublePlane; MAX_PEGS + 1],
    /// Among the runs before it. Most positions have none.
    earlier: Vec<[u32; DOUBLE_LANES]>,
}

impl GroupSizes {
    #[inline(always)]
    fn get(&self, matches: usize, lane: usize) -> u32 {
        let lane = lane % DOUBLE_LANES;
        u32::from(self.last[matches].0[lane]) + self.earlier.get(matches).map_or(0, |sizes| sizes[lane])
    }
}

impl Bounding<'_> {
    fn run(&self, blocks: Range<usize>, prospects: &mut Vec<Prospect>) {
        dispatch_by_pegs!(self.scan.level(), self.scan.rules.pegs(), |simd, pegs| {
            self.run_with(simd, ReplyLayout { pegs, ..self.scan.layout() }, blocks, prospects);
        });
    }

    #[inline(always)]
    fn run_with<S: Simd>(&self, simd: S, layout: ReplyLayout, blocks: Range<usize>, prospects: &mut Vec<Prospect>) {
        let (scan, mut sizes) = (self.scan, GroupSizes::default());
        let floors = scan.terms.map(|terms| (terms, terms.floors.of_groups(layout)));
        for block in blocks {
            let (first, color_counts) = (block * DOUBLE_LANES, self.families.color_count_block(block));
            let filled = u64::MAX >> (first + DOUBLE_LANES).saturating_sub(self.families.list.len());
            let mut lanes = filled & !self.redundant(simd, color_counts);
            if lanes != 0 && scan.terms.is_some() {
                lanes = self.measure_groups(simd, layout.pegs, color_counts, lanes, &mut sizes);
            }
            if let Some(coarse) = self.coarse.as_ref().filter(|_| lanes != 0) {
                lanes &= coarse.under_limit(simd, &sizes.last);
            }
            for lane in set_bits(lanes) {
                let mut prospect = Prospect { bound: 0, family: (first + lane) as u32, may_win: !scan.candidates_seen };
                if let Some((terms, floors)) = &floors {
                    prospect.bound = bound(layout, terms, floors, &sizes, lane);
                    prospect.may_win &= sizes.get(layout.most_matches(), lane) > 0;
                    if prospect.bound >= self.limits[usize::from(prospect.may_win)] {
                        continue;
                    }
                }
                prospects.push(prospect);
            }
        }
    }

    /// The families that use an interchangeable color without the one before it.
    #[inline(always)]
    fn redundant<S: Simd>(&self, simd: S, color_counts: &[DoublePlane]) -> u64 {
        let mut redundant = 0;
        for class in [self.symmetry.unplayed, self.symmetry.absent] {
            let mut may_use = u64::MAX;
            for color in set_bits(class) {
                let uses = !color_counts[color].load(simd).simd_eq(0).to_bitmask();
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
        pegs: usize,
        color_counts: &[DoublePlane],
        mut lanes: u64,
        sizes: &mut GroupSizes,
    ) -> u64 {
        let splat = |word: u32| -> u8x64<S> { u32x16::splat(simd, word).bitcast() };
        sizes.earlier.clear();
        for (run, candidates) in &self.mixes.runs {
            if run.start > 0 {
                sizes.earlier.resize(pegs + 1, [0; DOUBLE_LANES]);
                for (earlier, last) in sizes.earlier.iter_mut().zip(&sizes.last) {
                    earlier.iter_mut().zip(&last.0).for_each(|(size, &more)| *size += u32::from(more));
                }
            }
            let mut counts = [splat(0); MAX_PEGS + 1];
            let supplies = self.mixes.supplies[run.start * pegs..].chunks_exact(pegs);
            for (mix, &weight) in supplies.zip(&self.mixes.weights[run.clone()]) {
                let mut matches = splat(0);
                for &(color, supply) in mix {
                    matches += color_counts[usize::from(color)].load(simd).min(splat(supply));
                }
                for (value, count) in counts[..pegs].iter_mut().enumerate() {
                    *count += matches.simd_eq(value as u8).select(splat(weight), splat(0));
                }
            }
            // The last group is what the others leave.
            counts[pegs] = u8x64::splat(simd, *candidates);
            for matches in 0..pegs {
                counts[pegs] -= counts[matches];
            }
            for ((count, size), capacity) in counts[..pegs + 1].iter().zip(&mut sizes.last).zip(self.capacities) {
                count.store_array(&mut size.0);
                lanes &= count.simd_le(capacity).to_bitmask();
            }
            if lanes == 0 {
                break;
            }
        }
        lanes
    }
}

#[inline(always)]
fn bound(layout: ReplyLayout, terms: &Terms, floors: &[&[u64]; MAX_PEGS + 1], sizes: &GroupSizes, lane: usize) -> u64 {
    let (mut sum, mut largest) = (0_u64, 0);
    for (matches, floors) in floors[..layout.pegs + 1].iter().enumerate() {
        let size = sizes.get(matches, lane);
        let past_the_table = || terms.floors.of_group(size, layout.exact_values(matches));
        let floor = floors.get(size as usize).copied().unwrap_or_else(past_the_table);
        (sum, largest) = (sum.saturating_add(floor), largest.max(floor));
    }
    if terms.is_sum() { sum } else { largest }
}
