//! Spares a heuristic that has no bounds from costing the same partition twice.
//!
//! In small positions, millions of guesses make a few thousand partitions between them. Where the same group sizes
//! keep coming up, costing every way to divide those groups is quicker still, and gives their multisets a bound.

use rustc_hash::FxHashMap;

use super::exact_counts::ExactCounts;
use crate::engine::layout::ReplyLayout;
use crate::engine::scan::Scan;
use crate::engine::simd::LANES;
use crate::game::{Feedback, ReplyId, ReplyIds};

const SLOT_BITS: u32 = 14;
const MOST_GROUPINGS: usize = 1 << 16;
/// About how many divisions can be costed in the time that scanning a multiset takes.
const DIVISIONS_A_SCAN: u32 = 8;

/// One set of group sizes at one turn.
#[derive(Clone, Copy)]
pub(crate) struct Grouping {
    /// Numbers are never reused, so that the slots of forgotten groupings go stale.
    number: u32,
    /// No guess with these groups costs less.
    pub bound: u64,
    /// After this many more scans, they will have cost as much as finding the bound does, and it is found.
    scans_left: u32,
}

/// A partition is known by its group sizes, which a multiset fixes, and by how each group divides.
#[derive(Default)]
pub(crate) struct Memo {
    /// The heuristic and the kind of replies that it holds costs for.
    subject: Option<(u64, usize, Feedback)>,
    groupings: FxHashMap<(u128, u32, usize), Grouping>,
    last_grouping: u32,
    /// Keys and their costs. A new key replaces whatever is in its slot.
    slots: Vec<(u64, u64)>,
    parts: Vec<(ReplyId, u32)>,
}

impl Memo {
    pub fn begin_position(&mut self, scan: &Scan) {
        let subject = scan.query.heuristic_id.map(|id| (id, scan.rules.pegs(), scan.rules.feedback()));
        let is_spent = self.slots.is_empty() || self.last_grouping > u32::MAX / 2;
        if is_spent {
            (self.slots, self.last_grouping) = (vec![(0, 0); 1 << SLOT_BITS], 0);
        }
        if is_spent || subject.is_none() || subject != self.subject || self.groupings.len() > MOST_GROUPINGS {
            self.groupings.clear();
        }
        self.subject = subject;
    }

    /// The grouping with these sizes, each below 256, if its divisions are few enough to number in 32 bits.
    #[inline(always)]
    pub fn grouping(&mut self, scan: &Scan, sizes: &[u32]) -> Option<Grouping> {
        let packed = sizes[1..].iter().fold(0, |packed, &size| packed << 8 | u128::from(size));
        let key = (packed, sizes[0], scan.query.known.turn());
        let grouping = match self.groupings.get_mut(&key) {
            Some(grouping) if grouping.scans_left != 1 => {
                grouping.scans_left = grouping.scans_left.saturating_sub(1);
                return Some(*grouping);
            }
            Some(&mut grouping) => {
                Grouping { bound: self.least_cost(scan, sizes, 0, 0, sizes[0]), scans_left: 0, ..grouping }
            }
            None => self.new_grouping(scan.layout(), sizes)?,
        };
        self.groupings.insert(key, grouping);
        Some(grouping)
    }

    fn new_grouping(&mut self, layout: ReplyLayout, sizes: &[u32]) -> Option<Grouping> {
        let (mut numbers, mut divisions) = (1_u32, 1_u64);
        for (matches, &size) in sizes.iter().enumerate() {
            for part in 1..layout.exact_values(matches) as u32 {
                numbers = numbers.checked_mul(size + 1)?;
                // A binomial coefficient, a factor at a time.
                divisions = divisions * u64::from(size + part) / u64::from(part);
            }
        }
        self.last_grouping += 1;
        Some(Grouping { number: self.last_grouping, bound: 0, scans_left: divisions as u32 / DIVISIONS_A_SCAN + 1 })
    }

    /// The least cost of `parts` together with any division of `left` more candidates of this group, from this exact
    /// count up, and of the groups after it.
    fn least_cost(&mut self, scan: &Scan, sizes: &[u32], matches: usize, from: usize, left: u32) -> u64 {
        if left == 0 {
            return match (matches + 1..sizes.len()).find(|&next| sizes[next] > 0) {
                Some(next) => self.least_cost(scan, sizes, next, 0, sizes[next]),
                None => scan.query.cost_of(&self.parts),
            };
        }
        let (pegs, mut least) = (scan.rules.pegs(), u64::MAX);
        for exact in from..scan.layout().exact_values(matches) {
            let is_one_misplaced = matches == pegs && exact + 1 == pegs;
            let most = match scan.rules.feedback() {
                _ if exact == pegs => 1,
                Feedback::Standard if is_one_misplaced => 0,
                _ => left,
            };
            for size in 1..most + 1 {
                self.parts.push((ReplyIds::first_with_matches(matches) + exact as ReplyId, size));
                least = least.min(self.least_cost(scan, sizes, matches, exact + 1, left - size));
                self.parts.pop();
            }
        }
        least
    }

    /// Numbers how each lane divides the groups. A group's first part follows from the others.
    #[inline(always)]
    pub fn divisions(layout: ReplyLayout, sizes: &[u32], counts: &[ExactCounts]) -> [u32; LANES] {
        let mut divisions = [0; LANES];
        for (matches, &size) in sizes.iter().enumerate().filter(|&(_, &size)| size > 0) {
            for part in &counts[matches][1..layout.exact_values(matches)] {
                for (division, &count) in divisions.iter_mut().zip(&part.0) {
                    *division = *division * (size + 1) + u32::from(count);
                }
            }
        }
        divisions
    }

    #[inline(always)]
    pub fn cost(&mut self, grouping: Grouping, division: u32, compute: impl FnOnce() -> u64) -> u64 {
        let key = u64::from(grouping.number) << 32 | u64::from(division);
        let slot = &mut self.slots[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize];
        if slot.0 != key {
            *slot = (key, compute());
        }
        slot.1
    }
}
