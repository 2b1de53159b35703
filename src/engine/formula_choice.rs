//! The best guess under a [`Formula`], whose real costs must be compared as whole numbers.
//!
//! The formula's table serves wherever it has one that is fine enough. A steep term defeats it: in a table of `exp(n)`
//! that reaches 600, all the guesses whose parts are below 500 seem to cost nothing. The winner shows that, since its
//! own terms are lost in the table's unit. Guesses are then costed one by one, in a unit that suits the winner so far,
//! until that unit stays.

use super::choice::Margins;
use super::formula::{Formula, LARGEST_TERM, is_usable};
use super::tabulation::Scale;
use super::{Partition, Query};
use crate::game::Code;
use crate::support::text::counted;
use crate::support::{Error, Result};

/// A scale serves if the winner's terms come to at least this share of its range. Costs then tie only if they agree to
/// nine digits or more.
const LEAST_SHARE: f64 = 1.0 / 65_536.0;
/// More than it takes to come down from the largest number to the smallest.
const MOST_RESCALINGS: usize = 64;

impl Query<'_> {
    /// `choose` finds the best guess under a heuristic with whole costs.
    pub(super) fn best_under(&self, formula: &Formula, choose: fn(&Query) -> Result<Code>) -> Result<Code> {
        // Symmetry leaves a board so few openers that a table would take longer than costing them.
        let is_opener = self.known.turn() == 1 && self.board.rules().words().is_none();
        let table =
            if is_opener && self.board.rules().secret_count() > 1 << 12 { None } else { formula.table_for(self) };
        let mut best = self.candidates[0];
        if let Some(table) = table {
            best = choose(&Query { heuristic: &*table, margins: table.margins, ..*self })?;
            let least = table.scale.range * LEAST_SHARE;
            if table.finest_term >= least || self.magnitude(formula, best)? >= least {
                return Ok(best);
            }
        }
        let mut magnitude = self.magnitude(formula, best)?;
        let margins = Margins { tolerance: Scale::tolerance(0), ..Margins::default() };
        for _ in 0..MOST_RESCALINGS {
            let scale = Scale::covering(2.0 * magnitude);
            let heuristic = &|partition: &Partition| cost_in(scale, formula.fold(formula.terms(partition)));
            best = choose(&Query { heuristic, heuristic_id: None, margins, ..*self })?;
            magnitude = self.magnitude(formula, best)?;
            let wanted = Scale::covering(2.0 * magnitude).range;
            if (scale.range * LEAST_SHARE..=scale.range).contains(&wanted) {
                break;
            }
        }
        Ok(best)
    }

    /// How large the terms of a guess's cost are, whatever their signs. Fails if one is of no use.
    pub(super) fn magnitude(&self, formula: &Formula, guess: Code) -> Result<f64> {
        self.with_partition(guess, |partition| {
            let terms: Vec<f64> = formula.terms(partition).collect();
            let Some(((reply, size), term)) = partition.parts().zip(&terms).find(|&(_, &term)| !is_usable(term)) else {
                let is_sum = formula.is_sum();
                return Ok(formula.fold(terms.into_iter().map(|term| if is_sum { term.abs() } else { term })).abs());
            };
            let fault = match term {
                _ if term.is_nan() => "is not a number".to_owned(),
                _ if term.is_infinite() => "is infinite".to_owned(),
                _ => format!("overflows ({term:.1e} is beyond {LARGEST_TERM:e})"),
            };
            Err(Error::failed(format!(
                "the term {fault} for the part of {} with the reply {reply} to {} (n={size}, N={}, turn={}); change the \
                 formula so that every part has a finite term",
                counted(size, "candidate"),
                self.board.rules().format(guess),
                self.candidates.len(),
                partition.turn(),
            )))
        })
    }
}

/// A guess with a term that is of no use costs least of all, so that it wins and is found out.
fn cost_in(scale: Scale, value: f64) -> u64 {
    const ZERO: i64 = 1 << 62;
    const FARTHEST: i64 = ZERO / 2;
    if value.is_nan() { 0 } else { (ZERO + scale.units(value).clamp(-FARTHEST, FARTHEST)) as u64 }
}
