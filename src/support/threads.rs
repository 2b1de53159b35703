//! Pools of threads, work shared between them, and locks.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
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

/// Runs `work` for each index below `count`. Threads take the indices from one queue, ascending, so no more pieces are
/// under way at once than there are threads.
///
/// A chain of rayon's is compiled anew for each closure, and it is large. This one is compiled once, and serves all the
/// work whose pieces take long enough for a dynamic call not to matter.
pub(crate) fn for_each_in_parallel(count: usize, work: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let take_part =
        |_| std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < count).for_each(work);
    (0..rayon::current_num_threads().min(count)).into_par_iter().with_max_len(1).for_each(take_part);
}

/// The results of `work` for each index below `count`, in their order.
pub(crate) fn map_in_parallel<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let results = Vec::from_iter((0..count).map(|_| Mutex::new(None)));
    for_each_in_parallel(count, &|index| {
        let result = work(index);
        *locked(&results[index]) = Some(result);
    });
    results.into_iter().filter_map(|result| result.into_inner().unwrap_or_else(PoisonError::into_inner)).collect()
}

/// The results of `work` for each chunk of `size` items, in their order.
pub(crate) fn map_chunks_in_parallel<I: Sync, T: Send>(
    items: &[I],
    size: usize,
    work: impl Fn(&[I]) -> T + Sync,
) -> Vec<T> {
    map_in_parallel(items.len().div_ceil(size), |chunk| work(&items[chunk * size..items.len().min((chunk + 1) * size)]))
}
