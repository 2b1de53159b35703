//! About what a set's total will be, from its size. An estimate orders guesses, and proves nothing.

/// An estimate counts so many units to a guess, so that it can be a whole number.
const ESTIMATE_SCALE: u64 = 256;

/// The factor by which a good guess shrinks a set, given the kinds of reply that do not win.
///
/// Parts are far from even, so it is under half their number: 6.4 for the 14 of four pegs. This is a fit to optimal
/// trees, and only ever orders guesses or words a warning.
pub(crate) fn effective_branching(replies: u32) -> f64 {
    0.46 * f64::from(replies)
}

/// Two guesses a candidate while the replies could tell them all apart, and then one more each time that the set
/// grows by the effective branching.
pub(crate) fn estimate(size: usize, replies: u32) -> u64 {
    let (size, replies) = (size as f64, replies.clamp(5, 60));
    let told_apart_at_once = 0.75 * f64::from(replies);
    let beyond =
        (size - 2.0).max(0.0) * libm::log1p(size / told_apart_at_once) / libm::log(effective_branching(replies));
    (((2.0 * size - 1.0).max(0.0) + beyond) * ESTIMATE_SCALE as f64) as u64
}

/// About how far the bound from looking one move ahead is below a set's total, for each candidate and at some scale.
///
/// The bound is nearly exact while two guesses could tell the candidates apart, and falls ever further short until the set
/// is five times that size. This is a fit to the solved sets of 4x9 and 5x6.
pub(crate) fn shortfall(size: usize, replies: u32) -> f64 {
    let told_apart = 0.11 * f64::from(replies.clamp(5, 24).pow(2));
    libm::log(size as f64 / told_apart).clamp(0.1, 1.6)
}
