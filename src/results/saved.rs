//! An outcome as JSON: a finished pair of an unfinished run, or a shard's part of one.

use serde::{Deserialize, Serialize};

use super::measurements::Score;
use super::{Measurements, Outcome};
use crate::game::Rules;
use crate::strategy::Basis;
use crate::tree::Tree;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedOutcome {
    pub rules: String,
    pub strategy: String,
    seconds: f64,
    result: SavedResult,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedResult {
    Measured(SavedMeasurements),
    Failure(String),
}

#[derive(Serialize, Deserialize)]
struct SavedMeasurements {
    basis: Basis,
    is_random: bool,
    opener: Option<u32>,
    trial_totals: Vec<u64>,
    distribution: Vec<u64>,
    /// See [`Tree::to_numbers`].
    trees: Vec<Vec<[u32; 4]>>,
    /// Each secret's rank, longest game and total.
    scores: Vec<(u32, u32, u64)>,
}

impl SavedOutcome {
    pub fn of(outcome: &Outcome) -> Self {
        let save = |measured: &Measurements| SavedMeasurements {
            basis: measured.basis,
            is_random: measured.is_random,
            opener: measured.opener,
            trial_totals: measured.trial_totals.clone(),
            distribution: measured.distribution.clone(),
            trees: measured.trees.iter().map(Tree::to_numbers).collect(),
            scores: measured.scores.iter().map(|score| (score.secret, score.max, score.total)).collect(),
        };
        let result = match &outcome.measured {
            Ok(measured) => SavedResult::Measured(save(measured)),
            Err(failure) => SavedResult::Failure(failure.clone()),
        };
        Self { rules: outcome.rules.to_string(), strategy: outcome.strategy.clone(), seconds: outcome.seconds, result }
    }

    /// The outcome, or what is wrong with it.
    pub fn restore(self, rules: &Rules) -> Result<Outcome, &'static str> {
        let measured = match self.result {
            SavedResult::Failure(failure) => Err(failure),
            SavedResult::Measured(SavedMeasurements {
                basis,
                is_random,
                opener,
                trial_totals,
                distribution,
                trees,
                scores,
            }) => {
                let trees: Option<Vec<Tree>> = trees.iter().map(|nodes| Tree::from_numbers(rules, nodes)).collect();
                let trees = trees.ok_or("a tree is malformed")?;
                let scores = scores.into_iter().map(|(secret, max, total)| Score { secret, max, total }).collect();
                let measured = Measurements { basis, is_random, opener, trial_totals, distribution, trees, scores };
                measured.check(rules)?;
                Ok(measured)
            }
        };
        Ok(Outcome { rules: rules.clone(), strategy: self.strategy, seconds: self.seconds, measured })
    }
}
