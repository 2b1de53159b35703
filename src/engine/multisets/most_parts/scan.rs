//! Finds the guesses that make the most parts of a set, while scoring few of them.
//!
//! The group with `t` matches makes at most `t + 1` parts, and no more than it has members. Few multisets have enough
//! members in the groups with many matches, so the multisets are taken by that bound, highest first, until no other can
//! beat the best guess. That is seldom more than a few.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16, u8x32, u8x64};

use super::tables::{MOST_PEGS, MostParts, Secret};
use crate::engine::layout::Block;
use crate::engine::multisets::exact_counts::exact_count;
use crate::engine::simd::{
    BYTE_RUN, DOUBLE_LANES, DoublePlane, NIBBLE_RUN, TALLY_TABLES, bits, filled_lanes, look_up, set_bits,
};
use crate::game::{Code, ReplyIds};

/// The bytes that hold a bit for each reply to the most pegs.
const MOST_BYTES: usize = 5;

/// For each number of matches and each byte, a table from the exact count to the reply's bit, if that byte has it.
static REPLY_BITS: [[[u8; 16]; MOST_BYTES]; MOST_PEGS + 1] = {
    let (mut tables, mut index) = ([[[0; 16]; MOST_BYTES]; MOST_PEGS + 1], 0);
    while index < (MOST_PEGS + 1).pow(2) {
        let (matches, exact) = (index / (MOST_PEGS + 1), index % (MOST_PEGS + 1));
        if exact <= matches {
            let number = ReplyIds::first_with_matches(matches) as usize + exact;
            tables[matches][number / 8][exact] = 1 << (number % 8);
        }
        index += 1;
    }
    tables
};

/// The set that is being asked about. One is reused from set to set.
#[derive(Default)]
pub(super) struct LoadedSet {
    members: Vec<Secret>,
    /// How many parts a winning one counts for.
    for_a_win: u8,
    /// For each multiset, the most parts that its groups allow.
    bounds: Vec<DoublePlane>,
}

