//! The sizes of a guess's parts, found without moving a candidate. It serves feedback that counts pegs.
//!
//! The replies are worked out 32 at a time and stay where they are. A part is then the lanes that hold its reply, and its
//! size is a count of bits. That is several times quicker than `Parts`, which lists and keys every part.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::codes::Space;
use crate::engine::Columns;
use crate::engine::simd::{DOUBLE_LANES, LANES, Plane, set_bits};
use crate::game::Code;

pub(crate) struct PartSizes {
    level: Level,
    columns: Columns,
    /// Each candidate's reply, in an even number of planes. Spare lanes hold no reply.
    replies: Vec<Plane>,
    /// For each 64 candidates and each reply, a bit for those that give it.
    members: Vec<u64>,
    /// The size of the part for each reply, the winning one last.
    pub sizes: Vec<u32>,
}

impl PartSizes {
    pub fn new(space: &Space, set: &[u32]) -> Self {
        let mut columns = Columns::default();
        columns.load(space.rules, &space.codes(set));
        let (words, kinds) = (set.len().div_ceil(DOUBLE_LANES), space.win as usize + 1);
        let replies = vec![Plane([u8::MAX; LANES]); 2 * words];
        Self { level: space.level, columns, replies, members: vec![0; words * kinds], sizes: vec![0; kinds] }
    }

    pub fn divide(&mut self, guess: &Code) {
        dispatch!(self.level, simd => {
            self.columns.all_counts(simd, guess, &mut self.replies);
            self.sizes.fill(0);
            for ([first, second], members) in self.replies.as_chunks().0.iter().zip(self.members.chunks_mut(self.sizes.len())) {
                // Counting down in a vector spares a broadcast for each reply.
                let mut replies = first.load(simd).combine(second.load(simd));
                for (members, size) in members.iter_mut().zip(&mut self.sizes) {
                    *members = replies.simd_eq(0).to_bitmask();
                    *size += members.count_ones();
                    replies -= 1;
                }
            }
        });
    }

    /// Fills `places` with those that the members of one part have in the set.
    #[inline]
    pub fn list(&self, reply: usize, places: &mut Vec<u32>) {
        places.clear();
        for (&bits, first) in self.members[reply..].iter().step_by(self.sizes.len()).zip((0..).step_by(DOUBLE_LANES)) {
            places.extend(set_bits(bits).map(|lane| first + lane as u32));
        }
    }
}
