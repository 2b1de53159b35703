//! What a cost is made of: a term for each part, and a way to combine them.

use std::sync::Arc;

/// The term of a part of any size.
pub(crate) type Term = Arc<dyn Fn(u64) -> u64 + Send + Sync>;

/// A [`Term`] is tabulated for sizes below this.
pub(crate) const TABULATED: usize = 8192;

/// How the terms of a guess's parts make its cost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fold {
    Sum,
    Max,
    /// A maximum whose term is the size less one, and so needs no look-up.
    LargestPart,
}

/// The cost that stands for any that is too large to hold.
pub(crate) const OVERFLOW: u64 = u64::MAX;
