//! Confidence intervals, in arithmetic that gives the same bits on every platform.

use std::f64::consts::PI;

/// From so many degrees of freedom on, Student's quantile is within 0.1% of the normal one, and its series is long.
const MOST_DEGREES: usize = 1500;

/// The uncertainty of a mean.
#[derive(Debug, Clone, Copy)]
pub(super) struct Uncertainty {
    variance: f64,
    degrees_of_freedom: usize,
}

/// One secret of a run under a prior.
#[derive(Debug, Clone, Copy)]
pub(super) struct Draw {
    /// What it counts for.
    pub weight: f64,
    /// Of being in the sample.
    pub chance: f64,
}

impl Draw {
    pub fn is_uncertain(&self) -> bool {
        self.chance < 1.0
    }
}

/// The values that are numbers, each with its draw.
fn with_draws(values: impl Iterator<Item = f64>, draws: &[Draw]) -> Vec<(f64, Draw)> {
    values.zip(draws.iter().copied()).filter(|(value, _)| !value.is_nan()).collect()
}

pub(super) fn weighted_mean(values: impl Iterator<Item = f64>, draws: &[Draw]) -> f64 {
    let values = with_draws(values, draws);
    values.iter().map(|(value, draw)| value * draw.weight).sum::<f64>() / values.iter().map(|v| v.1.weight).sum::<f64>()
}

impl Uncertainty {
    /// That of a [`weighted_mean`], by Hájek's approximation. A secret that was sure to be drawn adds none, unless
    /// the values `have_luck` of their own.
    pub fn of_draws(values: impl Iterator<Item = f64>, draws: &[Draw], have_luck: bool) -> Option<Self> {
        let (mut values, doubt) =
            (with_draws(values, draws), |draw: Draw| if have_luck { 1.0 } else { 1.0 - draw.chance });
        let all: f64 = values.iter().map(|(_, draw)| draw.weight).sum();
        values.retain(|&(_, draw)| draw.weight * doubt(draw) > 0.0);
        let degrees_of_freedom = Self::of_sample(values.iter().map(|&(value, _)| value))?.degrees_of_freedom;
        let sum = |of: &dyn Fn(f64, f64) -> f64| -> f64 {
            values.iter().map(|&(value, draw)| doubt(draw) * of(value, draw.weight / all)).sum()
        };
        let center = sum(&|value, share| share * value) / sum(&|_, share| share);
        let squares = sum(&|value, share| share * (value - center) * share * (value - center));
        Some(Self { variance: squares * values.len() as f64 / degrees_of_freedom as f64, degrees_of_freedom })
    }

    /// From the spread of independent `values`; `None` for fewer than two.
    pub fn of_mean(values: impl ExactSizeIterator<Item = f64> + Clone) -> Option<Self> {
        let degrees_of_freedom = values.len().checked_sub(1).filter(|&degrees| degrees > 0)?;
        let count = values.len() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let squares: f64 = values.map(|value| (value - mean) * (value - mean)).sum();
        Some(Self { variance: squares / (count - 1.0) / count, degrees_of_freedom })
    }

    /// The same for sampled secrets. Games differ in length, so a sample in which none do is merely too small to show it.
    pub fn of_sample(values: impl ExactSizeIterator<Item = f64> + Clone) -> Option<Self> {
        let first = values.clone().next()?;
        values.clone().any(|value| value != first).then(|| Self::of_mean(values))?
    }

    /// For values drawn without replacement, which were this share of all that there are.
    pub fn having_drawn(self, share: f64) -> Self {
        Self { variance: self.variance * (1.0 - share), ..self }
    }

    /// Without a share of the variance that another source already counts.
    pub fn less(self, variance: f64) -> Self {
        Self { variance: (self.variance - variance).max(0.0), ..self }
    }

    /// The sum of the squared deviations that it was estimated from.
    pub fn squares(self) -> f64 {
        self.variance * (self.degrees_of_freedom * (self.degrees_of_freedom + 1)) as f64
    }

