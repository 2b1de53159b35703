use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use super::locked;
use super::text::joined;

/// How far some work has come. The library updates it, and another thread may watch a clone.
///
/// ```
/// use std::{thread, time::Duration};
///
/// use mastermind_lab::{Progress, Tournament};
///
/// let progress = Progress::new();
/// let tournament = Tournament::new().with_entrant("knuth".parse()?).with_progress(&progress);
/// let running = thread::spawn(move || tournament.run());
/// while !running.is_finished() {
///     eprintln!("{:.0}% {}", 100.0 * progress.fraction(), progress.activity());
///     thread::sleep(Duration::from_millis(100));
/// }
/// assert_eq!(progress.fraction(), 1.0);
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    steps_done: AtomicU64,
    stage: Mutex<Stage>,
    notices: Mutex<Vec<String>>,
}

/// One piece of the work, which covers `width` of the whole from `start`.
#[derive(Debug, Default)]
struct Stage {
    name: String,
    detail: String,
    /// The step within the detail.
    fine_detail: String,
    start: f64,
    width: f64,
    steps: u64,
}

impl Progress {
    /// Progress of work that has not begun.
    pub fn new() -> Self {
        Self::default()
    }

    /// An estimate of the share of the work that is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        let stage = self.stage();
        let done = self.0.steps_done.load(Relaxed).min(stage.steps);
        stage.start + stage.width * done as f64 / stage.steps.max(1) as f64
    }

    /// What is being worked on, such as `5x8 knuth`.
    pub fn activity(&self) -> String {
        let Stage { name, detail, fine_detail, .. } = &*self.stage();
        joined([name, detail, fine_detail].into_iter().filter(|text| !text.is_empty()), ": ")
    }

    /// The advice and warnings given since the last call.
    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut locked(&self.0.notices))
    }

    pub(crate) fn begin_stage(&self, name: String, start: f64, width: f64) {
        *self.stage() = Stage { name, start, width, ..Stage::default() };
    }

    /// Restarts the current stage as `steps` equal steps.
    pub(crate) fn expect_steps(&self, steps: u64) {
        let mut stage = self.stage();
        stage.steps = steps;
        self.0.steps_done.store(0, Relaxed);
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.0.steps_done.fetch_add(steps, Relaxed);
    }

    pub(crate) fn set_detail(&self, detail: String) {
        let mut stage = self.stage();
        (stage.detail, stage.fine_detail) = (detail, String::new());
    }

    pub(crate) fn set_fine_detail(&self, fine_detail: String) {
        self.stage().fine_detail = fine_detail;
    }

    pub(crate) fn notify(&self, notice: String) {
        locked(&self.0.notices).push(notice);
    }

    fn stage(&self) -> MutexGuard<'_, Stage> {
        locked(&self.0.stage)
    }
}
