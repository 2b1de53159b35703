//! The most parts that any guess makes of a few candidates, which a search asks for millions of sets.
//!
//! The group with `t` matches makes at most `t + 1` parts, and no more than it has members. Few multisets have enough
//! members in the groups with many matches, so the multisets are taken by that bound, highest first, until no other can
//! beat the best guess. That is seldom more than a few.
//!
//! The general scans can answer this too. This one is quicker because it is set up once for a whole search.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u8x64};
use rustc_hash::FxHashMap;

use super::exact_counts::exact_count;
use crate::engine::layout::{Arrangements, Block, GuessMultisets};
use crate::engine::position::Board;
use crate::engine::simd::{
    BYTE_RUN, DOUBLE_LANES, DoublePlane, NIBBLE_RUN, TALLY_TABLES, bits, filled_lanes, look_up, set_bits, word_of,
};
use crate::engine::tuning::FastPath;
use crate::game::{Code, Repeats};

/// With more pegs, a bit for each reply would take too many registers.
const MOST_PEGS: usize = 7;
/// The table of matches grows with the square of this.
const MOST_MULTISETS: usize = 2048;
/// The bytes that hold a bit for each reply to the most pegs.
const MOST_BYTES: usize = 5;

/// Replies are numbered by their matches, and then by their exact counts: 0,0 comes first, then 0,1 and 1,0.
const fn number_of_reply(matches: usize, exact: usize) -> usize {
    matches * (matches + 1) / 2 + exact
}

/// For each number of matches and each byte, a table from the exact count to the reply's bit, if that byte has it.
static REPLY_BITS: [[[u8; 16]; MOST_BYTES]; MOST_PEGS + 1] = {
    let (mut tables, mut index) = ([[[0; 16]; MOST_BYTES]; MOST_PEGS + 1], 0);
    while index < (MOST_PEGS + 1).pow(2) {
        let (matches, exact) = (index / (MOST_PEGS + 1), index % (MOST_PEGS + 1));
        if exact <= matches {
            let number = number_of_reply(matches, exact);
            tables[matches][number / 8][exact] = 1 << (number % 8);
        }
        index += 1;
    }
    tables
};

pub(crate) struct MostParts<'a> {
    multisets: &'a GuessMultisets,
    pegs: usize,
    level: Level,
    /// Whether one color that no candidate has can stand in for all such colors.
    may_repeat: bool,
    /// For each number of matches, the most parts of its group.
    most_parts: [u8; MOST_PEGS + 1],
    secrets: Vec<Secret>,
    /// A row for each multiset of the secrets, with its matches with each multiset of the guesses.
    matches: Vec<DoublePlane>,
    colors_of_multisets: Vec<u64>,
}

/// Memory that is reused from set to set.
#[derive(Default)]
pub(crate) struct MostPartsScratch {
    members: Vec<Secret>,
    /// How many parts a winning one counts for.
    for_a_win: u8,
    /// For each multiset, the most parts that its groups allow.
    bounds: Vec<DoublePlane>,
}

#[derive(Clone, Copy, Default)]
struct Secret {
    /// Each peg as four equal bytes.
    words: [u32; MOST_PEGS],
    /// Where the row of its multiset starts.
    row: u32,
    colors: u64,
}

impl<'a> MostParts<'a> {
    pub fn suits(board: &Board) -> bool {
        let rules = board.rules();
        let has_multisets = rules.feedback().has_two_counts() && rules.pegs() <= MOST_PEGS && rules.words().is_none();
        board.tuning.uses(FastPath::MostParts) && has_multisets && board.multisets().list.len() <= MOST_MULTISETS
    }

    /// Prepares for sets of these secrets, if the board suits it.
    pub fn new(board: &'a Board, secrets: &[Code]) -> Option<Self> {
        Self::suits(board).then_some(())?;
        let (rules, level, multisets) = (board.rules(), board.tuning.level, board.multisets());
        let lowest = Vec::from_iter(multisets.list.iter().map(|multiset| multiset.lowest));
        let (mut matches, mut rows) = (Vec::new(), FxHashMap::default());
        let mut secret = |code: &Code| {
            let row = *rows.entry(code.multiset_key()).or_insert_with(|| {
                let row = matches.len();
                matches.resize(row + lowest.len().div_ceil(DOUBLE_LANES), DoublePlane::default());
                for (byte, &guess) in matches[row..].iter_mut().flat_map(|plane| &mut plane.0).zip(&lowest) {
                    let reply = rules.score(guess, *code);
                    *byte = (reply.exact() + reply.misplaced()) as u8;
                }
                row as u32
            });
            Secret { words: std::array::from_fn(|peg| word_of(code.padded()[peg])), row, colors: code.color_set() }
        };
        let secrets = secrets.iter().map(&mut secret).collect();
        let parts_with = |matches: usize| {
            (0..=matches)
                .filter(|&exact| matches <= rules.pegs() && rules.reply_ids().may_occur((exact, matches - exact)))
                .count()
        };
        Some(Self {
            multisets,
            pegs: rules.pegs(),
            level,
            may_repeat: rules.repeats() != Repeats::No,
            most_parts: std::array::from_fn(|matches| parts_with(matches) as u8),
            secrets,
            matches,
            colors_of_multisets: lowest.iter().map(Code::color_set).collect(),
        })
    }

