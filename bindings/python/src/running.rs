//! Runs the engine beside the interpreter, which stays free to show progress and to notice Ctrl-C.
//!
//! Each run has a pool of threads to itself, which is reused only after that run has ended, and only in the same
//! process. So a callback that never returns cannot hold up the next run. Neither can a fork, which copies a pool
//! without its threads.
//!
//! Whatever may use threads must go through [`run`]. Anywhere else it would start rayon's global pool, which cannot be
//! replaced, and a forked child would wait for ever for that pool's threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use mastermind_lab::{Error, Progress};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::Result;

/// How often the interpreter checks for signals and shows progress.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// An interrupted run gets this many such pauses to stop its programs and unlock its folder. Then it is abandoned.
const LOOKS_TO_STOP: u32 = 6;
/// Callbacks run on the pool's threads, so those need as much stack as the interpreter's own.
const STACK_BYTES: usize = 16 << 20;

/// Idle pools, each with the id of the process that made it. Only a thread that holds the GIL takes this lock, so a
/// fork never copies it while it is held.
static SPARE_POOLS: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());

static RUNS_STARTED: AtomicU64 = AtomicU64::new(0);

/// The number of runs so far, apart from those that a callback started.
pub fn runs_started() -> u64 {
    RUNS_STARTED.load(Relaxed)
}

/// Runs `work` on other threads and waits for it. Ctrl-C cancels its `Progress`, and raises `KeyboardInterrupt`.
pub fn run<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Progress) -> mastermind_lab::Result<T> + Send + 'static,
) -> Result<T> {
    let progress = Progress::new();
    // A callback is already on a pool's thread, and the outer run watches for Ctrl-C.
    if rayon::current_thread_index().is_some() {
        return Ok(py.detach(|| work(&progress))?);
    }
    RUNS_STARTED.fetch_add(1, Relaxed);
    let (pool, (sender, mut receiver), handle) = (spare_pool()?, mpsc::channel(), progress.clone());
    pool.spawn(move || drop(sender.send(work(&handle))));
    let mut wait = |time: Duration| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time))
    };
    let watcher = py.import("mastermind_lab._watcher")?.call_method0("Watcher")?;
    let ended = loop {
        let received = wait(BETWEEN_LOOKS);
        let is_running = matches!(received, Err(RecvTimeoutError::Timeout));
        let show = || watcher.call_method1("show", (progress.fraction(), progress.activity())).map(drop);
        let watched = py.check_signals().and_then(|()| tell(py, progress.take_notices()));
        match watched.and_then(|()| if is_running { show() } else { Ok(()) }) {
            Ok(()) if is_running => {}
            Ok(()) => break Ok(received),
            Err(interruption) => {
                progress.cancel();
                for _ in 0..LOOKS_TO_STOP {
                    drop(watcher.call_method0("interrupt"));
                    if !matches!(wait(BETWEEN_LOOKS), Err(RecvTimeoutError::Timeout)) {
                        break;
                    }
                }
                break Err(interruption);
            }
        }
    };
    watcher.call_method0("close")?;
    let result = ended?.map_err(|_| Error::failed("the engine panicked; please report this"))?;
    SPARE_POOLS.lock().unwrap_or_else(PoisonError::into_inner).push((std::process::id(), pool));
    Ok(result?)
}

/// Gives the library's notes as warnings.
pub fn tell(py: Python, notes: Vec<String>) -> PyResult<()> {
    notes.into_iter().try_for_each(|note| py.import("mastermind_lab._errors")?.call_method1("tell", (note,)).map(drop))
}

fn spare_pool() -> Result<ThreadPool> {
    let mut spares = SPARE_POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(place) = spares.iter().rposition(|&(process, _)| process == std::process::id()) {
        return Ok(spares.remove(place).1);
    }
    // Without a handler, a panic would abort the process.
    let pool = ThreadPoolBuilder::new().stack_size(STACK_BYTES).panic_handler(drop).build();
    Ok(pool.map_err(|cause| Error::failed(format!("cannot start threads: {cause}")))?)
}
