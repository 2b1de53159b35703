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
