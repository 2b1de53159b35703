use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Error, Result};

/// A pool of its own, beside any that the caller runs in.
pub(crate) fn thread_pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Error::input(format!("cannot start {threads} threads ({cause}); use fewer")))
}
