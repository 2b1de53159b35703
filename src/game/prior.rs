//! How likely each secret is.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Code, CodeSpace, Rules, Split};
use crate::support::text::quoted;
use crate::support::{Result, ensure};

/// About what the whole numbers of a prior add up to. The games of a million trials then still fit in 64 bits.
pub(crate) const ALL_UNITS: u64 = 1 << 44;

/// A weight for each secret, by its rank.
pub(super) struct Prior {
    given: Vec<f64>,
    /// The same in whole numbers, so that sums do not depend on their order. Only a weight of 0 has none.
    pub(super) units: Vec<u64>,
    pub(super) all_units: u64,
    /// Whether the units keep the ratios exactly.
    is_exact: bool,
    is_even: bool,
    is_symmetric: bool,
}

/// A prior that is not even.
#[derive(Clone, Copy)]
pub(crate) struct Weights<'a> {
    pub(super) prior: &'a Prior,
    pub(super) space: CodeSpace<'a>,
    /// Where units are rounded afresh for some candidates.
    rounding: Option<Rounding>,
}

impl Rules {
    /// The same game, in which each secret is as likely as its weight says. Weights are 0 or more, at any scale. A
    /// secret that is not listed weighs 0, and must still be solved.
    ///
    /// ```
    /// use mastermind_lab::{Entrant, Rules};
    ///
    /// let even = Rules::default();
    /// let rules = even.with_prior(even.secrets()?.into_iter().map(|code| (code, f64::from(code.pegs()[0] + 1).powi(2))))?;
    /// assert_eq!(format!("{:.6}", "entropy".parse::<Entrant>()?.tree(&rules, 1)?.mean()), "4.200092");
    /// # Ok::<(), mastermind_lab::Error>(())
    /// ```
    pub fn with_prior(&self, weights: impl IntoIterator<Item = (Code, f64)>) -> Result<Self> {
        self.check_size()?;
        self.require_memory(self.secret_count() as u64 * 16, "a prior for")?;
        let (space, unlisted) = (self.secret_space(), f64::NAN);
        let mut given = vec![unlisted; space.count() as usize];
        for (secret, weight) in weights {
            ensure!(space.contains(secret), "the prior has a code that is no secret under {self}; leave it out");
            let (name, place) = (|| quoted(&self.format(secret)), &mut given[space.rank(secret) as usize]);
            ensure!(weight >= 0.0 && weight.is_finite(), "{} weighs {weight}; give a number from 0 up", name());
            ensure!(place.is_nan(), "{} is listed twice; give it one weight", name());
            *place = weight;
        }
        given.iter_mut().for_each(|weight| *weight = weight.max(0.0).abs());
        ensure!(given.iter().any(|&weight| weight > 0.0), "every secret weighs 0; give at least one a weight above 0");
        Ok(Self { prior: Some(Arc::new(Prior::new(self, given))), ..self.clone() })
    }

    /// The same game with every secret as likely as any other.
    #[must_use]
    pub fn without_prior(&self) -> Self {
        Self { prior: None, ..self.clone() }
    }

    /// Whether it was given a [prior](Self::with_prior).
    pub fn has_prior(&self) -> bool {
        self.prior.is_some()
    }

    /// The chance of each of `secrets`, if the secret is one of them. Secrets that all weigh 0 count as equal.
    pub fn chances(&self, secrets: &[Code]) -> Vec<f64> {
        let weight = |&code: &Code| self.weights().map_or(1.0, |weights| weights.given(code));
        let mut chances = Vec::from_iter(secrets.iter().map(weight));
        // By the heaviest first, so that the sum cannot overflow.
        let heaviest = chances.iter().copied().fold(0.0, f64::max);
        chances.iter_mut().for_each(|weight| *weight = if heaviest > 0.0 { *weight / heaviest } else { 1.0 });
        let sum: f64 = chances.iter().sum();
        chances.iter_mut().for_each(|weight| *weight /= sum);
        chances
    }

    /// The chance of each reply that `guess` can get from `candidates`, in the order of their [`Split`].
    pub(crate) fn chances_of_parts(&self, guess: Code, candidates: &[Code]) -> Vec<f64> {
        if self.weights_among(candidates).is_none() {
            let split = Split::new(self, guess, candidates);
            return split.parts().map(|(_, part)| part.len() as f64 / candidates.len() as f64).collect();
        }
        let replies = Vec::from_iter(candidates.iter().map(|&secret| self.score(guess, secret).id()));
        let mut split = Split::default();
        split.regroup(&self.chances(candidates), &replies, self.reply_ids().count());
        split.parts().map(|(_, chances)| chances.iter().sum()).collect()
    }

