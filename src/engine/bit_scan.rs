//! Scores one guess against 256 candidates at a time. It serves minimax in a position of many candidates.
//!
//! A row has a bit for each candidate that has some color at some peg. A guess picks one row for each peg, and their
//! sum as [`Slices`] is every candidate's exact count. The size of a part is then a count of bits.
//!
//! - Most guesses of a family are never scored: see `exact_sums`.
//! - The others mostly lose on the same part as the guess before, so that part is counted first, and alone.
//! - Candidates of one mix of colors stand together, so that a group lies in few chunks.

use std::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::bounds::Prospect;
use super::candidate_bits::{CandidateBits, Rows};
use super::cutoff::{Cutoff, code_in};
use super::exact_sums::{ExactSums, PlacedByMix, least_sum};
use super::families::Family;
use super::groups::urgency;
use super::lanes::{dispatch_by_pegs, filled_lanes, set_bits};
use super::mixes::Mixes;
use super::query::ReplyLayout;
use super::slices::{Bits, Slices, is_zero};
use crate::game::{Code, Rules};

/// Fewer guesses than this are scored sooner than their exact counts are summed.
const SUMMED_FROM: u32 = 8;

/// The candidates as a bit scan reads them.
#[derive(Default)]
pub(super) struct BitLayout {
    bits: CandidateBits,
    by_mix: PlacedByMix,
}

impl BitLayout {
    pub fn load(&mut self, rules: &Rules, candidates: &[Code], mixes: &Mixes) {
        self.bits.load(rules, mixes.in_order().into_iter().map(|index| &candidates[index as usize]));
        self.by_mix.load(rules, candidates, mixes);
    }
}

/// The candidates that have the same matches with a family.
#[derive(Default)]
struct Group {
    matches: usize,
    size: u32,
    /// The chunks that hold any, each with those that it holds.
    chunks: Vec<(usize, Bits)>,
}

#[derive(Default)]
pub(super) struct BitScan {
    /// Those with the fullest parts first.
    groups: Vec<Group>,
    /// The place of a group and an exact count: the part on which the last guess lost.
    suspect: (usize, usize),
    /// For each chunk, of the board or of one group.
    sums: Vec<Slices>,
    /// For each block of the family, the lanes that are still to be scored.
    alive: Vec<u32>,
}

impl BitScan {
    pub fn run(&mut self, candidates: &BitLayout, cutoff: &mut Cutoff, prospects: &mut dyn Iterator<Item = &Prospect>) {
        let scan = cutoff.scan;
        dispatch_by_pegs!(scan.level(), scan.rules.pegs(), |simd, pegs| {
            let layout = ReplyLayout { pegs, ..scan.layout() };
            for &prospect in &mut *prospects {
                if let Some(family) = cutoff.take_up(prospect) {
                    self.arrange(simd, layout, &candidates.bits, family);
                    self.rule_out_by_sums(simd, layout, &candidates.by_mix, family, cutoff);
                    self.offer_the_rest(simd, layout, &candidates.bits, family, cutoff);
                }
            }
        });
    }

    #[inline(always)]
    fn arrange<S: Simd>(&mut self, simd: S, layout: ReplyLayout, candidates: &CandidateBits, family: &Family) {
        let (pegs, rows) = (layout.pegs, candidates.matches(&family.lowest.padded()[..layout.pegs]));
        self.sums.resize(candidates.filled.len(), Slices::default());
        for (chunk, sum) in self.sums.iter_mut().enumerate() {
            *sum = rows.sum(simd, pegs, chunk);
        }
        self.groups.resize_with(layout.most_matches() + 1, Group::default);
        for (matches, group) in self.groups.iter_mut().enumerate() {
            let mut sizes = u64x4::splat(simd, 0);
            group.chunks.clear();
            for (chunk, (sum, filled)) in self.sums.iter().zip(&candidates.filled).enumerate() {
                let members = filled.load(simd) & !sum.differ(simd, pegs, Slices::splat(matches));
                if !is_zero(members) {
                    sizes += members.count_ones();
                    group.chunks.push((chunk, Bits::of(members)));
                }
            }
            (group.matches, group.size) = (matches, sizes.reduce_sum() as u32);
        }
        self.groups.sort_unstable_by_key(|group| Reverse(urgency(group.size, group.matches)));
        self.suspect = (0, self.suspect.1.min(layout.exact_values(self.groups[0].matches) - 1));
    }

