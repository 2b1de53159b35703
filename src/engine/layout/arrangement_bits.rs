//! The guesses of a multiset as rows of bits, 256 guesses to a *batch*.
//!
//! Multisets of one *shape* share their rows. 1123 and 3356 both have two of their lowest color and one each of two more,
//! and so the same arrangements in the same order.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::arrangements::Arrangements;
use crate::engine::simd::{BYTE_VALUES, Bits, LANES, LOOKED_UP, Slices, WIDTH, set_bits};
use crate::game::{Code, MAX_PEGS};

pub(crate) const BLOCKS_A_BATCH: usize = WIDTH / LANES;

pub(crate) type RowNumbers = [u8; MAX_PEGS];

pub(crate) struct ArrangementBits {
    /// For each batch, each of the multiset's colors and each peg: the guesses that have the color there. A batch starts
    /// with empty rows, for the colors that the multiset lacks.
    rows: Vec<Bits>,
    rows_a_batch: usize,
    /// For each batch, the places that hold a guess.
    filled: Vec<Bits>,
}

/// For each color of the board, where its rows start in the shape of one multiset.
#[derive(Default)]
pub(crate) struct RowStarts([u8; LOOKED_UP]);

/// 256 guesses of a multiset.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    /// Its own rows and then others, so that no byte is out of bounds.
    rows: &'a [Bits; BYTE_VALUES],
    starts: &'a RowStarts,
    pub filled: &'a Bits,
}

impl RowStarts {
    pub fn new(pegs: usize, colors: u64) -> Self {
        let mut starts = [0; LOOKED_UP];
        (1..).zip(set_bits(colors)).for_each(|(rank, color)| starts[color % LOOKED_UP] = (rank * pegs) as u8);
        Self(starts)
    }
}

impl ArrangementBits {
    pub fn new(pegs: usize, guesses: Arrangements) -> Self {
        let (colors, count) = (guesses.lowest.color_set(), guesses.count);
        let (RowStarts(starts), rows_a_batch) =
            (RowStarts::new(pegs, colors), pegs * (colors.count_ones() as usize + 1));
        let mut filled = vec![Bits::default(); count.div_ceil(WIDTH)];
        let mut rows = vec![Bits::default(); (filled.len() - 1) * rows_a_batch + BYTE_VALUES];
        for guess in 0..count {
            filled[guess / WIDTH].set(guess);
            for (peg, &color) in guesses.guess(pegs, guess / LANES, guess).pegs().iter().enumerate() {
                let start = starts[usize::from(color)];
                rows[guess / WIDTH * rows_a_batch + usize::from(start) + peg].set(guess);
            }
        }
        Self { rows, rows_a_batch, filled }
    }

    #[inline(always)]
    pub fn batch<'a>(&'a self, number: usize, starts: &'a RowStarts) -> Batch<'a> {
        let rows = self.rows[number * self.rows_a_batch..].first_chunk().expect("the rows are padded");
        Batch { rows, starts, filled: &self.filled[number] }
    }
}

impl Batch<'_> {
    /// For each peg of a candidate, the row of the guesses that have its color there.
    #[inline(always)]
    pub fn rows_of<S: Simd>(self, simd: S, candidate: &Code) -> RowNumbers {
        let colors = u8x16::load_array_ref(simd, candidate.padded());
        let starts = u8x16::load_array_ref(simd, &self.starts.0).swizzle_dyn_within_blocks(colors);
        (starts + u8x16::from_fn(simd, |peg| peg as u8)).to_array()
    }

    /// The exact count of the candidate that has these rows with each guess.
    #[inline(always)]
    pub fn exact_counts<S: Simd>(self, simd: S, pegs: usize, rows: &RowNumbers) -> Slices {
        Slices::sum(
            simd,
            pegs,
            #[inline(always)]
            |peg| self.rows[usize::from(rows[peg])].load(simd),
        )
    }
}
