use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks even after a panic elsewhere: a user's strategy may panic, and that must fail it alone.
#[inline]
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