    #[inline(always)]
    fn rule_out_by_sums<S: Simd>(
        &mut self,
        simd: S,
        layout: ReplyLayout,
        by_mix: &PlacedByMix,
        family: &Family,
        cutoff: &Cutoff,
    ) {
        self.alive.clear();
        self.alive.extend((0..family.blocks.len()).map(|block| filled_lanes(family.size as usize, block)));
        let (mut survivors, largest_part) = (family.size, u32::try_from(cutoff.limit).unwrap_or(u32::MAX));
        for group in &self.groups {
            let values = layout.exact_values(group.matches);
            let least = least_sum(group.size, largest_part, values);
            // Hardly any guess falls short of a seventh of the highest sum.
            let is_telling = 7 * u64::from(least) > u64::from(group.size) * (values as u64 - 1);
            if survivors < SUMMED_FROM || !is_telling || by_mix.is_empty() {
                return;
            }
            let sums = ExactSums::of_group(simd, layout.pegs, by_mix, family, (group.matches, group.size), least);
            survivors = 0;
            for (alive, guesses) in
                self.alive.iter_mut().zip(cutoff.families.guesses_of(family).chunks_exact(layout.pegs))
            {
                *alive &= sums.sufficient(simd, guesses);
                survivors += alive.count_ones();
            }
        }
    }

    #[inline(always)]
    fn offer_the_rest<S: Simd>(
        &mut self,
        simd: S,
        layout: ReplyLayout,
        candidates: &CandidateBits,
        family: &Family,
        cutoff: &mut Cutoff,
    ) {
        for (block, guesses) in cutoff.families.guesses_of(family).chunks_exact(layout.pegs).enumerate() {
            if cutoff.scan.is_cancelled() {
                return;
            }
            for lane in set_bits(self.alive[block]) {
                let guess = code_in(guesses, lane);
                let rows = candidates.exact(&guess.padded()[..layout.pegs]);
                // The cost of a part is its size less one.
                if u64::from(self.size_of_suspect(simd, layout.pegs, &rows)) <= cutoff.limit
                    && let Some((largest, can_win)) = self.largest_part(simd, layout, &rows, cutoff.limit)
                {
                    cutoff.offer(guess, u64::from(largest) - 1, can_win);
                }
            }
        }
    }

    #[inline(always)]
    fn size_of_suspect<S: Simd>(&self, simd: S, pegs: usize, rows: &Rows) -> u32 {
        let (mut sizes, exact) = (u64x4::splat(simd, 0), Slices::splat(self.suspect.1));
        for (chunk, members) in &self.groups[self.suspect.0].chunks {
            sizes += (members.load(simd) & !rows.sum(simd, pegs, *chunk).differ(simd, pegs, exact)).count_ones();
        }
        sizes.reduce_sum() as u32
    }

    /// The size of a guess's largest part and whether it can win, unless that size is above `most`.
    #[inline(always)]
    fn largest_part<S: Simd>(&mut self, simd: S, layout: ReplyLayout, rows: &Rows, most: u64) -> Option<(u32, bool)> {
        let (mut largest, mut can_win) = (0, false);
        for (place, group) in self.groups.iter().enumerate() {
            for (sum, &(chunk, _)) in self.sums.iter_mut().zip(&group.chunks) {
                *sum = rows.sum(simd, layout.pegs, chunk);
            }
            let (mut left, mut exact) = (group.size, 0);
            while left > 0 {
                let mut sizes = u64x4::splat(simd, 0);
                for (sum, (_, members)) in self.sums.iter().zip(&group.chunks) {
                    sizes += (members.load(simd) & !sum.differ(simd, layout.pegs, Slices::splat(exact))).count_ones();
                }
                let size = sizes.reduce_sum() as u32;
                if u64::from(size) > most {
                    self.suspect = (place, exact);
                    return None;
                }
                (largest, can_win) = (largest.max(size), can_win || exact == layout.pegs);
                (left, exact) = (left - size, exact + 1);
            }
        }
        Some((largest, can_win))
    }
}
