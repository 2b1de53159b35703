//! The lower bounds of groups when each exact peg of each candidate costs a multiplier more.
//!
//! `multisets/lagrangian_filter.rs` has the idea and an example.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::fold::Fold;
use super::lower_bounds::{LowerBounds, LowestPrices};
use crate::support::locked;

/// Larger groups get no bound, since their tables would take too much memory.
const LARGEST_GROUP: usize = 1 << 15;

pub(crate) struct LagrangianBounds {
    pub multiplier: u64,
    /// `by_parts[parts - 1][size]` is for the group that can have so many parts.
    pub by_parts: Vec<Vec<u64>>,
}

/// One cost's bounds, by the number of pegs and the size of the position.
#[derive(Clone, Default)]
pub(crate) struct LagrangianCache(Arc<Mutex<FxHashMap<[usize; 2], Arc<LagrangianBounds>>>>);

impl LagrangianCache {
    /// The bounds for a position with about this many candidates.
    pub fn get(&self, bounds: &LowerBounds, pegs: usize, candidates: usize) -> Arc<LagrangianBounds> {
        // Sizes are rounded up so that positions share a table, and more coarsely where a table takes long to make.
        let steps = if candidates > 512 { 1 } else { 4 };
        let size = candidates.next_multiple_of((candidates.next_power_of_two() / steps).max(1)).min(2 * LARGEST_GROUP);
        if let Some(known) = locked(&self.0).get(&[pegs, size]) {
            return known.clone();
        }
        // The table is made outside the lock, so that other threads go on meanwhile.
        let made = Arc::new(LagrangianBounds::new(bounds, pegs, size));
        locked(&self.0).entry([pegs, size]).or_insert(made).clone()
    }
}

impl LagrangianBounds {
    fn new(bounds: &LowerBounds, pegs: usize, size: usize) -> Self {
        // A good guess's largest parts hold about a sixth of the candidates. At this multiplier, the cheapest division
        // shrinks by about a quarter with each exact peg, which was measured to rule out the most.
        let multiplier = steepening(bounds, size / 8, size / 6);
        let largest = if multiplier == 0 { 0 } else { size.min(LARGEST_GROUP) };
        let mut prices = LowestPrices::of_no_parts(largest);
        let of_group = |parts| {
            // Under a shared term, a group has the parts of the one before it and one more.
            let mut first_new = parts - 1;
            if !bounds.are_shared() {
                (prices, first_new) = (LowestPrices::of_no_parts(largest), 0);
            }
            for exact in first_new..parts {
                let charge = multiplier.saturating_mul(exact as u64);
                prices = prices.with_part(|size| bounds.price(parts, exact, size).saturating_add(charge));
            }
            prices.costs(Fold::Sum)
        };
        Self { multiplier, by_parts: (1..=pegs + 1).map(of_group).collect() }
    }
}

/// How much more a candidate adds to a part of the `larger` size than to one of the `smaller`.
fn steepening(bounds: &LowerBounds, smaller: usize, larger: usize) -> u64 {
    let Some(last) = bounds.largest_priced() else { return 0 };
    // Past the table's end, two sizes in the same ratio stand in.
    let (smaller, larger) = if larger > last { (smaller * last / larger, last) } else { (smaller, larger) };
    bounds.price(1, 0, larger) - bounds.price(1, 0, smaller)
}