    /// Each secret that weighs more than 0, with its weight as it was given.
    pub(super) fn listed_weights(&self) -> impl Iterator<Item = (Code, f64)> {
        let given = (0..).zip(self.prior.iter().flat_map(|prior| &prior.given));
        given.filter(|&(_, &weight)| weight > 0.0).map(|(rank, &weight)| (self.secret_space().code(rank), weight))
    }

    /// There are none under an even prior, which therefore plays and scores just as no prior does.
    #[inline]
    pub(crate) fn weights(&self) -> Option<Weights<'_>> {
        let prior = self.prior.as_deref().filter(|prior| !prior.is_even)?;
        Some(Weights { prior, space: self.secret_space(), rounding: None })
    }

    /// The same, if they tell some of `candidates` apart. Its units serve for those alone, however light they are.
    #[inline]
    pub(crate) fn weights_among(&self, candidates: &[Code]) -> Option<Weights<'_>> {
        let weights = self.weights()?;
        let given = candidates.iter().map(|&code| weights.given(code));
        let (first, is_rounded) = (given.clone().next()?, !weights.prior.is_exact);
        let differ = given.clone().any(|weight| weight != first);
        differ.then(|| Weights { rounding: is_rounded.then(|| Rounding::of(given)), ..weights })
    }

    /// Whether renaming colors and moving pegs leaves every secret as likely as it was.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.words.is_none() && self.prior.as_ref().is_none_or(|prior| prior.is_symmetric)
    }
}

impl Prior {
    fn new(rules: &Rules, given: Vec<f64>) -> Self {
        let (sum, rounding) = (given.iter().sum::<f64>(), Rounding::of(given.iter().copied()));
        let is_exact = sum <= ALL_UNITS as f64 && given.iter().all(|weight| weight.fract() == 0.0);
        let in_units =
            |&weight: &f64| if is_exact { weight as u64 * (ALL_UNITS / sum as u64) } else { rounding.units(weight) };
        let (units, mut of_patterns) = (Vec::from_iter(given.iter().map(in_units)), FxHashMap::default());
        let fits_its_pattern = |(rank, &weight): (u32, &f64)| {
            *of_patterns.entry(rules.secret_space().code(rank).pattern_key()).or_insert(weight) == weight
        };
        let is_symmetric = (0..).zip(&given).all(fits_its_pattern);
        let is_even = given.iter().all(|&weight| weight == given[0]);
        Self { all_units: units.iter().sum(), units, given, is_exact, is_even, is_symmetric }
    }
}

/// Turns weights into whole numbers that add up to about [`ALL_UNITS`].
#[derive(Clone, Copy)]
struct Rounding {
    heaviest: f64,
    its_units: f64,
}

impl Rounding {
    fn of(weights: impl Iterator<Item = f64> + Clone) -> Self {
        let heaviest = weights.clone().fold(0.0, f64::max);
        Self { heaviest, its_units: ALL_UNITS as f64 / weights.map(|weight| weight / heaviest).sum::<f64>() }
    }

    fn units(self, weight: f64) -> u64 {
        ((weight / self.heaviest * self.its_units).round() as u64).max((weight > 0.0).into())
    }
}

impl Weights<'_> {
    #[inline]
    fn given(self, code: Code) -> f64 {
        if self.space.contains(code) { self.prior.given[self.space.rank(code) as usize] } else { 0.0 }
    }

    /// The weight of a secret as a whole number.
    #[inline]
    pub fn units(self, secret: Code) -> u64 {
        let rank = self.space.rank(secret) as usize;
        self.rounding.map_or(self.prior.units[rank], |rounding| rounding.units(self.prior.given[rank]))
    }

    pub fn units_of_all(self, secrets: &[Code]) -> u64 {
        secrets.iter().map(|&secret| self.units(secret)).sum()
    }
}

/// What some secrets weigh together. Without weights, each is one unit.
pub(crate) fn units_in(weights: Option<Weights>, secrets: &[Code]) -> u64 {
    weights.map_or(secrets.len() as u64, |weights| weights.units_of_all(secrets))
}

impl PartialEq for Prior {
    fn eq(&self, other: &Self) -> bool {
        self.given == other.given
    }
}

/// No weight is NaN.
impl Eq for Prior {}

impl fmt::Debug for Prior {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Prior({} secrets)", self.given.len())
    }
}
