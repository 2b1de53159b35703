//! Minimax: make the largest part as small as possible.
//!
//! D. E. Knuth, "The computer as Master Mind", Journal of Recreational Mathematics 9 (1977).

use crate::{Heuristic, LargestPart};

pub(super) fn heuristic() -> impl Heuristic {
    LargestPart
}
