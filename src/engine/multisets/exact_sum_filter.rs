//! Rules out single guesses by the sum of their exact counts, at one look-up a peg whatever the group's size.
//!
//! Exact counts bunch near 0, so the even split that bounds a multiset is far out of reach for most of its guesses. Let a
//! group have 10 members, and the cutoff allow no part above 3. Then at most three members have an exact count of 0,
//! three of 1 and three of 2, so the counts add up to at least 0 + 3 + 6 + 3 = 12.
//!
//! That sum is known without scoring anything. It is, over the pegs, the number of members that have the guess's color
//! there. Those numbers are kept for each color multiset, since the candidates of one multiset always share a group.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x32};

use crate::engine::layout::{Arrangements, CandidateMultisets, Columns, GuessMultiset};
use crate::engine::simd::{BYTE_RUN, BYTE_VALUES, LANES, LOOKED_UP, Plane, bits, filled_lanes, look_up, set_bits};
use crate::game::{Code, MAX_PEGS, Rules};

/// For each multiset, peg and color: how many of the multiset's candidates have that color there.
#[derive(Default)]
pub(crate) struct PlacedByMultiset {
    /// There are none if the colors are too many to look up.
    rows: Vec<TwoPegs>,
    /// One candidate of each multiset.
    examples: Columns,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct TwoPegs([u16; 2 * LOOKED_UP]);

impl PlacedByMultiset {
    pub fn load(&mut self, rules: &Rules, candidates: &[Code], multisets: &CandidateMultisets) {
        self.rows.clear();
        if rules.colors() > LOOKED_UP {
            return;
        }
        let pairs = rules.pegs().div_ceil(2);
        self.examples.load(rules, &multisets.examples);
        self.rows.resize(multisets.examples.len() * pairs, TwoPegs::default());
        for (&multiset, code) in multisets.of_candidates.iter().zip(candidates) {
            for (peg, &color) in code.padded()[..rules.pegs()].iter().enumerate() {
                self.rows[multiset as usize * pairs + peg / 2].0[peg % 2 * LOOKED_UP + usize::from(color)] += 1;
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}

/// For each peg and color, how many of some candidates have that color there. A row holds two pegs.
#[derive(Default)]
pub(crate) struct Placed([[u32; LANES]; MAX_PEGS / 2]);

impl Placed {
    pub fn in_all_of(candidates: &[Code]) -> Self {
        Self::weighing(candidates.iter().map(|code| (code, 1)))
    }

    /// Each candidate counts as often as its weight says.
    pub fn weighing<'a>(candidates: impl Iterator<Item = (&'a Code, u32)>) -> Self {
        let mut placed = Self::default();
        for (code, weight) in candidates {
            for (peg, &color) in code.pegs().iter().enumerate() {
                placed.0[peg / 2][peg % 2 * LOOKED_UP + usize::from(color)] += weight;
            }
        }
        placed
    }
}

/// The least sum of the exact counts of `size` members, if none of the `values` may come up more than `most` times.
#[inline(always)]
pub(crate) fn least_sum(size: u32, most: u32, values: usize) -> u32 {
    (1..values as u32).map(|count| size.saturating_sub(count.saturating_mul(most))).sum()
}

/// What each peg adds to the sum of a multiset's guess, in a unit that lets the least sum fit a byte.
pub(crate) struct ExactSumFilter {
    /// What each color adds at each peg, with colors as [`Arrangements`] write them. It is rounded up, so that no guess is ruled out by rounding.
    placed: [Plane; MAX_PEGS / 2],
    least: u8,
}

impl ExactSumFilter {
    /// The filter for a sum over the group that has so many matches.
    #[inline(always)]
    pub fn of_group<S: Simd>(
        simd: S,
        pegs: usize,
        by_multiset: &PlacedByMultiset,
        multiset: &GuessMultiset,
        matches: usize,
        least: u32,
    ) -> Self {
        /// The rows of so many chunks of multisets add up within 16 bits.
        const CHUNKS_A_RUN: usize = BYTE_VALUES / LANES;
        let (pairs, examples, mut placed) = (pegs.div_ceil(2), &by_multiset.examples, Placed::default());
        for first in (0..examples.chunks()).step_by(CHUNKS_A_RUN) {
            let mut sums = [u16x32::splat(simd, 0); MAX_PEGS / 2];
            for chunk in first..examples.chunks().min(first + CHUNKS_A_RUN) {
                let own = examples.matches(simd, chunk, &multiset.lowest.padded()[..pegs], &multiset.first_counts);
                for lane in set_bits(bits(own.simd_eq(matches as u8)) & filled_lanes(examples.filled(chunk), 0)) {
                    for (sum, row) in sums.iter_mut().zip(&by_multiset.rows[(chunk * LANES + lane) * pairs..][..pairs])
                    {
                        *sum += u16x32::load_array_ref(simd, &row.0);
                    }
                }
            }
            for (totals, sums) in placed.0.iter_mut().zip(&sums[..pairs]) {
                totals.iter_mut().zip(sums.to_array()).for_each(|(total, sum)| *total += u32::from(sum));
            }
        }
        Self::scaled(simd, pegs, multiset, &placed, least)
    }

