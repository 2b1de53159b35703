//! Tells how far the trial of one opener has come, and the best total so far.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::search::space::Part;
use crate::search::table::IMPOSSIBLE;
use crate::support::{Progress, locked};

const STEPS_AN_OPENER: u64 = 1 << 20;

pub(crate) struct OpenerProgress<'a> {
    progress: &'a Progress,
    /// Such as `opener 1123 (2 of 5)`.
    label: String,
    all_effort: f64,
    steps_done: AtomicU64,
    best_total: Mutex<Option<u64>>,
}

impl<'a> OpenerProgress<'a> {
    pub fn expect_openers(progress: &Progress, count: usize) {
        progress.expect_steps(STEPS_AN_OPENER * count as u64);
    }

    pub fn begin(progress: &'a Progress, label: String, parts: &[Part], best_total: Option<u64>) -> Self {
        let all_effort = parts.iter().map(effort).sum();
        let begun =
            Self { progress, label, all_effort, steps_done: AtomicU64::new(0), best_total: Mutex::new(best_total) };
        begun.show();
        begun
    }

    /// Puts a part's own total in place of the estimate that the best total had for it.
    pub fn replace_estimate(&self, estimate: u64, total: u64) {
        locked(&self.best_total).iter_mut().for_each(|best| *best = (*best + total).saturating_sub(estimate));
    }

    pub fn finish_part(&self, part: &Part) {
        let steps = (STEPS_AN_OPENER as f64 * effort(part) / self.all_effort) as u64;
        self.steps_done.fetch_add(steps, Relaxed);
        self.progress.advance(steps);
        self.show();
    }

    /// An opener that loses ends before all its parts are done.
    pub fn finish(self) {
        self.progress.advance(STEPS_AN_OPENER.saturating_sub(self.steps_done.into_inner()));
    }

    fn show(&self) {
        let best_total = *locked(&self.best_total);
        self.progress.set_detail(match best_total.filter(|&total| total < IMPOSSIBLE) {
            Some(total) => format!("{}, best total so far {total}", self.label),
            None => self.label.clone(),
        });
    }
}

fn effort(part: &Part) -> f64 {
    f64::from(part.size).powi(2)
}