    /// The most parts that a guess makes of up to 255 secrets, by their indices. A winning part counts `for_a_win`,
    /// which is at most 2.
    pub fn of(&self, set: &[u32], for_a_win: u8) -> u8 {
        self.at_most(set, for_a_win, 0, &mut MostPartsScratch::default())
    }

    /// The most parts, or an upper bound on them that is no more than `enough`. Such a bound is found sooner.
    pub fn at_most(&self, set: &[u32], for_a_win: u8, enough: u8, scratch: &mut MostPartsScratch) -> u8 {
        self.load(set, for_a_win, scratch);
        dispatch!(self.level, simd => match self.pegs {
            4 => self.find::<_, 2, 2>(simd, 4, scratch, enough),
            5 => self.find::<_, 3, 3>(simd, 5, scratch, enough),
            pegs => self.find::<_, 4, MOST_BYTES>(simd, pegs.min(MOST_PEGS), scratch, enough),
        })
    }

    /// All the guesses that make just so many `parts`, in no order.
    pub fn guesses_making(&self, set: &[u32], for_a_win: u8, parts: u8) -> Vec<Code> {
        let scratch = &mut MostPartsScratch::default();
        self.load(set, for_a_win, scratch);
        dispatch!(self.level, simd => match self.pegs {
            4 => self.list::<_, 2, 2>(simd, 4, scratch, parts),
            5 => self.list::<_, 3, 3>(simd, 5, scratch, parts),
            pegs => self.list::<_, 4, MOST_BYTES>(simd, pegs.min(MOST_PEGS), scratch, parts),
        })
    }

    #[inline]
    fn load(&self, set: &[u32], for_a_win: u8, scratch: &mut MostPartsScratch) {
        debug_assert!(set.len() <= BYTE_RUN && for_a_win <= 2);
        scratch.for_a_win = for_a_win;
        scratch.members.clear();
        scratch.members.extend(set.iter().map(|&index| self.secrets[index as usize]));
        scratch.bounds.resize(self.multisets.list.len().div_ceil(DOUBLE_LANES), DoublePlane::default());
    }

    /// `PAIRS` is at least half the number of pegs, and `BYTES` have a bit for each reply.
    #[inline(always)]
    fn find<S: Simd, const PAIRS: usize, const BYTES: usize>(
        &self,
        simd: S,
        pegs: usize,
        scratch: &mut MostPartsScratch,
        enough: u8,
    ) -> u8 {
        let MostPartsScratch { members, bounds, for_a_win } = scratch;
        let mut highest_bound = u8x64::splat(simd, 0);
        for (block, bounds) in bounds.iter_mut().enumerate() {
            let bound = self.bound::<S, PAIRS>(simd, pegs, members, block, *for_a_win);
            bound.store_array(&mut bounds.0);
            highest_bound = highest_bound.max(bound);
        }
        let absent = !members.iter().fold(0, |colors, member| colors | member.colors);
        let spare = if self.may_repeat { absent & absent.wrapping_sub(1) } else { 0 };
        let (mut most, mut bound) = (1, highest_bound.reduce_max());
        while bound > most.max(enough) {
            for (block, bounds) in scratch.bounds.iter().enumerate() {
                let lanes = set_bits(bounds.load(simd).simd_eq(bound).to_bitmask());
                for multiset in lanes.map(|lane| block * DOUBLE_LANES + lane) {
                    if self.colors_of_multisets[multiset] & spare == 0 {
                        for block in 0..self.guesses_of(multiset).blocks() {
                            most = most.max(self.scan::<S, BYTES>(simd, pegs, scratch, multiset, block).reduce_max());
                        }
                    }
                    if most >= bound {
                        return most;
                    }
                }
            }
            bound -= 1;
        }
        most.max(bound)
    }

    #[inline(always)]
    fn list<S: Simd, const PAIRS: usize, const BYTES: usize>(
        &self,
        simd: S,
        pegs: usize,
        scratch: &MostPartsScratch,
        parts: u8,
    ) -> Vec<Code> {
        let (mut found, count) = (Vec::new(), self.multisets.list.len());
        for block in 0..count.div_ceil(DOUBLE_LANES) {
            let bounds = self.bound::<S, PAIRS>(simd, pegs, &scratch.members, block, scratch.for_a_win);
            let multisets = set_bits(bounds.simd_ge(parts).to_bitmask()).map(|lane| block * DOUBLE_LANES + lane);
            for multiset in multisets.filter(|&multiset| multiset < count) {
                let guesses = self.guesses_of(multiset);
                for block in 0..guesses.blocks() {
                    let lanes = bits(self.scan::<S, BYTES>(simd, pegs, scratch, multiset, block).simd_eq(parts));
                    let lanes = set_bits(lanes & filled_lanes(guesses.count, block));
                    found.extend(lanes.map(|lane| guesses.guess(pegs, block, lane)));
                }
            }
        }
        found
    }

    #[inline(always)]
    fn guesses_of(&self, multiset: usize) -> Arrangements<'a> {
        self.multisets.guesses_of(&self.multisets.list[multiset])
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
        MostPartsScratch { members, for_a_win, .. }: &MostPartsScratch,
        multiset: usize,
        block: usize,
    ) -> u8x32<S> {
        let (all_matches, win) = (&self.matches[multiset / DOUBLE_LANES..], number_of_reply(pegs, pegs));
        let (mut room, mut seen) = (Block::default(), [u8x32::splat(simd, 0); BYTES]);
        let guesses = self.guesses_of(multiset).colors(simd, pegs, block, &mut room);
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
