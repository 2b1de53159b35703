//! What a heuristic makes of parts that differ in weight as well as in size.

use super::formula::Formula;
use super::partition::Partition;

/// A cost ties with the lowest if it is above it by at most this share of the lowest one's magnitude.
const TOLERANCE: f64 = 1e-11;

/// A cost under a prior. `p` is a part's share of the weight, and `n` its size.
#[derive(Clone, Copy)]
pub enum WeightedCost<'a> {
    /// The sum of `p log2 p`.
    Entropy,
    /// The sum of `p n`.
    ExpectedSize,
    /// The formula's own cost, in which `p` follows the prior.
    Formula(&'a Formula),
}

/// A real cost, which is NaN if a formula has a term that is not usable.
#[derive(Clone, Copy)]
pub(crate) struct RealCost {
    pub value: f64,
    /// If this is the lowest cost, a rival within so much of it ties.
    pub tolerance: f64,
}

impl WeightedCost<'_> {
    pub(crate) fn cost(self, partition: &Partition) -> RealCost {
        let (value, magnitude) = match self {
            Self::Entropy => (partition.shares().map(times_its_log).sum(), 1.0),
            Self::ExpectedSize => {
                let mean = partition.shares().zip(partition.sizes()).map(|(share, size)| share * size as f64).sum();
                (mean, mean)
            }
            Self::Formula(formula) => {
                let mut magnitude = 0.0;
                let value = formula.fold(formula.terms(partition).inspect(|term| magnitude += term.abs()));
                (value, if formula.is_sum() { magnitude } else { value.abs() })
            }
        };
        RealCost { value, tolerance: TOLERANCE * magnitude }
    }

    /// The cost of telling apart all the candidates that have these shares, if no guess can cost less.
    pub(crate) fn bound(self, shares: &[f64]) -> Option<f64> {
        match self {
            Self::Entropy => Some(shares.iter().copied().map(times_its_log).sum()),
            Self::ExpectedSize => Some(1.0),
            Self::Formula(_) => None,
        }
    }
}

/// `x log2 x`, which tends to 0 with `x`.
#[inline]
pub(crate) fn times_its_log(number: f64) -> f64 {
    if number > 0.0 { number * libm::log2(number) } else { 0.0 }
}

impl RealCost {
    /// Whether it ties with the `lowest` cost of all.
    #[inline]
    pub fn ties_with(self, lowest: Self) -> bool {
        self.value <= lowest.value + lowest.tolerance
    }
}
