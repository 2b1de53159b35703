//! A cap on a search that is counted in work, and not in seconds, so that it ends alike on every machine.
//!
//! The work that a search does depends on what its table remembers, and on which thread gets where first. So a search
//! under a cap runs on one thread, with a fixed amount of memory.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::support::memory::MEGABYTE;

/// The units that a typical machine gets through in a second. A unit is about one pair of a guess and a candidate.
const UNITS_A_SECOND: f64 = 1e10;

pub(crate) struct Work {
    allowed: u64,
    done: AtomicU64,
}

impl Work {
    /// The memory for the reply matrix and the table of one search. The matrix of Wordle's lists just fits.
    pub const BYTES: u64 = 64 * MEGABYTE;

    pub fn new(allowed: u64) -> Self {
        Self { allowed, done: AtomicU64::new(0) }
    }

    /// The units that take a typical machine about this long.
    pub fn units_in(seconds: f64) -> u64 {
        (seconds * UNITS_A_SECOND) as u64
    }

    /// The work so far, which is above what was allowed if the search was stopped.
    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// Counts some work, and tells whether it was allowed.
    pub(crate) fn spend(&self, units: u64) -> bool {
        self.done.fetch_add(units, Relaxed) + units <= self.allowed
    }
}
