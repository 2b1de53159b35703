//! The budget of the search. It counts work and not time, so that any machine gives the same answer.
//!
//! A unit is about a nanosecond of a typical machine. The prices were fitted to timings, and need only be rough.

use crate::support::Progress;

const UNITS_A_SECOND: f64 = 1e9;

pub(super) struct Work<'a> {
    pub done: u64,
    pub allowed: u64,
    progress: &'a Progress,
}

impl<'a> Work<'a> {
    /// As much as a typical machine does in about `seconds`. The progress shows the share that is used.
    pub fn for_seconds(seconds: f64, progress: &'a Progress) -> Self {
        let allowed = (seconds * UNITS_A_SECOND) as u64;
        progress.expect_steps(allowed);
        Self { done: 0, allowed, progress }
    }

    pub fn add(&mut self, units: u64) {
        self.done += units;
        self.progress.advance(units);
    }

    /// Whether the search must stop: the work is used up, or the run is cancelled.
    pub fn is_over(&self) -> bool {
        self.done >= self.allowed || self.progress.is_cancelled()
    }
}
