//! The lowest totals so far among the guesses of one position, which threads share.

use std::sync::Mutex;

use crate::proof::Bound;
use crate::search::table::IMPOSSIBLE;
use crate::support::locked;

/// Guesses are known by their places in the move order. A tie goes to the earlier one, whichever is searched first.
pub(super) struct Lowest {
    count: usize,
    /// Totals from here up are of no interest.
    cutoff: u64,
    /// The totals ascend, each with the place of its guess.
    totals: Mutex<Vec<(u64, usize)>>,
}

impl Lowest {
    pub fn new(count: usize, cutoff: u64) -> Self {
        Self { count, cutoff, totals: Mutex::default() }
    }

    /// The total that the guess at this place must stay under to be among them.
    pub fn cutoff_at(&self, place: usize) -> u64 {
        let last = locked(&self.totals).get(self.count - 1).copied();
        last.map_or(self.cutoff, |(total, last_place)| total + u64::from(place < last_place))
    }

    pub fn add(&self, place: usize, bound: Bound) {
        let mut totals = locked(&self.totals);
        if let Bound::Exactly(total) = bound
            && total < self.cutoff
            && let Err(at) = totals.binary_search(&(total, place))
        {
            totals.insert(at, (total, place));
            totals.truncate(self.count);
        }
    }

    pub fn totals(&self) -> Vec<(u64, usize)> {
        locked(&self.totals).clone()
    }

    /// What is known of the guess at this place, once every guess has been searched.
    pub fn bound_at(&self, place: usize) -> Bound {
        let own = self.totals().into_iter().find(|&(_, own)| own == place);
        own.map_or_else(|| reaching(self.cutoff_at(usize::MAX)), |(total, _)| Bound::Exactly(total))
    }
}

/// What is known of a total that has reached a cutoff.
pub(super) fn reaching(cutoff: u64) -> Bound {
    if cutoff >= IMPOSSIBLE { Bound::Impossible } else { Bound::AtLeast(cutoff) }
}
