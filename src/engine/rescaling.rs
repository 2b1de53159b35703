//! The best guess under a [`Formula`], whose real costs must be compared as whole numbers.
//!
//! The formula's table serves wherever it has one that is fine enough. A steep term defeats it: in a table of `exp(n)`
//! that reaches 600, all the guesses whose parts are below 500 seem to cost nothing. The winner shows that, since its
//! own terms are lost in the table's unit. Guesses are then costed one by one, in a unit that suits the winner so far,
//! until that unit stays.

use super::heuristic::{Comparison, Formula, Partition, Request, Scale};
use super::position::Query;
use crate::game::Code;
use crate::support::Result;

/// A scale serves if the winner's terms come to at least this share of its range. Costs then tie only if they agree to
/// nine digits or more.
const LEAST_SHARE: f64 = 1.0 / 65_536.0;
/// This is more steps than it takes to come down from the largest number to the smallest.
const MOST_RESCALINGS: usize = 64;

impl Query<'_> {
    /// The best guess under a formula. `choose` finds the best guess under a heuristic with whole costs.
    pub(super) fn best_under(&self, formula: &Formula, choose: fn(&Query) -> Result<Code>) -> Result<Code> {
        // Symmetry leaves a board so few openers that a table would take longer than costing them.
        let is_opener = self.known.turn() == 1 && self.board.rules().words().is_none();
        let Query { board, known, candidates, progress, .. } = *self;
        let request = Request { rules: board.rules(), turn: known.turn(), candidates: candidates.len(), progress };
        let table = if is_opener && self.board.rules().secret_count() > 1 << 12 {
            None
        } else {
            formula.tables.get(formula.fold, &*formula.term, request)
        };
        let mut best = self.candidates[0];
        if let Some(table) = table {
            best = choose(&Query { heuristic: &*table, comparison: table.comparison, ..*self })?;
            let least = table.scale.range * LEAST_SHARE;
            if table.finest_term >= least || self.magnitude(formula, best)? >= least {
                return Ok(best);
            }
        }
        let mut magnitude = self.magnitude(formula, best)?;
        let comparison = Comparison { tolerance: Scale::tolerance(0), ..Comparison::default() };
        for _ in 0..MOST_RESCALINGS {
            let scale = Scale::covering(2.0 * magnitude);
            let heuristic = &|partition: &Partition| cost_in(scale, formula.fold(formula.terms(partition)));
            best = choose(&Query { heuristic, heuristic_id: None, comparison, ..*self })?;
            magnitude = self.magnitude(formula, best)?;
            let wanted = Scale::covering(2.0 * magnitude).range;
            if (scale.range * LEAST_SHARE..=scale.range).contains(&wanted) {
                break;
            }
        }
        Ok(best)
    }
}

/// A guess with a term that is not usable costs least of all, so that it wins and is found out.
fn cost_in(scale: Scale, value: f64) -> u64 {
    const ZERO: i64 = 1 << 62;
    const FARTHEST: i64 = ZERO / 2;
    if value.is_nan() { 0 } else { (ZERO + scale.units(value).clamp(-FARTHEST, FARTHEST)) as u64 }
}
