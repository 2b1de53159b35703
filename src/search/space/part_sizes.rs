//! The sizes of a guess's parts, found without moving a candidate. It serves feedback that counts pegs.
//!
//! The replies are worked out 32 at a time and stay where they are. A part is then the lanes that hold its reply, and its
//! size is a count of bits. That is several times quicker than `Parts`, which lists and keys every part.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::codes::Space;
use crate::engine::Columns;
use crate::engine::simd::{LANES, Plane, bits, set_bits};
use crate::game::Code;

#[derive(Clone)]
pub(crate) struct PartSizes<'a> {
    set: &'a [u32],
    level: Level,
    columns: Columns,
    /// Each candidate's reply, in an even number of planes. Spare lanes hold no reply.
    replies: Vec<Plane>,
    /// The size of the part for each reply, the winning one last.
    pub sizes: Vec<u32>,
}

impl<'a> PartSizes<'a> {
    pub fn new(space: &Space, set: &'a [u32]) -> Self {
        let mut columns = Columns::default();
        columns.load(space.rules, &space.codes(set));
        let replies = vec![Plane([u8::MAX; LANES]); columns.chunks().next_multiple_of(2)];
        Self { set, level: space.level, columns, replies, sizes: vec![0; space.win as usize + 1] }
    }

    pub fn divide(&mut self, guess: &Code) {
        dispatch!(self.level, simd => {
            self.columns.all_counts(simd, guess, &mut self.replies);
            self.sizes.fill(0);
            for [first, second] in self.replies.as_chunks().0 {
                let replies = first.load(simd).combine(second.load(simd));
                for (reply, size) in (0..=u8::MAX).zip(&mut self.sizes) {
                    *size += replies.simd_eq(reply).to_bitmask().count_ones();
                }
            }
        });
    }

    /// Fills `members` with those of one part.
    pub fn list(&self, reply: usize, members: &mut Vec<u32>) {
        members.clear();
        dispatch!(self.level, simd => for (replies, set) in self.replies.iter().zip(self.set.chunks(LANES)) {
            members.extend(set_bits(bits(replies.load(simd).simd_eq(reply as u8))).map(|lane| set[lane]));
        });
    }
}
