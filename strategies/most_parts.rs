//! Make as many different replies possible as one can.
//!
//! B. Kooi, "Yet another Mastermind strategy", ICGA Journal 28 (2005).

use crate::{Heuristic, SumOverParts};

/// The sum is the number of candidates less the number of parts.
pub(super) fn heuristic() -> impl Heuristic {
    SumOverParts::new(|size| size - 1)
}
