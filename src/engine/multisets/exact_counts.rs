//! The kernel of the byte scan: how many members of a group have each exact count, for 32 guesses at once.
//!
//! A member's exact count takes one comparison and one subtraction a peg, and is then tallied in half a byte.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::engine::simd::{BYTE_RUN, NIBBLE_RUN, NibbleTally, Plane, ones, splat_word};
use crate::game::MAX_PEGS;

/// A row for each exact count, with the number of candidates that have it in each lane.
pub(crate) type ExactCounts = [Plane; MAX_PEGS + 1];

/// The exact count of a candidate, whose pegs are these words, with each of 32 guesses.
#[inline(always)]
pub(crate) fn exact_count<S: Simd>(simd: S, guesses: &[Plane], words: &[u32]) -> u8x32<S> {
    let mut exact = u8x32::splat(simd, 0);
    for (plane, &word) in guesses.iter().zip(words) {
        exact -= ones(plane.load(simd).simd_eq(splat_word(simd, word)));
    }
    exact
}

/// Some candidates, by where their pegs start among the `peg_words`.
#[derive(Clone, Copy)]
pub(crate) struct Members<'a> {
    pub starts: &'a [u32],
    pub peg_words: &'a [u32],
}

impl Members<'_> {
    /// Fills the first `values` rows, or five if that is more. There are at most 255 members.
    #[inline(always)]
    pub fn count<S: Simd>(self, simd: S, guesses: &[Plane], values: usize, counts: &mut ExactCounts) {
        debug_assert!(self.starts.len() <= BYTE_RUN && values <= MAX_PEGS + 1);
        // The highest count is what the others leave.
        match values.min(guesses.len() + 1) {
            ..=5 => self.count_pairs::<S, 2>(simd, guesses, counts),
            6..=9 => self.count_pairs::<S, 4>(simd, guesses, counts),
            _ => self.count_pairs::<S, 8>(simd, guesses, counts),
        }
    }

    #[inline(always)]
    fn count_pairs<S: Simd, const N: usize>(self, simd: S, guesses: &[Plane], counts: &mut ExactCounts) {
        let (mut tally, mut full) = (NibbleTally::<S, N>::new(simd), u8x32::splat(simd, 0));
        for run in self.starts.chunks(NIBBLE_RUN) {
            for &start in run {
                let mut exact =
                    exact_count(simd, guesses, &self.peg_words[start as usize..start as usize + guesses.len()]);
                if guesses.len() == MAX_PEGS {
                    // No table reaches 16, so it is tallied as 0 and taken back.
                    full -= ones(exact.simd_eq(MAX_PEGS as u8));
                    exact &= 0x0f;
                }
                tally.add(simd, exact);
            }
            tally.carry(simd);
        }
        tally.totals[0][0] -= full;
        let mut left = u8x32::splat(simd, self.starts.len() as u8);
        for (row, &total) in counts.iter_mut().zip(tally.totals.as_flattened()) {
            row.store(total);
            left -= total;
        }
        counts[2 * N].store(left);
    }
}
