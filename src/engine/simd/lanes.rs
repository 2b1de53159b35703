//! Vectors of 32 bytes. A *lane* is one byte of a vector, and a *plane* is 32 such bytes in memory.
//!
//! Functions that take a [`Simd`] token are `#[inline(always)]`: that is how they come to be compiled for the
//! instruction set chosen at run time.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x16, u8x32, u8x64, u32x8};

pub(crate) const LANES: usize = 32;
/// Kernels whose time goes into finding a vector in memory take two vectors at once.
pub(crate) const DOUBLE_LANES: usize = 2 * LANES;
pub(crate) const BYTE_VALUES: usize = 256;
/// The number of entries in a table that one instruction can look up.
pub(crate) const LOOKED_UP: usize = 16;
/// The most items that a byte can count.
pub(crate) const BYTE_RUN: usize = 255;

/// One byte for each of 32 codes.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Plane(pub [u8; LANES]);

impl Plane {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u8x32<S> {
        u8x32::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: u8x32<S>) {
        vector.store_array(&mut self.0);
    }
}

/// One byte for each of 64 codes.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct DoublePlane(pub [u8; DOUBLE_LANES]);

impl Default for DoublePlane {
    #[inline(always)]
    fn default() -> Self {
        Self([0; DOUBLE_LANES])
    }
}

impl DoublePlane {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u8x64<S> {
        u8x64::load_array_ref(simd, &self.0)
    }
}

/// A vector with 255, which is -1, where the mask holds. Subtracting it counts those lanes.
#[inline(always)]
pub(crate) fn ones<S: Simd>(mask: mask8x32<S>) -> u8x32<S> {
    mask.to_vector().bitcast()
}

/// The mask as a number, with a bit for each lane.
#[inline(always)]
pub(crate) fn bits<S: Simd>(mask: mask8x32<S>) -> u32 {
    mask.to_bitmask() as u32
}

/// A byte in every lane, from four copies of it: processors broadcast words from memory faster than bytes.
#[inline(always)]
pub(crate) fn splat_word<S: Simd>(simd: S, word: u32) -> u8x32<S> {
    u32x8::splat(simd, word).bitcast()
}

/// Four copies of a byte, as [`splat_word`] takes them.
#[inline]
pub(crate) fn word_of(byte: u8) -> u32 {
    u32::from_ne_bytes([byte; 4])
}

/// Looks each lane, which is below 16, up in a table of 16 bytes.
#[inline(always)]
pub(crate) fn look_up<S: Simd>(simd: S, table: &[u8], index: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::from_slice(simd, table)).swizzle_dyn_within_blocks(index)
}

/// The lanes of one block of 32 that hold a code, when there are `count` codes in all.
#[inline(always)]
pub(crate) fn filled_lanes(count: usize, block: usize) -> u32 {
    u32::MAX >> (LANES - LANES.min(count - block * LANES))
}

/// The places of the set bits, ascending.
#[inline(always)]
pub(crate) fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// For each byte, the places of its set bits and then padding.
pub(crate) static SET_BITS: [[u32; 8]; BYTE_VALUES] = {
    let (mut table, mut entry) = ([[0; 8]; BYTE_VALUES], 0);
    while entry < BYTE_VALUES * 8 {
        let (byte, place) = (entry / 8, entry % 8);
        table[byte][(byte & ((1 << place) - 1)).count_ones() as usize] = place as u32;
        entry += 1;
    }
    table
};
