//! Plumbing that knows nothing of Mastermind.

pub(crate) mod arithmetic;
pub(crate) mod cells;
pub(crate) mod encoding;
mod error;
pub(crate) mod faults;
pub(crate) mod files;
pub(crate) mod json;
mod line_log;
mod locks;
pub(crate) mod memory;
pub(crate) mod numbers;
pub(crate) mod options;
mod origin;
mod progress;
mod random;
pub(crate) mod shutdown;
mod sorting;
pub(crate) mod table;
pub(crate) mod text;
mod threads;

pub use error::{Error, ErrorKind, Result};
pub(crate) use error::{bail, ensure};
pub(crate) use line_log::LineLog;
pub(crate) use locks::locked;
pub use origin::Origin;
pub(crate) use progress::Meter;
pub use progress::Progress;
pub use random::Random;
pub(crate) use random::mix;
pub(crate) use sorting::{sort_by, sort_by_key};
pub(crate) use threads::thread_pool;