impl MostParts<'_> {
    /// The most parts that a guess makes of up to 255 secrets, by their indices. A winning part counts `for_a_win`,
    /// which is at most 2.
    pub fn of(&self, set: &[u32], for_a_win: u8) -> u8 {
        let loaded = &mut LoadedSet::default();
        self.load(set.iter().copied(), for_a_win, loaded);
        self.improve(loaded, 1, 0..u8::MAX)
    }

    /// All the guesses that make just so many `parts`, in no order.
    pub fn guesses_making(&self, set: &[u32], for_a_win: u8, parts: u8) -> Vec<Code> {
        let loaded = &mut LoadedSet::default();
        self.load(set.iter().copied(), for_a_win, loaded);
        dispatch!(self.level, simd => match self.pegs {
            4 => self.list::<_, 2, 2>(simd, 4, loaded, parts),
            5 => self.list::<_, 3, 3>(simd, 5, loaded, parts),
            pegs => self.list::<_, 4, MOST_BYTES>(simd, pegs.min(MOST_PEGS), loaded, parts),
        })
    }

    #[inline]
    pub(super) fn load(&self, set: impl ExactSizeIterator<Item = u32>, for_a_win: u8, loaded: &mut LoadedSet) {
        debug_assert!(set.len() <= BYTE_RUN && for_a_win <= 2);
        loaded.for_a_win = for_a_win;
        loaded.members.clear();
        loaded.members.extend(set.map(|index| self.secrets[index as usize]));
    }

    /// The most parts that a guess makes, or `most` if that is more. Only multisets with a `wanted` bound are tried.
    pub(super) fn improve(&self, set: &mut LoadedSet, most: u8, wanted: Range<u8>) -> u8 {
        set.bounds.resize(set.bounds.len().max(self.blocks()), DoublePlane::default());
        dispatch!(self.level, simd => match self.pegs {
            4 => self.find::<_, 2, 2>(simd, 4, set, most, wanted),
            5 => self.find::<_, 3, 3>(simd, 5, set, most, wanted),
            pegs => self.find::<_, 4, MOST_BYTES>(simd, pegs.min(MOST_PEGS), set, most, wanted),
        })
    }

    /// `PAIRS` is at least half the number of pegs, and `BYTES` have a bit for each reply.
    #[inline(always)]
    fn find<S: Simd, const PAIRS: usize, const BYTES: usize>(
        &self,
        simd: S,
        pegs: usize,
        set: &mut LoadedSet,
        mut most: u8,
        wanted: Range<u8>,
    ) -> u8 {
        let mut highest_bound = u8x64::splat(simd, 0);
        for (block, bounds) in set.bounds[..self.blocks()].iter_mut().enumerate() {
            let bound = self.bound::<S, PAIRS>(simd, pegs, &set.members, block, set.for_a_win);
            bound.store_array(&mut bounds.0);
            highest_bound = highest_bound.max(bound);
        }
        let absent = !set.members.iter().fold(0, |colors, member| colors | member.colors);
        let spare = if self.may_repeat { absent & absent.wrapping_sub(1) } else { 0 };
        let mut bound = highest_bound.reduce_max().min(wanted.end - 1);
        while bound > most && bound >= wanted.start {
            for (block, bounds) in set.bounds[..self.blocks()].iter().enumerate() {
                let lanes = set_bits(bounds.load(simd).simd_eq(bound).to_bitmask());
                for multiset in lanes.map(|lane| block * DOUBLE_LANES + lane) {
                    if self.multisets[multiset].colors & spare == 0 {
                        for block in 0..self.multisets[multiset].guesses.blocks() {
                            most = most.max(self.scan::<S, BYTES>(simd, pegs, set, multiset, block).reduce_max());
                        }
                    }
                    if most >= bound {
                        return most;
                    }
                }
            }
            bound -= 1;
        }
        most
    }

    #[inline(always)]
    fn list<S: Simd, const PAIRS: usize, const BYTES: usize>(
        &self,
        simd: S,
        pegs: usize,
        set: &LoadedSet,
        parts: u8,
    ) -> Vec<Code> {
        let mut found = Vec::new();
        for block in 0..self.blocks() {
            let bounds = self.bound::<S, PAIRS>(simd, pegs, &set.members, block, set.for_a_win);
            let multisets = set_bits(bounds.simd_ge(parts).to_bitmask()).map(|lane| block * DOUBLE_LANES + lane);
            for multiset in multisets.filter(|&multiset| multiset < self.multisets.len()) {
                let guesses = self.multisets[multiset].guesses;
                for block in 0..guesses.blocks() {
                    let lanes = bits(self.scan::<S, BYTES>(simd, pegs, set, multiset, block).simd_eq(parts));
                    let lanes = set_bits(lanes & filled_lanes(guesses.count, block));
                    found.extend(lanes.map(|lane| guesses.guess(pegs, block, lane)));
                }
            }
        }
        found
    }

    /// For 64 multisets, the most parts that their groups allow. The groups are counted in half a byte each, as
    /// `simd/counters.rs` explains.
    #[inline(always)]
    fn bound<S: Simd, const PAIRS: usize>(
        &self,
        simd: S,
        pegs: usize,
        members: &[Secret],
        block: usize,
        for_a_win: u8,
    ) -> u8x64<S> {
        let (zero, matches) = (u8x64::splat(simd, 0), &self.matches[block..]);
        let mut sizes = [[zero; 2]; PAIRS];
        for run in members.chunks(NIBBLE_RUN) {
            let mut nibbles = [zero; PAIRS];
            for member in run {
                let matches = matches[member.row as usize].load(simd);
                for (nibbles, table) in nibbles.iter_mut().zip(&TALLY_TABLES) {
                    *nibbles += u8x64::block_splat(u8x16::from_slice(simd, table)).swizzle_dyn_within_blocks(matches);
                }
            }
            for ([even, odd], nibbles) in sizes.iter_mut().zip(nibbles) {
                (*even, *odd) = (*even + (nibbles & 0x0f), *odd + (nibbles >> 4));
            }
        }
        // The last group is what the others leave, and one of its parts may be the winning one.
        let (mut last, mut bound) = (u8x64::splat(simd, members.len() as u8), zero);
        for (&size, most) in sizes.as_flattened()[..pegs].iter().zip(self.most_parts) {
            (last, bound) = (last - size, bound + size.min(most));
        }
        let others = self.most_parts[pegs] - 1;
        bound + if for_a_win == 0 { last.min(others) } else { last.min(others + 1) + last.min(for_a_win - 1) }
    }

    /// The parts that each guess in one block of a multiset makes. A guess collects a bit for each reply that it gets.
    ///
    /// The bits stay in registers. A byte in memory for each group would stall, since its address comes from a slow load.
    #[inline(always)]
    fn scan<S: Simd, const BYTES: usize>(
        &self,
        simd: S,
        pegs: usize,
        LoadedSet { members, for_a_win, .. }: &LoadedSet,
        multiset: usize,
        block: usize,
    ) -> u8x32<S> {
        let all_matches = &self.matches[multiset / DOUBLE_LANES..];
        let win = ReplyIds::first_with_matches(pegs) as usize + pegs;
        let (mut room, mut seen) = (Block::default(), [u8x32::splat(simd, 0); BYTES]);
        let guesses = self.multisets[multiset].guesses.colors(simd, pegs, block, &mut room);
        for member in members {
            let exact = exact_count(simd, guesses, &member.words);
            let matches = all_matches[member.row as usize].0[multiset % DOUBLE_LANES];
            for (seen, table) in seen.iter_mut().zip(&REPLY_BITS[usize::from(matches) % (MOST_PEGS + 1)]) {
                *seen |= look_up(simd, table, exact);
            }
        }
        // With any number of pegs, the winning reply's bit is worth at least 2.
        let wins = seen[win / 8] & (1 << (win % 8));
        let mut parts = wins.min(*for_a_win) - wins.min(1);
        for seen in seen {
            parts += seen.count_ones();
        }
        parts
    }
}
