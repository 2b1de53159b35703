//! A cap on a search that is counted in work, and not in seconds, so that it ends alike on every machine.
//!
//! The work that a search does depends on what its table remembers, and on which thread gets where first. So a search
//! under a cap runs on one thread, with a fixed amount of memory.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Search;
use crate::support::memory::MEGABYTE;
use crate::support::{ErrorKind, Result};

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

    /// It is above what was allowed if the search was stopped.
    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// Counts some work, and tells whether it was allowed.
    pub(super) fn spend(&self, units: u64) -> bool {
        self.done.fetch_add(units, Relaxed) + units <= self.allowed
    }
}

impl Search<'_> {
    /// What `ask` finds with this search, or nothing if that takes more `work` than is allowed.
    pub fn within<T>(&self, work: &Work, ask: impl FnOnce(Search) -> Result<T>) -> Result<Option<T>> {
        /// Listing a guess and its keys, before the search begins.
        const UNITS_A_GUESS: u64 = 200;
        if !work.spend(self.board.rules().guess_count() as u64 * (UNITS_A_GUESS + self.candidates.len() as u64)) {
            return Ok(None);
        }
        // The search cancels this handle when its work runs out.
        let progress = &self.progress.for_a_step();
        match ask(Search { work: Some(work), progress, is_alone: false, journal: None, ..*self }) {
            Err(error) if error.kind() == ErrorKind::Cancelled => self.progress.check().map(|()| None),
            found => found.map(Some),
        }
    }
}
