//! Vectors of 32 bytes, the unit of all the engine's work.
//!
//! Functions that take a [`Simd`] token are `#[inline(always)]`: that is how they come to be compiled for the
//! instruction set chosen at run time.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x16, u8x32, u8x64, u32x8};

pub(crate) const LANES: usize = 32;
/// Where finding a vector in memory is much of the work, two are taken at once.
pub(super) const DOUBLE_LANES: usize = 2 * LANES;
pub(crate) const BYTE_VALUES: usize = 256;
/// The entries of a table that one instruction looks up in.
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
pub(super) struct DoublePlane(pub [u8; DOUBLE_LANES]);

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

/// 255, which is -1, where the mask holds: subtracting it counts.
#[inline(always)]
pub(crate) fn ones<S: Simd>(mask: mask8x32<S>) -> u8x32<S> {
    mask.to_vector().bitcast()
}

#[inline(always)]
pub(crate) fn bits<S: Simd>(mask: mask8x32<S>) -> u32 {
    mask.to_bitmask() as u32
}

/// A byte in every lane, from four copies of it: processors broadcast words from memory faster than bytes.
#[inline(always)]
pub(crate) fn splat_word<S: Simd>(simd: S, word: u32) -> u8x32<S> {
    u32x8::splat(simd, word).bitcast()
}

#[inline]
pub(crate) fn word_of(byte: u8) -> u32 {
    u32::from_ne_bytes([byte; 4])
}

/// Looks each lane, which is below 16, up in a table of 16 bytes.
#[inline(always)]
pub(crate) fn look_up<S: Simd>(simd: S, table: &[u8], index: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::from_slice(simd, table)).swizzle_dyn_within_blocks(index)
}

/// The lanes of one block that hold any of `count` codes.
#[inline(always)]
pub(super) fn filled_lanes(count: usize, block: usize) -> u32 {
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
pub(super) static SET_BITS: [[u32; 8]; BYTE_VALUES] = {
    let (mut table, mut entry) = ([[0; 8]; BYTE_VALUES], 0);
    while entry < BYTE_VALUES * 8 {
        let (byte, place) = (entry / 8, entry % 8);
        table[byte][(byte & ((1 << place) - 1)).count_ones() as usize] = place as u32;
        entry += 1;
    }
    table
};

/// Compiles `body` once for each usual number of pegs, so that its loops over pegs unroll, and once for any other.
///
/// These copies are much of the time to build. So on x86 they are for AVX2 alone, which processors with AVX-512 run too.
/// Older processors share one copy that is not unrolled. Each copy is a function of its own, since one that held them all
/// would take minutes to compile.
macro_rules! dispatch_by_pegs {
    ($level:expr, $count:expr, |$simd:ident, $pegs:ident| $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match ($level.as_avx2(), $level.as_sse2()) {
            (Some($simd), _) => dispatch_by_pegs!(@unrolled $count, $pegs, vectorize($simd) $body),
            (None, Some($simd)) => dispatch_by_pegs!(@copy $pegs = $count, vectorize($simd) $body),
            (None, None) => unreachable!("every x86-64 processor has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = dispatch_by_pegs!(@unrolled $count, $pegs, dispatch($level, $simd) $body);
        result
    }};
    (@unrolled $count:expr, $pegs:ident, $($copy:tt)*) => {
        match $count {
            4 => dispatch_by_pegs!(@copy $pegs = 4, $($copy)*),
            5 => dispatch_by_pegs!(@copy $pegs = 5, $($copy)*),
            6 => dispatch_by_pegs!(@copy $pegs = 6, $($copy)*),
            7 => dispatch_by_pegs!(@copy $pegs = 7, $($copy)*),
            8 => dispatch_by_pegs!(@copy $pegs = 8, $($copy)*),
            other => dispatch_by_pegs!(@copy $pegs = other, $($copy)*),
        }
    };
    (@copy $pegs:ident = $count:expr, vectorize($simd:ident) $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || {
            let $pegs = $count;
            $body
        })
    };
    (@copy $pegs:ident = $count:expr, dispatch($level:expr, $simd:ident) $body:expr) => {
        fearless_simd::dispatch!($level, $simd => {
            let $pegs = $count;
            $body
        })
    };
}
pub(super) use dispatch_by_pegs;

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
