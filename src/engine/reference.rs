//! The plain definition of the best guess, which the tests and benchmarks compare the engine with.

use super::heuristic::Form;
use super::position::Query;
use super::scan::BestSoFar;
use super::weighted::WeightedScan;
use crate::game::Code;
use crate::support::Result;

impl Query<'_> {
    /// Scores every guess against every candidate, with no vectors, bounds or symmetry.
    pub fn best_guess_plainly(&self) -> Result<Code> {
        if let Some(weighted_cost) = self.weighted_cost() {
            return WeightedScan::new(self, weighted_cost).best_guess_plainly();
        }
        if let (Form::Formula(formula), [_, _, ..]) = (self.heuristic.form(), self.candidates) {
            return self.best_under(formula, |query| query.best_guess_plainly());
        }
        if let [only] = *self.candidates {
            return Ok(only);
        }
        let mut best = BestSoFar::new(self);
        for guess in self.pool()? {
            let can_win = self.candidates.binary_search(&guess).is_ok().into();
            best.offer(guess, self.cost_plainly(guess), can_win);
        }
        best.winner()
    }
}
