//! The bound that follows from a set's size alone. `LookAhead` needs it to be convex in the size.

use crate::search::table::{Branching, IMPOSSIBLE};

/// The least total of `size` candidates if each guess divides them as finely as the `branching` allows.
///
/// With 3 parts beside a winning one, one of 10 candidates is won at the first guess, three at the second and the other six
/// at the third: 10 + 9 + 6 guesses are played.
///
/// That takes a first guess with a score of 5. The first three turns of `n` games add up to at least `3n` less that score, so
/// each point that the highest score lacks costs one more guess. Those turns then total the larger of `2n - 1` and `3n` less
/// the highest score, which is convex in `n`, as each later turn is.
#[inline]
pub(crate) fn least_total(size: usize, branching: Branching, guesses_left: u32) -> u64 {
    let score_needed = (size as u64 + 1).min(u64::from(branching.parts) + 2);
    let (mut left, mut wins, mut total) = (size as u64, 1, score_needed.saturating_sub(branching.score.into()));
    for _ in 0..guesses_left {
        total += left;
        left = left.saturating_sub(wins);
        if left == 0 {
            return total;
        }
        wins *= u64::from(branching.parts.max(1));
    }
    if left == 0 { total } else { IMPOSSIBLE }
}

/// The most candidates that so many guesses can break, by the same count: 1 + 3 + 9 for three guesses and 3 parts.
pub(crate) fn capacity(parts: u32, guesses: u32) -> u64 {
    (0..guesses).fold(0, |below: u64, _| below.saturating_mul(parts.max(1).into()).saturating_add(1))
}
