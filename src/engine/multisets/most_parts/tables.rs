//! The matches of each secret with each multiset of the guesses, laid out for vectors of 64 multisets.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use rustc_hash::FxHashMap;

use crate::engine::layout::{Arrangements, GuessMultiset};
use crate::engine::position::Board;
use crate::engine::simd::{DOUBLE_LANES, DoublePlane, set_bits, word_of};
use crate::engine::tuning::FastPath;
use crate::game::{Code, Repeats};

/// With more pegs, a bit for each reply would take too many registers.
pub(super) const MOST_PEGS: usize = 7;
/// The table of matches grows with the square of this.
const MOST_MULTISETS: usize = 2048;

pub(crate) struct MostParts<'a> {
    pub(super) pegs: usize,
    pub(super) level: Level,
    /// Whether one color that no candidate has can stand in for all such colors.
    pub(super) may_repeat: bool,
    /// For each number of matches, the most parts of its group.
    pub(super) most_parts: [u8; MOST_PEGS + 1],
    pub(super) secrets: Vec<Secret>,
    pub(super) multisets: Vec<Multiset<'a>>,
    /// A row for each multiset of the secrets, with its matches with each multiset of the guesses.
    pub(super) matches: Vec<DoublePlane>,
}

#[derive(Clone, Copy)]
pub(super) struct Secret {
    /// Each peg as four equal bytes.
    pub words: [u32; MOST_PEGS],
    /// Where the row of its multiset starts.
    pub row: u32,
    pub colors: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Multiset<'a> {
    pub guesses: Arrangements<'a>,
    pub colors: u64,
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
        let multiset =
            |own: &'a GuessMultiset| Multiset { guesses: multisets.guesses_of(own), colors: own.lowest.color_set() };
        Some(Self {
            pegs: rules.pegs(),
            level,
            may_repeat: rules.repeats() != Repeats::No,
            most_parts: std::array::from_fn(|matches| parts_with(matches) as u8),
            secrets,
            multisets: multisets.list.iter().map(multiset).collect(),
            matches,
        })
    }

    /// The planes in a row of matches.
    #[inline]
    pub(super) fn blocks(&self) -> usize {
        self.multisets.len().div_ceil(DOUBLE_LANES)
    }

    /// The tables of one set, with only those multisets in which every peg matches some member. The members are then
    /// known by their places in the set.
    pub(super) fn of_full_matches(&self, set: &[u32]) -> Self {
        // Step 1. Find the distinct rows of the members, and number them.
        let mut secrets = Vec::from_iter(set.iter().map(|&index| self.secrets[index as usize]));
        let (mut rows, mut numbers) = (Vec::new(), vec![u32::MAX; self.matches.len() / self.blocks()]);
        for secret in &mut secrets {
            let number = &mut numbers[secret.row as usize / self.blocks()];
            if *number == u32::MAX {
                *number = rows.len() as u32;
                rows.push(&self.matches[secret.row as usize..]);
            }
            secret.row = *number;
        }

        // Step 2. Find the multisets to keep.
        let mut kept = Vec::new();
        dispatch!(self.level, simd => for block in 0..self.blocks() {
            let mut most = u8x64::splat(simd, 0);
            for row in &rows {
                most = most.max(row[block].load(simd));
            }
            kept.extend(set_bits(most.simd_eq(self.pegs as u8).to_bitmask()).map(|lane| block * DOUBLE_LANES + lane));
        });

        // Step 3. Copy their matches.
        let blocks = kept.len().div_ceil(DOUBLE_LANES);
        secrets.iter_mut().for_each(|secret| secret.row *= blocks as u32);
        let mut matches = vec![DoublePlane::default(); rows.len() * blocks];
        for (planes, row) in matches.chunks_mut(blocks).zip(rows) {
            for (plane, kept) in planes.iter_mut().zip(kept.chunks(DOUBLE_LANES)) {
                for (byte, &multiset) in plane.0.iter_mut().zip(kept) {
                    *byte = row[multiset / DOUBLE_LANES].0[multiset % DOUBLE_LANES];
                }
            }
        }
        Self { secrets, multisets: kept.iter().map(|&multiset| self.multisets[multiset]).collect(), matches, ..*self }
    }
}
