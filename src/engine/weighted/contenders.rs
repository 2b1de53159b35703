//! The best guess so far, where costs are real numbers and tie within a tolerance.

use crate::engine::heuristic::RealCost;
use crate::game::Code;

#[derive(Clone, Copy)]
pub(crate) struct Costed {
    pub guess: Code,
    pub cost: RealCost,
}

/// The guesses that may yet win. They must be offered in the order of the tie rule.
///
/// The winner is the first guess that ties with the lowest cost of all. Ties are not transitive: at a tolerance of 1,
/// the costs 5, 4.4 and 3.8 each tie with the next, and the second wins. Keeping one guess would miss it, so every guess is
/// kept that costs less than all before it. The winner is then the same however the guesses are divided into batches.
#[derive(Clone, Default)]
pub(crate) struct Contenders(Vec<Costed>);

impl Contenders {
    /// What a later guess must stay under to matter.
    #[inline]
    pub fn cutoff(&self) -> f64 {
        self.0.last().map_or(f64::INFINITY, |lowest| lowest.cost.value)
    }

    /// The first guess whose cost is NaN beats all others, so that it is found out.
    #[inline]
    pub fn offer(&mut self, guess: Code, cost: RealCost) {
        let cutoff = self.cutoff();
        if !cutoff.is_nan() && (cost.value.is_nan() || cost.value < cutoff) {
            self.0.push(Costed { guess, cost });
        }
    }

    /// Adds the contenders among guesses that come later in the order.
    pub fn followed_by(mut self, later: Self) -> Self {
        later.0.into_iter().for_each(|Costed { guess, cost }| self.offer(guess, cost));
        self
    }

    /// The winner so far, if any guess had a cost that is finite or NaN.
    pub fn best(&self) -> Option<Costed> {
        let &last = self.0.last()?;
        Some(self.0.iter().copied().find(|one| one.cost.ties_with(last.cost)).unwrap_or(last))
    }
}