    /// The filter for a sum over the candidates that `placed` counts.
    #[inline(always)]
    pub fn scaled<S: Simd>(simd: S, pegs: usize, multiset: &GuessMultiset, placed: &Placed, least: u32) -> Self {
        let mut bytes = [Plane::default(); MAX_PEGS / 2];
        // `least` becomes about 255 in fixed point. No word need be above it, so every product fits 32 bits.
        let shift = (u32::BITS - least.leading_zeros()).saturating_sub(15);
        let least = least >> shift;
        let scale = if least <= BYTE_RUN as u32 { 1 << 23 } else { ((BYTE_RUN as u32) << 23) / least };
        let colors = u8x32::block_splat(u8x16::load_array_ref(simd, multiset.lowest.padded())) & 0x0f;
        for (bytes, words) in bytes.iter_mut().zip(&placed.0[..pegs.div_ceil(2)]) {
            for (byte, word) in bytes.0.iter_mut().zip(words) {
                let word = ((word + (1 << shift) - 1) >> shift).min(least);
                *byte = ((word * scale + (1 << 23) - 1) >> 23) as u8;
            }
            bytes.store(bytes.load(simd).swizzle_dyn_within_blocks(colors));
        }
        Self { placed: bytes, least: (least * scale).div_ceil(1 << 23) as u8 }
    }

    /// The lanes of a block whose sum may reach the least.
    #[inline(always)]
    fn sufficient<S: Simd>(&self, simd: S, block: &[Plane]) -> u32 {
        let mut sum = u8x32::splat(simd, 0);
        for (peg, plane) in block.iter().enumerate() {
            let by_color = &self.placed[peg / 2].0[peg % 2 * LOOKED_UP..][..LOOKED_UP];
            sum = sum.saturating_add(look_up(simd, by_color, plane.load(simd)));
        }
        bits(sum.simd_ge(self.least))
    }

    /// Keeps the `alive` lanes of each block whose sum may reach the least, and counts them.
    #[inline(always)]
    pub fn retain<S: Simd>(&self, simd: S, pegs: usize, guesses: Arrangements, alive: &mut [u32]) -> usize {
        let mut survivors = 0;
        for (alive, block) in alive.iter_mut().zip(guesses.planes.chunks_exact(pegs)) {
            *alive &= self.sufficient(simd, block);
            survivors += alive.count_ones() as usize;
        }
        survivors
    }

    /// The guesses whose sum may reach the least, packed into full blocks.
    #[inline(always)]
    pub fn pack<'a, S: Simd>(
        &self,
        simd: S,
        pegs: usize,
        guesses: Arrangements<'a>,
        twins: &[[usize; 2]],
        packed: &'a mut Vec<Plane>,
    ) -> Arrangements<'a> {
        packed.resize(packed.len().max(guesses.blocks() * pegs), Plane::default());
        let mut count = 0;
        for block in 0..guesses.blocks() {
            let planes = guesses.block(pegs, block);
            for lane in set_bits(self.sufficient(simd, planes) & guesses.distinct_lanes(simd, pegs, block, twins)) {
                for (to, from) in packed[count / LANES * pegs..][..pegs].iter_mut().zip(planes) {
                    to.0[count % LANES] = from.0[lane % LANES];
                }
                count += 1;
            }
        }
        Arrangements { planes: packed, count, ..guesses }
    }
}
