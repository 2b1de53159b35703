//! What a heuristic makes of parts that differ in weight as well as in size.

use super::formula::Formula;
use super::{Form, Heuristic, Partition};
use crate::game::Code;

/// A cost ties with the lowest if it is above it by at most this share of the lowest one's magnitude.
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
    /// If this is the lowest cost, a rival within so much of it ties.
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
    /// Whether it ties with the `lowest` cost of all.
    #[inline]
    pub fn ties_with(self, lowest: Self) -> bool {
        self.value <= lowest.value + lowest.tolerance
    }
}

/// The guesses that may yet win, of those that were offered in the order of the tie rule.
///
/// The winner is the first guess that ties with the lowest cost of all. Ties are not transitive: at a tolerance of 1,
/// the costs 5, 4.4 and 3.8 each tie with the next, and the second wins. A single leader would miss it, so every guess is
/// kept that costs less than all before it. The winner is then the same however the guesses are divided into batches.
#[derive(Clone, Default)]
pub(super) struct Contenders(Vec<(Code, Cost)>);

impl Contenders {
    /// What a later guess must stay under to matter.
    #[inline]
    pub fn limit(&self) -> f64 {
        self.0.last().map_or(f64::INFINITY, |(_, lowest)| lowest.value)
    }

    /// The first guess with a term that is of no use beats all others, so that it is found out.
    #[inline]
    pub fn offer(&mut self, guess: Code, cost: Cost) {
        let limit = self.limit();
        if !limit.is_nan() && (cost.value.is_nan() || cost.value < limit) {
            self.0.push((guess, cost));
        }
    }

    /// Adds those of guesses that come later in the order.
    pub fn followed_by(mut self, later: Self) -> Self {
        later.0.into_iter().for_each(|(guess, cost)| self.offer(guess, cost));
        self
    }

    /// The winner so far, if any guess had a finite cost or one of no use.
    pub fn leader(&self) -> Option<(Code, Cost)> {
        let &last = self.0.last()?;
        Some(self.0.iter().copied().find(|(_, cost)| cost.ties_with(last.1)).unwrap_or(last))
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
