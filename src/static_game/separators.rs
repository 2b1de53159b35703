//! Which guesses tell two secrets apart. That is a comparison of two rows of the reply matrix, 32 guesses at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use crate::engine::Board;
use crate::engine::simd::{BYTE_RUN, LANES, ones};
use crate::game::{Code, Rules};
use crate::search::ReplyMatrix;
use crate::support::{Error, Progress, Random, Result};

/// A larger board gets a matrix of only some of its guesses.
const MOST_CELLS: usize = 1 << 26;

pub(super) const PAIRS_A_MASK: usize = 256;

/// Two secrets, by their ranks.
pub(super) type Pair = (u32, u32);

pub(super) struct Separators<'a> {
    pub rules: &'a Rules,
    pub secrets: Vec<Code>,
    /// Ascending.
    pub guesses: Vec<Code>,
    /// Whether it has every guess, and a byte of its own for every reply. Otherwise it may overlook a separator.
    pub is_complete: bool,
    pub matrix: ReplyMatrix,
    pub level: Level,
}

impl<'a> Separators<'a> {
    pub fn new(rules: &'a Rules, random: &mut Random, progress: &Progress) -> Result<Self> {
        let (board, count) = (Board::new(rules)?, rules.secret_count() as usize);
        let kept = (MOST_CELLS / count).max(2 * LANES);
        rules.require_memory((count * (kept.min(rules.guess_count() as usize) + 256)) as u64, "fixed guesses for")?;
        let (secrets, all) = (rules.secrets()?, rules.guesses()?);
        let is_complete = all.len() <= kept && ReplyMatrix::size(rules, count, all.len()).is_some();
        let guesses = if all.len() <= kept { all } else { random.sample_of(&all, kept as u32) };
        let matrix = ReplyMatrix::new(&board, &secrets, &guesses, progress).ok_or_else(Error::cancelled)?;
        Ok(Self { rules, secrets, guesses, is_complete, matrix, level: board.tuning.level })
    }

    /// For each guess, how many of the pairs it leaves confused.
    pub fn count_confused(&self, pairs: &[Pair], counts: &mut Vec<u32>) {
        counts.clear();
        counts.resize(self.guesses.len(), 0);
        dispatch!(self.level, simd => for run in pairs.chunks(BYTE_RUN) {
            for (block, counts) in counts.chunks_mut(LANES).enumerate() {
                let mut of_the_run = u8x32::splat(simd, 0);
                for &pair in run {
                    of_the_run -= self.confusing(simd, pair, block);
                }
                counts.iter_mut().zip(of_the_run.to_array()).for_each(|(count, more)| *count += u32::from(more));
            }
        });
    }

    /// For each of `guesses`, a bit for each of up to 256 pairs that it leaves confused.
    pub fn masks(&self, guesses: &[usize], pairs: &[Pair]) -> Vec<[u64; 4]> {
        // For each block of guesses, a plane for each eight pairs.
        let mut bytes = vec![[[0; LANES]; PAIRS_A_MASK / 8]; self.guesses.len().div_ceil(LANES)];
        dispatch!(self.level, simd => for (block, planes) in bytes.iter_mut().enumerate() {
            for (plane, eight) in planes.iter_mut().zip(pairs.chunks(8)) {
                let mut bits = u8x32::splat(simd, 0);
                for &pair in eight {
                    bits = bits + bits - self.confusing(simd, pair, block);
                }
                *plane = bits.to_array();
            }
        });
        let word = |guess: usize, word: usize| {
            u64::from_le_bytes(std::array::from_fn(|byte| bytes[guess / LANES][8 * word + byte][guess % LANES]))
        };
        guesses.iter().map(|&guess| std::array::from_fn(|place| word(guess, place))).collect()
    }

    /// Whether, for each pair, one of two guesses tells it apart.
    pub fn tell_apart(&self, guesses: [usize; 2], pairs: &[Pair]) -> bool {
        let separates = |guess: usize, (one, other): Pair| {
            self.matrix.reply(guess as u32, one) != self.matrix.reply(guess as u32, other)
        };
        pairs.iter().all(|&pair| separates(guesses[0], pair) | separates(guesses[1], pair))
    }

    /// 255 for each guess of the block that gives both secrets one reply.
    #[inline(always)]
    fn confusing<S: Simd>(&self, simd: S, (one, other): Pair, block: usize) -> u8x32<S> {
        ones(self.matrix.block(one, block).load(simd).simd_eq(self.matrix.block(other, block).load(simd)))
    }
}
