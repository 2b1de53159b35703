//! Rules out single guesses by the sum of their exact counts, at one look-up a peg whatever the group's size.
//!
//! Exact counts bunch near 0, so the even split that bounds a family is far out of reach for most of its guesses. Let a
//! group have 10 members, and the leader allow no part above 3. Then at most three members have an exact count of 0,
//! three of 1 and three of 2, so the counts add up to at least 0 + 3 + 6 + 3 = 12.
//!
//! That sum is known without scoring anything. It is, over the pegs, the number of members that have the guess's color
//! there. Those numbers are kept for each mix of colors, since the candidates of one mix always share a group.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::Columns;
use super::families::Family;
use super::lanes::{BYTE_RUN, LANES, LOOKED_UP, Plane, bits, filled_lanes, look_up, set_bits};
use super::mixes::Mixes;
use crate::game::{Code, MAX_PEGS, Rules};

/// For each mix, peg and color: how many of the mix's candidates have that color there.
#[derive(Default)]
pub(super) struct PlacedByMix {
    /// A plane holds two pegs. There are none if the colors are too many to look up.
    planes: Vec<Plane>,
    /// One candidate of each mix.
    examples: Columns,
}

impl PlacedByMix {
    pub fn load(&mut self, rules: &Rules, candidates: &[Code], mixes: &Mixes) {
        self.planes.clear();
        if rules.colors() > LOOKED_UP {
            return;
        }
        let planes = rules.pegs().div_ceil(2);
        self.examples.load(rules, &mixes.examples);
        self.planes.resize(mixes.examples.len() * planes, Plane::default());
        for (&mix, code) in mixes.of_candidates.iter().zip(candidates) {
            for (peg, &color) in code.padded()[..rules.pegs()].iter().enumerate() {
                self.planes[mix as usize * planes + peg / 2].0[peg % 2 * LOOKED_UP + usize::from(color)] += 1;
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.planes.is_empty()
    }
}

/// For each peg and color, how many of some candidates have that color there. A row holds two pegs.
#[derive(Default)]
pub(super) struct Placed([[u32; LANES]; MAX_PEGS / 2]);

impl Placed {
    pub fn in_all_of(candidates: &[Code]) -> Self {
        let mut placed = Self::default();
        for code in candidates {
            for (peg, &color) in code.pegs().iter().enumerate() {
                placed.0[peg / 2][peg % 2 * LOOKED_UP + usize::from(color)] += 1;
            }
        }
        placed
    }
}

/// The least sum of the exact counts of `size` members, if none of the `values` may come up more than `most` times.
#[inline(always)]
pub(super) fn least_sum(size: u32, most: u32, values: usize) -> u32 {
    (1..values as u32).map(|count| size.saturating_sub(count.saturating_mul(most))).sum()
}

/// What each peg and color adds to the sum of one group, in a unit that lets the least sum fit a byte.
pub(super) struct ExactSums {
    /// Rounded up, so that no guess is ruled out by rounding.
    placed: [Plane; MAX_PEGS / 2],
    least: u8,
}

impl ExactSums {
    #[inline(always)]
    pub fn of_group<S: Simd>(
        simd: S,
        pegs: usize,
        by_mix: &PlacedByMix,
        family: &Family,
        (matches, size): (usize, u32),
        least: u32,
    ) -> Self {
        let (planes, examples) = (pegs.div_ceil(2), &by_mix.examples);
        let (mut bytes, mut words) = ([Plane::default(); MAX_PEGS / 2], Placed::default());
        let fits_bytes = size.max(least) as usize <= BYTE_RUN;
        for chunk in 0..examples.chunks() {
            let own = examples.matches(simd, chunk, &family.lowest.padded()[..pegs], &family.first_counts);
            for lane in set_bits(bits(own.simd_eq(matches as u8)) & filled_lanes(examples.filled(chunk), 0)) {
                for (index, plane) in by_mix.planes[(chunk * LANES + lane) * planes..][..planes].iter().enumerate() {
                    if fits_bytes {
                        bytes[index].store(bytes[index].load(simd) + plane.load(simd));
                    } else {
                        (0..LANES).for_each(|place| words.0[index][place] += u32::from(plane.0[place]));
                    }
                }
            }
        }
        if fits_bytes { Self { placed: bytes, least: least as u8 } } else { Self::scaled(pegs, &words, least) }
    }

    /// `least` is above 0.
    #[inline(always)]
    pub fn scaled(pegs: usize, placed: &Placed, least: u32) -> Self {
        let mut bytes = [Plane::default(); MAX_PEGS / 2];
        // `least` becomes about 255 in fixed point. No word need be above it, so every product fits 32 bits.
        let shift = (u32::BITS - least.leading_zeros()).saturating_sub(15);
        let least = least >> shift;
        let scale = ((BYTE_RUN as u32) << 23) / least;
        for (bytes, words) in bytes.iter_mut().zip(&placed.0[..pegs.div_ceil(2)]) {
            for (byte, word) in bytes.0.iter_mut().zip(words) {
                let word = ((word + (1 << shift) - 1) >> shift).min(least);
                *byte = ((word * scale + (1 << 23) - 1) >> 23) as u8;
            }
        }
        Self { placed: bytes, least: (least * scale).div_ceil(1 << 23) as u8 }
    }

    /// The lanes whose sum may reach the least.
    #[inline(always)]
    pub fn sufficient<S: Simd>(&self, simd: S, guesses: &[Plane]) -> u32 {
        let mut sum = u8x32::splat(simd, 0);
        for (peg, plane) in guesses.iter().enumerate() {
            let by_color = &self.placed[peg / 2].0[peg % 2 * LOOKED_UP..][..LOOKED_UP];
            sum = sum.saturating_add(look_up(simd, by_color, plane.load(simd)));
        }
        bits(sum.simd_ge(self.least))
    }
}
