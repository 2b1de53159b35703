//! The candidates as one family sees them, and the kernel that counts exact pegs.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::families::Family;
use super::lanes::{FourCounters, LANES, Plane, bits, ones, set_bits, splat_word};
use super::query::Context;
use crate::game::MAX_PEGS;

/// A row for each exact count, with the number of candidates that have it in each lane.
pub(super) type ExactCounts = [Plane; MAX_PEGS + 1];

/// The candidates that have the same number of matches with a family.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    pub matches: usize,
    pub size: usize,
    /// The number of exact counts that they can have.
    pub values: usize,
    /// For a cost that is a sum, the least that this group adds.
    pub bound: u64,
    start: usize,
}

/// Groups are listed only when a scan gets to them: most guesses lose on the first.
#[derive(Default)]
pub(super) struct Groups {
    /// Each candidate's matches with the family.
    matches: Vec<Plane>,
    /// For each number of matches, the size of its group.
    pub sizes: [u32; MAX_PEGS + 1],
    /// The numbers of matches whose groups are not empty, and not yet listed.
    unlisted: u32,
    pub count: usize,
    listed: Vec<Group>,
    /// For each member of each listed group, where its peg words start.
    members: Vec<u32>,
}

impl Groups {
    #[inline(always)]
    pub fn arrange<S: Simd>(&mut self, simd: S, context: &Context, family: &Family) {
        let columns = context.columns;
        self.matches.resize(columns.chunks(), Plane::default());
        for (chunk, plane) in self.matches.iter_mut().enumerate() {
            // Lanes without a candidate get a number of matches that no group has.
            let spare = u8x32::from_fn(simd, |lane| lane as u8).simd_ge(columns.filled(chunk) as u8);
            plane.store(columns.matches(simd, chunk, family.lowest.pegs(), &family.first_counts) | ones(spare));
        }
        self.unlisted = 0;
        for (matches, size) in self.sizes[..=context.most_matches()].iter_mut().enumerate() {
            *size = 0;
            for plane in &self.matches {
                *size += bits(plane.load(simd).simd_eq(matches as u8)).count_ones();
            }
            self.unlisted |= u32::from(*size > 0) << matches;
        }
        self.count = self.unlisted.count_ones() as usize;
        self.listed.clear();
        self.members.clear();
    }

    /// The group at `index`, those with the fullest parts first.
    #[inline(always)]
    pub fn get<S: Simd>(&mut self, simd: S, context: &Context, index: usize) -> Group {
        if index == self.listed.len() {
            let fullest = self.fullest_unlisted(context);
            self.unlisted &= !(1 << fullest);
            let (size, values) = (self.sizes[fullest], context.exact_values(fullest));
            let bound = context.convex.filter(|convex| convex.is_sum).map_or(0, |convex| convex.bound(size, values));
            self.listed.push(Group { matches: fullest, size: size as usize, values, bound, start: self.members.len() });
            for (chunk, plane) in self.matches.iter().enumerate() {
                for lane in set_bits(bits(plane.load(simd).simd_eq(fullest as u8))) {
                    self.members.push(((chunk * LANES + lane) * context.rules.pegs()) as u32);
                }
            }
        }
        self.listed[index]
    }

    #[inline(always)]
    fn fullest_unlisted(&self, context: &Context) -> usize {
        // Exact counts bunch together, so more values thin a group out by less than their number.
        const LARGEST_SHARE: [u64; 6] = [100, 72, 55, 45, 39, 35];
        let key = |matches: usize| {
            let size = u64::from(self.sizes[matches] * (self.unlisted >> matches & 1));
            (size * LARGEST_SHARE[matches.min(5)]) << 8 | matches as u64
        };
        ((0..context.most_matches() + 1).map(key).max().unwrap_or(0) & 0xff) as usize
    }

    #[inline(always)]
    pub fn members(&self, group: Group) -> &[u32] {
        &self.members[group.start..][..group.size]
    }
}

/// For 32 guesses, counts how many of up to 255 `members` have each exact count below `values`.
#[inline(always)]
pub(super) fn count_exact<S: Simd>(
    simd: S,
    guesses: &[Plane],
    peg_words: &[u32],
    members: &[u32],
    values: usize,
    counts: &mut ExactCounts,
) {
    let mut left = u8x32::splat(simd, members.len() as u8);
    counts[0].store(left);
    for first in (0..values - 1).step_by(4) {
        let mut counters = FourCounters::starting_at(simd, first);
        // With a constant length, the loop over pegs unrolls and the guesses stay in registers.
        match guesses.len() {
            4 => count_members(simd, &guesses[..4], peg_words, members, &mut counters),
            5 => count_members(simd, &guesses[..5], peg_words, members, &mut counters),
            6 => count_members(simd, &guesses[..6], peg_words, members, &mut counters),
            7 => count_members(simd, &guesses[..7], peg_words, members, &mut counters),
            8 => count_members(simd, &guesses[..8], peg_words, members, &mut counters),
            _ => count_members(simd, guesses, peg_words, members, &mut counters),
        }
        left = counters.store(left, &mut counts[first..]);
    }
}

#[inline(always)]
fn count_members<S: Simd>(
    simd: S,
    guesses: &[Plane],
    peg_words: &[u32],
    members: &[u32],
    counters: &mut FourCounters<S>,
) {
    for &start in members {
        let mut exact = u8x32::splat(simd, 0);
        for (plane, &word) in guesses.iter().zip(&peg_words[start as usize..start as usize + guesses.len()]) {
            exact -= ones(plane.load(simd).simd_eq(splat_word(simd, word)));
        }
        counters.add(exact);
    }
}
