//! Two ways to count, in each of 32 lanes, how often each value comes up.
//!
//! [`FourCounters`] compares and subtracts, once for each value. [`NibbleTally`] halves that work for small values, by
//! counting in half a byte: one look-up turns the values 0 and 1 into `0x01` and `0x10`, and all others into 0, so one
//! addition serves two counts. The next look-up does the same for 2 and 3.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::lanes::{look_up, ones};
use crate::game::MAX_PEGS;

/// Counts, in each lane, how often four consecutive values come up. Four counters stay in registers.
pub(crate) struct FourCounters<S: Simd> {
    values: [u8x32<S>; 4],
    pub counts: [u8x32<S>; 4],
}

impl<S: Simd> FourCounters<S> {
    #[inline(always)]
    pub fn starting_at(simd: S, first: usize) -> Self {
        let first = u8x32::splat(simd, first as u8);
        Self { values: [first, first + 1, first + 2, first + 3], counts: [u8x32::splat(simd, 0); 4] }
    }

    #[inline(always)]
    pub fn add(&mut self, vector: u8x32<S>) {
        for (count, value) in self.counts.iter_mut().zip(self.values) {
            *count -= ones(vector.simd_eq(value));
        }
    }
}

/// The most that half a byte can count.
pub(crate) const NIBBLE_RUN: usize = 15;

/// For each pair of values, the table that tallies them.
pub(crate) static TALLY_TABLES: [[u8; 16]; MAX_PEGS / 2] = {
    let (mut tables, mut count) = ([[0; 16]; MAX_PEGS / 2], 0);
    while count < MAX_PEGS {
        tables[count / 2][count] = 1 << (4 * (count % 2));
        count += 1;
    }
    tables
};

/// Counts, in each lane, how often the values below `2 * N` come up.
pub(crate) struct NibbleTally<S: Simd, const N: usize> {
    nibbles: [u8x32<S>; N],
    pub totals: [[u8x32<S>; 2]; N],
}

impl<S: Simd, const N: usize> NibbleTally<S, N> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = u8x32::splat(simd, 0);
        Self { nibbles: [zero; N], totals: [[zero; 2]; N] }
    }

    /// Takes values below 16, at most [`NIBBLE_RUN`] times before [`carry`](Self::carry).
    #[inline(always)]
    pub fn add(&mut self, simd: S, values: u8x32<S>) {
        for (nibbles, table) in self.nibbles.iter_mut().zip(&TALLY_TABLES) {
            *nibbles += look_up(simd, table, values);
        }
    }

    /// Empties the halves of bytes into the totals.
    #[inline(always)]
    pub fn carry(&mut self, simd: S) {
        for ([even, odd], nibbles) in self.totals.iter_mut().zip(&mut self.nibbles) {
            (*even, *odd) = (*even + (*nibbles & 0x0f), *odd + (*nibbles >> 4));
            *nibbles = u8x32::splat(simd, 0);
        }
    }
}
