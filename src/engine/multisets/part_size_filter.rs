//! Rules out 256 guesses of a multiset at once by the sizes of their parts, in a position of few candidates.
//!
//! Each member of a group gets its exact counts with all 256 guesses as [`Slices`], for about three operations a peg.
//! Nothing is costed: the filter only asks which guesses exceed the [`Allowance`]. For example, if no part may hold more
//! than two candidates, a guess is dropped once three members of one group have the same exact count with it. The few
//! guesses that pass go to the byte scan.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::groups::Groups;
use crate::engine::cost::Allowance;
use crate::engine::layout::{Batch, ReplyLayout, RowNumbers};
use crate::engine::scan::Scan;
use crate::engine::simd::{Bits, Counter, Decoded, Slices, is_zero};

#[derive(Default)]
pub(crate) struct PartSizeFilter {
    /// The rows of one group's members. They are worked out ahead, so that no load of a row waits for its number.
    rows: Vec<RowNumbers>,
    /// The index of that group. Most batches of a multiset lose on its first.
    rows_are_of: Option<usize>,
    /// The exact counts of one group's members, in the form that the allowance needs.
    slices: Vec<Slices>,
    decoded: Vec<Decoded>,
}

impl PartSizeFilter {
    #[inline(always)]
    pub fn begin_multiset(&mut self) {
        self.rows_are_of = None;
    }

    /// The guesses that stay within the allowance, if any does.
    #[inline(always)]
    pub fn pass<S: Simd>(
        &mut self,
        simd: S,
        layout: ReplyLayout,
        scan: &Scan,
        groups: &mut Groups,
        batch: Batch,
        allowance: Allowance,
    ) -> Option<Bits> {
        let (pegs, mut alive) = (layout.pegs, batch.filled.load(simd));
        let mut repeats = allowance.counter_of_repeats(simd);
        for index in 0..groups.count {
            let group = groups.get(simd, layout, scan.terms, index);
            if group.size <= allowance.harmless_size() {
                continue;
            }
            if self.rows_are_of.replace(index) != Some(index) {
                self.rows.resize(self.rows.len().max(group.size), RowNumbers::default());
                for (rows, &start) in self.rows.iter_mut().zip(groups.starts(group)) {
                    *rows = batch.rows_of(simd, &scan.query.candidates[start as usize / pegs]);
                }
            }
            alive = match allowance {
                Allowance::Repeats(_) => self.within_repeats(simd, pegs, batch, group.size, alive, &mut repeats),
                Allowance::PartSize(most) => {
                    let members = self.decode(simd, pegs, batch, group.size);
                    match most {
                        ..4 => within_size::<S, 2>(simd, members, group.values, alive, most),
                        4..16 => within_size::<S, 4>(simd, members, group.values, alive, most),
                        _ => within_size::<S, 7>(simd, members, group.values, alive, most),
                    }
                }
            };
            if is_zero(alive) {
                return None;
            }
        }
        Some(Bits::of(alive))
    }

    /// Compares each member with those before it.
    #[inline(always)]
    fn within_repeats<S: Simd>(
        &mut self,
        simd: S,
        pegs: usize,
        batch: Batch,
        size: usize,
        mut alive: u64x4<S>,
        repeats: &mut Counter<S, 3>,
    ) -> u64x4<S> {
        self.slices.resize(self.slices.len().max(size), Slices::default());
        for (index, rows) in self.rows[..size].iter().enumerate() {
            let (member, mut is_new) = (batch.exact_counts(simd, pegs, rows), alive);
            for earlier in &self.slices[..index] {
                is_new &= member.differ(simd, pegs, earlier);
            }
            alive &= !repeats.add(!is_new);
            self.slices[index] = member;
        }
        alive
    }

    /// The members' exact counts, in fours. The last four is filled up with members that equal no number.
    #[inline(always)]
    fn decode<S: Simd>(&mut self, simd: S, pegs: usize, batch: Batch, size: usize) -> &[[Decoded; 4]] {
        self.decoded.resize(self.decoded.len().max(size + 3), Decoded::default());
        for (decoded, rows) in self.decoded.iter_mut().zip(&self.rows[..size]) {
            decoded.load(simd, pegs, &batch.exact_counts(simd, pegs, rows));
        }
        self.decoded[size..size + 3].iter_mut().for_each(Decoded::clear);
        self.decoded[..size.next_multiple_of(4)].as_chunks().0
    }
}

/// Counts the members of one part after another.
#[inline(always)]
fn within_size<S: Simd, const DIGITS: usize>(
    simd: S,
    members: &[[Decoded; 4]],
    values: usize,
    mut alive: u64x4<S>,
    most: u32,
) -> u64x4<S> {
    for exact in 0..values {
        let mut size = Counter::<S, DIGITS>::up_to(simd, most);
        for [a, b, c, d] in members {
            alive &= !size.add_four([
                a.equal(simd, exact),
                b.equal(simd, exact),
                c.equal(simd, exact),
                d.equal(simd, exact),
            ]);
        }
        if is_zero(alive) {
            break;
        }
    }
    alive
}
