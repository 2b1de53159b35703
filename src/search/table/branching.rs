//! How finely any guess can divide a set.
//!
//! No guess divides a subset more finely than it divides the whole. So what is found for one set holds for all its parts,
//! and bounds their totals before any guess of theirs is looked at. That needs a part to allow no guess that its set did not,
//! which hard mode and the consistent pool both keep to.

/// Upper bounds that hold for every guess of a set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Branching {
    /// The most parts, apart from a winning one.
    pub parts: u32,
    /// The highest score, which counts a winning part twice. It is below `parts + 2` unless some candidate is among the
    /// guesses that make the most parts.
    pub score: u32,
}

impl Branching {
    pub const UNKNOWN: Self = Self::of_parts(u32::MAX);

    /// What follows from the most parts alone.
    #[inline]
    pub const fn of_parts(parts: u32) -> Self {
        Self { parts, score: parts.saturating_add(2) }
    }

    /// The tighter of each bound.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self { parts: self.parts.min(other.parts), score: self.score.min(other.score) }
    }
}
