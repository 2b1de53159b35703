//! The trait that users implement, and what the engine can learn of a heuristic beyond its costs.

use std::sync::Arc;

use super::formula::Formula;
use super::partition::Partition;
use super::weighted_cost::WeightedCost;
use crate::engine::cost::{OVERFLOW, Terms};

/// A cost for the way that a guess divides the candidates. The guess with the lowest cost is played.
///
/// The cost must depend on the partition alone: the engine skips guesses that divide the candidates alike, and may
/// ask about a partition that no guess makes.
///
/// Costs compare exactly, so scale a fraction up to a whole number. Use saturating arithmetic where one may not fit:
/// `u64::MAX` stands for an overflow, and a strategy whose every guess costs that much fails.
///
/// Any function from a [`Partition`] to a `u64` is a heuristic; a closure must name the type, as in
/// `|partition: &Partition| ...`. Where the cost is a sum or maximum over the parts, use a [`Formula`]: the engine then
/// rules out most guesses without scoring them. Only a formula can play by a prior.
///
/// ```
/// use mastermind_lab::{Heuristic, Partition};
///
/// /// Leave as few candidates as possible in doubt.
/// struct MostSingletons;
///
/// impl Heuristic for MostSingletons {
///     fn cost(&self, partition: &Partition) -> u64 {
///         partition.sizes().filter(|&size| size > 1).sum()
///     }
/// }
/// ```
pub trait Heuristic: Send + Sync {
    /// The cost of a guess that makes this partition.
    fn cost(&self, partition: &Partition) -> u64;

    /// What the engine can know of the cost. Only this crate can name the type.
    #[doc(hidden)]
    fn form(&self) -> Form<'_> {
        Form::Opaque
    }

    /// Its cost under a prior, if it heeds one. Only this crate can name the type.
    #[doc(hidden)]
    fn weighted_cost(&self) -> Option<WeightedCost<'_>> {
        None
    }
}

/// What the engine knows of a heuristic.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    /// It can only be asked about one partition after another.
    Opaque,
    /// These rank the guesses as it does, and have bounds.
    Terms(&'a Terms),
    /// It has other terms in each position.
    Formula(&'a Formula),
}

impl<F: Fn(&Partition) -> u64 + Send + Sync> Heuristic for F {
    fn cost(&self, partition: &Partition) -> u64 {
        self(partition)
    }
}

impl Heuristic for Box<dyn Heuristic + '_> {
    fn cost(&self, partition: &Partition) -> u64 {
        (**self).cost(partition)
    }

    fn form(&self) -> Form<'_> {
        (**self).form()
    }

    fn weighted_cost(&self) -> Option<WeightedCost<'_>> {
        (**self).weighted_cost()
    }
}

impl<H: Heuristic + ?Sized> Heuristic for Arc<H> {
    fn cost(&self, partition: &Partition) -> u64 {
        (**self).cost(partition)
    }

    fn form(&self) -> Form<'_> {
        (**self).form()
    }

    fn weighted_cost(&self) -> Option<WeightedCost<'_>> {
        (**self).weighted_cost()
    }
}

impl Heuristic for Formula {
    fn cost(&self, partition: &Partition) -> u64 {
        // The bits of a float are ordered as its magnitude is, so they make a whole cost of the same order.
        const SIGN: u64 = 1 << 63;
        /// The low bits of a value, which rounding errors reach.
        const DROPPED: u32 = 14;
        let value = self.value(partition);
        let magnitude = (value.abs().to_bits() + (1 << (DROPPED - 1))) >> DROPPED;
        match value {
            _ if value.is_nan() => OVERFLOW,
            ..0.0 => SIGN - magnitude,
            _ => SIGN + magnitude,
        }
    }

    fn form(&self) -> Form<'_> {
        Form::Formula(self)
    }

    fn weighted_cost(&self) -> Option<WeightedCost<'_>> {
        Some(WeightedCost::Formula(self))
    }
}

/// A built-in heuristic, and the cost that takes its place under a prior. With none, it plays as if there were no prior.
pub(crate) struct UnderAPrior<H>(pub H, pub Option<WeightedCost<'static>>);

impl<H: Heuristic> Heuristic for UnderAPrior<H> {
    fn cost(&self, partition: &Partition) -> u64 {
        self.0.cost(partition)
    }

    fn form(&self) -> Form<'_> {
        self.0.form()
    }

    fn weighted_cost(&self) -> Option<WeightedCost<'_>> {
        self.1
    }
}
