//! The floors of groups if each exact peg of each candidate costs a multiplier more. `convex_bound` has the idea.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::floors::{Floors, LowestPrices};
use super::terms::Fold;
use crate::support::locked;

/// Larger groups get no bound, since their tables would take too much memory.
const LARGEST_GROUP: usize = 1 << 15;

pub(super) struct LeaningFloors {
    pub multiplier: u64,
    /// `by_parts[parts - 1][size]` is for the group that can have so many parts.
    pub by_parts: Vec<Vec<u64>>,
}

/// Those of one cost, by the pegs and the size of position that they suit.
#[derive(Clone, Default)]
pub(super) struct LeaningBySize(Arc<Mutex<FxHashMap<[usize; 2], Arc<LeaningFloors>>>>);

impl LeaningBySize {
    /// Those that suit a position of about so many candidates.
    pub fn get(&self, floors: &Floors, pegs: usize, candidates: usize) -> Arc<LeaningFloors> {
        // Rounded up, so that positions share them: to two binary digits, or to one where a table takes long to make.
        let steps = if candidates > 512 { 1 } else { 4 };
        let size = candidates.next_multiple_of((candidates.next_power_of_two() / steps).max(1)).min(2 * LARGEST_GROUP);
        if let Some(known) = locked(&self.0).get(&[pegs, size]) {
            return known.clone();
        }
        // Made outside the lock, so that other threads go on meanwhile.
        let made = Arc::new(LeaningFloors::new(floors, pegs, size));
        locked(&self.0).entry([pegs, size]).or_insert(made).clone()
    }
}

impl LeaningFloors {
    fn new(floors: &Floors, pegs: usize, size: usize) -> Self {
        // A good guess's largest parts hold about a sixth of the candidates. At this multiplier, the cheapest division
        // shrinks by about a quarter with each exact peg, which was measured to rule out the most.
        let multiplier = steepening(floors, size / 8, size / 6);
        let largest = if multiplier == 0 { 0 } else { size.min(LARGEST_GROUP) };
        let mut prices = LowestPrices::of_no_parts(largest);
        let of_group = |parts| {
            // Under a shared term, a group has the parts of the one before it and one more.
            let mut first_new = parts - 1;
            if !floors.are_shared() {
                (prices, first_new) = (LowestPrices::of_no_parts(largest), 0);
            }
            for exact in first_new..parts {
                let charge = multiplier.saturating_mul(exact as u64);
                prices = prices.with_part(|size| floors.price(parts, exact, size).saturating_add(charge));
            }
            prices.costs(Fold::Sum)
        };
        Self { multiplier, by_parts: (1..=pegs + 1).map(of_group).collect() }
    }
}

/// How much more a candidate adds to a part of the `larger` size than to one of the `smaller`.
fn steepening(floors: &Floors, smaller: usize, larger: usize) -> u64 {
    let Some(last) = floors.largest_priced() else { return 0 };
    // Past the table's end, two sizes in the same ratio stand in.
    let (smaller, larger) = if larger > last { (smaller * last / larger, last) } else { (smaller, larger) };
    floors.price(1, 0, larger) - floors.price(1, 0, smaller)
}