    /// For a sum or difference of two independent means. The lower degrees of freedom err on the safe side.
    pub fn and(self, other: Self) -> Self {
        let degrees_of_freedom = self.degrees_of_freedom.min(other.degrees_of_freedom);
        Self { variance: self.variance + other.variance, degrees_of_freedom }
    }

    /// From each source of doubt. There is none without a source, or if one could not be measured.
    pub fn of_all(sources: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        sources.into_iter().reduce(|a, b| Some(a?.and(b?))).flatten()
    }

    pub fn standard_error(self) -> f64 {
        self.variance.sqrt()
    }

    /// The chance that an estimate comes out at `value` or lower, if the true mean is 0.
    pub fn chance_of_at_most(self, value: f64) -> f64 {
        let degrees = self.degrees_of_freedom.min(MOST_DEGREES);
        let angle = libm::atan2(value.abs(), self.standard_error() * (degrees as f64).sqrt());
        (1.0 + central_probability(angle, degrees).copysign(value)) / 2.0
    }

    /// Student's 95% interval.
    pub fn around(self, mean: f64) -> (f64, f64) {
        let margin = t_quantile(self.degrees_of_freedom) * self.standard_error();
        (mean - margin, mean + margin)
    }
}

/// Wilson's 95% interval for a `share` of so many `draws`. It keeps a width at 0 and at 1, and stays between them.
pub(super) fn wilson_interval(share: f64, draws: f64) -> (f64, f64) {
    const NORMAL_QUANTILE: f64 = 1.959_963_984_540_054;
    let pull = NORMAL_QUANTILE * NORMAL_QUANTILE / draws;
    let low = |share: f64| (share + pull / 2.0 - (pull * (share * (1.0 - share) + pull / 4.0)).sqrt()) / (1.0 + pull);
    (low(share).clamp(0.0, share), (1.0 - low(1.0 - share)).clamp(share, 1.0))
}

/// The `t` that a Student variable stays within 95% of the time, found by bisection on its angle.
fn t_quantile(degrees: usize) -> f64 {
    let degrees = degrees.min(MOST_DEGREES);
    let (mut low, mut high) = (0.0, PI / 2.0);
    for _ in 0..44 {
        let middle = f64::midpoint(low, high);
        *(if central_probability(middle, degrees) < 0.95 { &mut low } else { &mut high }) = middle;
    }
    libm::tan(high) * (degrees as f64).sqrt()
}

/// The chance that `|t| < sqrt(degrees) * tan(angle)`, by the finite series for whole degrees of freedom.
fn central_probability(angle: f64, degrees: usize) -> f64 {
    let (sin, cos) = libm::sincos(angle);
    let is_odd = degrees % 2 == 1;
    let (mut term, mut series) = (if is_odd { cos } else { 1.0 }, 0.0);
    for power in (degrees % 2..degrees - 1).step_by(2) {
        series += term;
        term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
    }
    if is_odd { (angle + sin * series) * 2.0 / PI } else { sin * series }
}

#[cfg(test)]
mod tests {
    use super::{t_quantile, wilson_interval};

    /// The figures are those of SciPy's `binomtest(...).proportion_ci(method="wilson")`.
    #[test]
    fn a_share_keeps_its_interval_at_both_ends() {
        for (share, draws, expected) in
            [(0.0, 20.0, (0.0, 0.16113)), (1.0, 20.0, (0.83887, 1.0)), (0.3, 50.0, (0.19104, 0.43750))]
        {
            let (low, high) = wilson_interval(share, draws);
            assert!((low - expected.0).abs() < 1e-5 && (high - expected.1).abs() < 1e-5, "{low} {high}");
        }
    }

    #[test]
    fn quantiles_match_the_printed_tables() {
        for (degrees, t) in [(1, 12.706), (2, 4.303), (3, 3.182), (9, 2.262), (30, 2.042), (1000, 1.962)] {
            assert!((t_quantile(degrees) - t).abs() < 5e-4, "{degrees}");
        }
    }
}
