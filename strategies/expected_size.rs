//! Leave the fewest candidates on average.
//!
//! R. W. Irving, "Towards an optimum Mastermind strategy", Journal of Recreational Mathematics 11 (1979).

use crate::{Heuristic, SumOverParts};

/// A part is reached as often as it is large, so the expected size is the sum of squares over a constant.
pub(super) fn heuristic() -> impl Heuristic {
    SumOverParts::new(|size| size * size)
}
