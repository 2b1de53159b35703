//! What a run measures under a prior, beside its counts.
//!
//! Each game counts as often as its secret has units of weight. A sample is drawn by weight already, so there a secret
//! stands for all those that it was drawn among, unless it is so heavy that it was sure to be drawn.

use serde::{Deserialize, Serialize};

use super::Outcome;
use super::measurements::add_counts;
use super::statistics::Draw;
use crate::game::{Code, Rules, Weights};
use crate::tree::total_guesses;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WeightedCounts {
    /// The fewest units that a secret of the sample stands for; 0 if none was left to chance.
    units_a_draw: u64,
    /// By length, from 1, over all trials.
    pub distribution: Vec<u64>,
    pub lost: u64,
    pub trial_totals: Vec<u64>,
}

impl WeightedCounts {
    /// No games yet, of a run that plays so many secrets. Nothing unless the rules weigh them.
    pub fn new(rules: &Rules, secrets: u32) -> Option<Self> {
        let units_a_draw = rules.weights()?.units_a_draw(secrets);
        Some(Self { units_a_draw, distribution: Vec::new(), lost: 0, trial_totals: Vec::new() })
    }

    /// Adds a trial, from the length and the secret of each game. A lost one has the length 0.
    #[must_use]
    pub fn with_trial(mut self, rules: &Rules, games: impl Iterator<Item = (usize, Code)>) -> Self {
        let mut by_length = vec![0];
        for (length, secret) in games {
            by_length.resize(by_length.len().max(length + 1), 0);
            by_length[length] += rules.weights().map_or(0, |weights| self.units(weights, secret));
        }
        self.lost += by_length[0];
        self.trial_totals.push(total_guesses(&by_length[1..]));
        add_counts(&mut self.distribution, &by_length[1..]);
        self
    }

    /// Adds later trials on the same secrets.
    #[must_use]
    pub(super) fn then(mut self, mut later: Self) -> Self {
        add_counts(&mut self.distribution, &later.distribution);
        self.trial_totals.append(&mut later.trial_totals);
        self
    }

    /// Adds the same trials on other secrets.
    #[must_use]
    pub(super) fn beside(mut self, other: Self) -> Self {
        add_counts(&mut self.distribution, &other.distribution);
        add_counts(&mut self.trial_totals, &other.trial_totals);
        self
    }

    /// Whether it can go with counts of so many lengths and trials.
    pub(super) fn fits(&self, lengths: usize, trials: usize) -> bool {
        let sum = |counts: &[u64]| counts.iter().copied().map(u128::from).sum::<u128>();
        let by_length: u128 = (1..).zip(&self.distribution).map(|(length, &units)| length * u128::from(units)).sum();
        (self.distribution.len(), self.trial_totals.len()) == (lengths, trials)
            && by_length == sum(&self.trial_totals)
            && sum(&self.distribution) + u128::from(self.lost) <= u64::MAX.into()
    }

    fn units(&self, weights: Weights, secret: Code) -> u64 {
        Some(weights.units(secret)).filter(|&units| units > 0).map_or(0, |units| units.max(self.units_a_draw))
    }
}

impl Outcome {
    /// How much a game against `secret` counts, at some scale.
    pub(crate) fn weight_of(&self, secret: Code) -> f64 {
        let counts = self.measurements().and_then(|measured| measured.weighted.as_ref());
        counts.zip(self.rules.weights()).map_or(1.0, |(counts, weights)| counts.units(weights, secret) as f64)
    }

    /// Whether it played under a prior, and left out no secret that weighs anything.
    pub(crate) fn has_all_the_weight(&self) -> bool {
        self.measurements().and_then(|measured| measured.weighted.as_ref()).is_some_and(|all| all.units_a_draw == 0)
    }

    /// How each secret that it played came to be played, in their order. Nothing unless the rules weigh them.
    pub(super) fn draws(&self) -> Option<Vec<Draw>> {
        let (measured, weights) = (self.measurements()?, self.rules.weights()?);
        let draw = |secret: Code| {
            let weight = self.weight_of(secret);
            Draw { weight, chance: if weight > 0.0 { weights.units(secret) as f64 / weight } else { 1.0 } }
        };
        Some(measured.scores().iter().map(|score| draw(self.rules.guess_space().code(score.secret))).collect())
    }
}
