//! Pools of threads, and locks.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::error::{Error, Result};

/// Starts a new pool, beside any that the caller runs in.
pub(crate) fn thread_pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Error::input(format!("cannot start {threads} threads ({cause}); use fewer")))
}

/// Locks even after a panic elsewhere: a user's strategy may panic, and that must fail it alone.
#[inline]
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
