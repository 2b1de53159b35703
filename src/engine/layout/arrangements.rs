//! The guesses of a multiset, as ways to arrange the pegs of its lowest one, 32 guesses to a *block*.
//!
//! Each color is written as the first peg that has it in the lowest guess. So in the multiset of 3356, the guess 5363 is
//! `2030`; and so is 2131 in that of 1123. Such multisets can then share one list, which stays in the cache.

use fearless_simd::prelude::*;

use crate::engine::simd::{LANES, Plane, bits, filled_lanes, look_up};
use crate::game::{Code, MAX_PEGS};

#[derive(Clone, Copy)]
pub(crate) struct Arrangements<'a> {
    pub lowest: &'a Code,
    /// Blocks of 32 guesses, ascending, each a plane for each peg. Others may follow them.
    pub planes: &'a [Plane],
    pub count: usize,
}

/// Room for the colors of 32 guesses.
pub(crate) type Block = [Plane; MAX_PEGS];

impl<'a> Arrangements<'a> {
    #[inline(always)]
    pub fn blocks(self) -> usize {
        self.count.div_ceil(LANES)
    }

    #[inline(always)]
    pub fn block(self, pegs: usize, block: usize) -> &'a [Plane] {
        &self.planes[block * pegs..][..pegs]
    }

    /// The lanes of a block that hold a guess whose colors do not descend over any pair of `twins`. Any other guess has
    /// a lower mirror image. Twins need a multiset whose lowest guess is sorted, so that its planes order as colors do.
    #[inline(always)]
    pub fn distinct_lanes<S: Simd>(self, simd: S, pegs: usize, block: usize, twins: &[[usize; 2]]) -> u32 {
        let (planes, mut lanes) = (self.block(pegs, block), filled_lanes(self.count, block));
        for &[earlier, later] in twins {
            lanes &= bits(planes[earlier].load(simd).simd_le(planes[later].load(simd)));
        }
        lanes
    }

    /// The colors of one block's guesses, a plane for each peg.
    #[inline(always)]
    pub fn colors<S: Simd>(self, simd: S, pegs: usize, block: usize, room: &mut Block) -> &[Plane] {
        for (colors, plane) in room.iter_mut().zip(self.block(pegs, block)) {
            colors.store(look_up(simd, self.lowest.padded(), plane.load(simd)));
        }
        &room[..pegs]
    }

    #[inline(always)]
    pub fn guess(self, pegs: usize, block: usize, lane: usize) -> Code {
        let planes = self.block(pegs, block);
        Code::from_fn(pegs, |peg| self.lowest.padded()[usize::from(planes[peg].0[lane % LANES]) % MAX_PEGS])
    }
}

/// Appends the planes of a multiset's guesses, and returns their number. A block's first guess also fills its spare lanes.
pub(crate) fn lay_out(lowest: Code, guesses: impl Iterator<Item = Code>, planes: &mut Vec<Plane>) -> usize {
    let (pegs, start, mut count) = (lowest.pegs(), planes.len(), 0);
    for guess in guesses {
        let is_new_block = count % LANES == 0;
        for (peg, color) in guess.pegs().iter().enumerate() {
            let first_peg = pegs.iter().position(|other| other == color).unwrap_or(0) as u8;
            if is_new_block {
                planes.push(Plane([first_peg; LANES]));
            }
            planes[start + count / LANES * pegs.len() + peg].0[count % LANES] = first_peg;
        }
        count += 1;
    }
    count
}
