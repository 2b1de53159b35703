//! The candidates sorted into groups by their matches with one multiset. `byte_scan` has an example.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::exact_counts::Members;
use crate::engine::cost::Terms;
use crate::engine::layout::{Columns, GuessMultiset, ReplyLayout};
use crate::engine::simd::{LANES, Plane, SET_BITS, bits};
use crate::game::{MAX_PEGS, ReplyId, ReplyIds};

/// The candidates that have the same number of matches with a multiset.
#[derive(Clone, Copy, Default)]
pub(crate) struct Group {
    pub matches: usize,
    pub size: usize,
    /// The number of exact counts that they can have.
    pub values: usize,
    /// For a cost that is a sum, the least that this group adds.
    pub bound: u64,
    start: usize,
}

impl Group {
    /// The reply of each of its parts, by exact count.
    #[inline(always)]
    pub fn replies(self) -> impl Iterator<Item = ReplyId> {
        (ReplyIds::first_with_matches(self.matches)..).take(self.values)
    }
}

/// Groups are listed only when a scan gets to them: most guesses lose on the first.
#[derive(Default)]
pub(crate) struct Groups {
    /// Each candidate's matches with the multiset.
    matches: Vec<Plane>,
    /// For each number of matches, the size of its group.
    pub sizes: [u32; MAX_PEGS + 1],
    /// The numbers of matches whose groups are not empty, a bit for each.
    pub occupied: u32,
    /// For each group not yet listed, about how full its fullest part is; the low byte is its matches.
    fullnesses: [u64; MAX_PEGS + 1],
    pub count: usize,
    listed: [Group; MAX_PEGS + 1],
    listed_count: usize,
    /// For each member of each listed group, where its peg words start.
    members: Vec<u32>,
    member_count: usize,
}

impl Groups {
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, layout: ReplyLayout, columns: &Columns, multiset: &GuessMultiset) {
        if self.matches.len() != columns.chunks() {
            self.matches.resize(columns.chunks(), Plane::default());
            self.members.resize(columns.chunks() * LANES + 8, 0);
        }
        let (colors, mut sizes) = (&multiset.lowest.padded()[..layout.pegs], [0; MAX_PEGS + 1]);
        for (chunk, plane) in self.matches.iter_mut().enumerate() {
            // Lanes without a candidate get a number of matches that no group has.
            let matches = columns.matches(simd, chunk, colors, &multiset.first_counts) | columns.spare(simd, chunk);
            plane.store(matches);
            for (value, size) in sizes[..layout.pegs + 1].iter_mut().enumerate() {
                *size += bits(matches.simd_eq(value as u8)).count_ones();
            }
        }
        self.occupied = 0;
        for (matches, &size) in sizes[..layout.pegs + 1].iter().enumerate() {
            self.sizes[matches] = size;
            self.fullnesses[matches] = fullness(size, matches);
            self.occupied |= u32::from(size > 0) << matches;
        }
        (self.count, self.listed_count, self.member_count) = (self.occupied.count_ones() as usize, 0, 0);
    }

    /// The group at `index`, those with the fullest parts first.
    #[inline(always)]
    pub fn get<S: Simd>(&mut self, simd: S, layout: ReplyLayout, terms: Option<&Terms>, index: usize) -> Group {
        if index == self.listed_count {
            let matches = usize::from(self.fullnesses[..layout.pegs + 1].iter().fold(0, |most, &u| most.max(u)) as u8);
            let (size, values) = (self.sizes[matches], layout.exact_values(matches));
            let bound = terms.map_or(0, |terms| terms.least_added_by(size, values));
            self.listed[index] = Group { matches, size: size as usize, values, bound, start: self.member_count };
            (self.fullnesses[matches], self.listed_count) = (0, index + 1);
            self.list_members(simd, matches, layout.pegs);
        }
        self.listed[index]
    }

    /// Appends eight candidates' worth of places at a time, since a loop over single bits mispredicts its end.
    #[inline(always)]
    fn list_members<S: Simd>(&mut self, simd: S, matches: usize, pegs: usize) {
        let (members, mut count, mut first) = (&mut self.members[..], self.member_count, 0);
        for plane in &self.matches {
            for byte in bits(plane.load(simd).simd_eq(matches as u8)).to_le_bytes() {
                let places = u32x8::load_array_ref(simd, &SET_BITS[usize::from(byte)]);
                ((places + first) * pegs as u32).store_slice(&mut members[count..count + 8]);
                count += byte.count_ones() as usize;
                first += 8;
            }
        }
        self.member_count = count;
    }

    /// For each member of a group, where its peg words start.
    #[inline(always)]
    pub fn starts(&self, group: Group) -> &[u32] {
        &self.members[group.start..][..group.size]
    }

    #[inline(always)]
    pub fn members<'a>(&'a self, peg_words: &'a [u32], group: Group) -> Members<'a> {
        Members { starts: self.starts(group), peg_words }
    }
}

/// About how full the fullest part of a group is, with its matches as the low byte. It orders groups, and proves nothing.
#[inline(always)]
pub(crate) fn fullness(size: u32, matches: usize) -> u64 {
    // The shares are in percent. Exact counts bunch together, so the largest share falls more slowly than their number rises.
    const LARGEST_SHARE: [u64; 6] = [100, 72, 55, 45, 39, 35];
    (u64::from(size) * LARGEST_SHARE[matches.min(5)]) << 8 | matches as u64
}
