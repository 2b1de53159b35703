//! What a total counts: every game once, or each by the weight of its secret. Each measure chooses its own bounds.

mod ranks;
mod unweighted;
mod weighted;

pub(crate) use unweighted::Unweighted;
pub(crate) use weighted::Weighted;
