//! Spares a heuristic that has no bounds from costing the same partition twice.
//!
//! In a small position, thousands of guesses make a few hundred partitions between them.

use rustc_hash::FxHashMap;

use super::groups::ExactCounts;
use super::lanes::LANES;
use super::query::Context;
use crate::game::MAX_PEGS;

const SLOT_BITS: u32 = 12;

/// A partition is known by its group sizes, which a family fixes, and by how each group divides.
#[derive(Default)]
pub(super) struct Memo {
    /// A number for each set of group sizes in this position. Numbers are never reused, so old slots go stale.
    groupings: FxHashMap<[u8; MAX_PEGS + 1], u32>,
    last_grouping: u32,
    /// Keys and their costs. A new key replaces whatever is in its slot.
    slots: Vec<(u64, u64)>,
}

impl Memo {
    pub fn begin_position(&mut self) {
        self.groupings.clear();
        if self.slots.is_empty() || self.last_grouping > u32::MAX / 2 {
            (self.slots, self.last_grouping) = (vec![(0, 0); 1 << SLOT_BITS], 0);
        }
    }

    /// The number of these group sizes, each below 256, if their divisions are few enough to number in 32 bits.
    #[inline(always)]
    pub fn grouping(&mut self, context: &Context, sizes: &[u32]) -> Option<u32> {
        let mut key = [0; MAX_PEGS + 1];
        let mut divisions: u32 = 1;
        for (matches, &size) in sizes.iter().enumerate() {
            key[matches] = size as u8;
            divisions = divisions.checked_mul((size + 1).checked_pow(context.exact_values(matches) as u32 - 1)?)?;
        }
        Some(*self.groupings.entry(key).or_insert_with(|| {
            self.last_grouping += 1;
            self.last_grouping
        }))
    }

    /// Numbers how each lane divides the groups. A group's first part follows from the others.
    #[inline(always)]
    pub fn divisions(context: &Context, sizes: &[u32], counts: &[ExactCounts]) -> [u32; LANES] {
        let mut divisions = [0; LANES];
        for (matches, &size) in sizes.iter().enumerate().filter(|&(_, &size)| size > 0) {
            for part in &counts[matches][1..context.exact_values(matches)] {
                for (division, &count) in divisions.iter_mut().zip(&part.0) {
                    *division = *division * (size + 1) + u32::from(count);
                }
            }
        }
        divisions
    }

    #[inline(always)]
    pub fn cost(&mut self, grouping: u32, division: u32, compute: impl FnOnce() -> u64) -> u64 {
        let key = u64::from(grouping) << 32 | u64::from(division);
        let slot = &mut self.slots[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize];
        if slot.0 != key {
            *slot = (key, compute());
        }
        slot.1
    }
}
