//! What a heuristic makes of parts that differ in weight as well as in size.

use super::formula::Formula;
use super::{Form, Heuristic, Partition};

/// Costs tie if they differ by less than this share of their magnitude.
const TOLERANCE: f64 = 1e-11;

/// A cost under a prior. `p` is a part's share of the weight, and `n` its size.
#[derive(Clone, Copy)]
pub enum Weighing<'a> {
    /// The sum of `p log2 p`.
    Entropy,
    /// The sum of `p n`.
    ExpectedSize,
    /// Whatever it says.
    Formula(&'a Formula),
}

/// A real cost, which is NaN if a formula has a term that is of no use.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub value: f64,
    /// A rival within so much of it ties.
    pub tolerance: f64,
}

impl Weighing<'_> {
    pub(super) fn cost(self, partition: &Partition) -> Cost {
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
        Cost { value, tolerance: TOLERANCE * magnitude }
    }

    /// The cost of telling apart all the candidates that have these shares, if no guess can cost less.
    pub(super) fn floor(self, shares: &[f64]) -> Option<f64> {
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

impl Cost {
    /// Above that of any guess.
    pub const NONE: Self = Self { value: f64::INFINITY, tolerance: 0.0 };

    /// What a rival must stay under.
    #[inline]
    pub fn limit(self) -> f64 {
        self.value - self.tolerance
    }

    /// A guess with a term that is of no use beats all others, so that it is found out.
    #[inline]
    pub fn beats(self, other: Self) -> bool {
        !other.value.is_nan() && (self.value.is_nan() || self.value < other.limit())
    }
}

/// A built-in heuristic, and the cost that takes its place under a prior. With none, it plays as if there were no prior.
pub(crate) struct UnderAPrior<H>(pub H, pub Option<Weighing<'static>>);

impl<H: Heuristic> Heuristic for UnderAPrior<H> {
    fn cost(&self, partition: &Partition) -> u64 {
        self.0.cost(partition)
    }

    fn form(&self) -> Form<'_> {
        self.0.form()
    }

    fn weighing(&self) -> Option<Weighing<'_>> {
        self.1
    }
}
