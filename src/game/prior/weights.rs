//! A prior in whole numbers.
//!
//! A sum of floats depends on its order, and no result may depend on threads. So each weight also becomes a whole
//! number of *units*, out of about 2^44 in all. Whole weights such as 3 and 1 keep their ratio exactly; others are
//! rounded.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::game::code::Code;
use crate::game::code_space::CodeSpace;

/// About what the units of a prior add up to. The games of a million trials then still fit in 64 bits.
pub(crate) const ALL_UNITS: u64 = 1 << 44;

/// A weight for each secret, by its rank.
#[derive(PartialEq)]
pub(in crate::game) struct Prior {
    pub(super) given: Vec<f64>,
    /// The same weights in units. Only a weight of 0 has no units.
    pub(super) units: Vec<u64>,
    pub(super) all_units: u64,
    /// Whether the units keep the ratios exactly.
    is_exact: bool,
    pub(super) is_even: bool,
    /// Whether secrets of one pattern, such as 1122 and 3434, all weigh the same.
    pub(super) is_symmetric: bool,
}

/// A view of a prior that is not even, which looks weights up by their codes.
#[derive(Clone, Copy)]
pub(crate) struct Weights<'a> {
    pub(super) prior: &'a Prior,
    pub(super) space: CodeSpace<'a>,
    /// Set where the units were rounded afresh for some candidates.
    rounding: Option<Rounding>,
}

impl Prior {
    pub(super) fn new(space: CodeSpace, given: Vec<f64>) -> Self {
        let (sum, rounding) = (given.iter().sum::<f64>(), Rounding::of(given.iter().copied()));
        let is_exact = sum <= ALL_UNITS as f64 && given.iter().all(|weight| weight.fract() == 0.0);
        let in_units =
            |&weight: &f64| if is_exact { weight as u64 * (ALL_UNITS / sum as u64) } else { rounding.units(weight) };
        let (units, mut of_patterns) = (Vec::from_iter(given.iter().map(in_units)), FxHashMap::default());
        let fits_its_pattern = |(rank, &weight): (u32, &f64)| {
            *of_patterns.entry(space.code(rank).pattern_key()).or_insert(weight) == weight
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

impl<'a> Weights<'a> {
    #[inline]
    pub(super) fn new(prior: &'a Prior, space: CodeSpace<'a>) -> Self {
        Self { prior, space, rounding: None }
    }

    /// The weights for some candidates alone, or `None` if those all weigh the same. Rounded units are rounded afresh,
    /// so that they still tell the candidates apart when all of them are very light.
    #[inline]
    pub(super) fn among(self, candidates: &[Code]) -> Option<Self> {
        let given = candidates.iter().map(|&code| self.given(code));
        let first = given.clone().next()?;
        let differ = given.clone().any(|weight| weight != first);
        differ.then(|| Self { rounding: (!self.prior.is_exact).then(|| Rounding::of(given)), ..self })
    }

    /// The weight of a code as it was given; 0 if it is no secret.
    #[inline]
    pub(super) fn given(self, code: Code) -> f64 {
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

/// No weight is NaN.
impl Eq for Prior {}

impl fmt::Debug for Prior {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Prior({} secrets)", self.given.len())
    }
}
