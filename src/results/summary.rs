use super::measurements::mean_length;
use super::statistics::{Draw, Uncertainty, wilson_interval};
use super::{Measurements, Outcome};
use crate::game::Code;
use crate::strategy::Basis;

/// The figures of one [`Outcome`]: a row of `summary.csv`. Under a prior, means and shares are weighted, and counts are not.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The secrets played in each trial.
    pub secrets: u64,
    /// The number of times that they were played.
    pub trials: u64,
    /// Guesses over all the finished games, the winning ones included. A strategy finishes every game, even one that
    /// it loses to the rules' limit.
    pub total: u64,
    /// Guesses a finished game. It is not a number for a player that finished none.
    pub mean: f64,
    /// The length of the longest game.
    pub max: usize,
    /// The games of that length.
    pub at_max: u64,
    /// The games longer than the rules' limit.
    pub over_limit: u64,
    /// The standard deviation of a game's length.
    pub std_dev: f64,
    /// The standard error of an estimated mean.
    pub standard_error: Option<f64>,
    /// The 95% confidence interval of an estimated mean. One trial gives none, nor does a sample whose secrets all fared
    /// alike.
    pub ci95: Option<(f64, f64)>,
    /// The first guess, if it was always the same.
    pub opener: Option<Code>,
    /// What the total stands for.
    pub basis: Basis,
    /// The games that were lost: those over the rules' limit, and those that a player never finished.
    pub lost: u64,
    /// A player's illegal guesses.
    pub illegal: u64,
    /// A player's legal guesses that could not win. They are not counted for other entrants.
    pub inconsistent: Option<u64>,
    /// The share of the games that were won within the [guesses allowed](crate::Rules::guesses_allowed).
    pub solved: f64,
    /// Wilson's 95% interval of that share, where it is an estimate.
    pub solved_ci95: Option<(f64, f64)>,
    /// The games that a player never finished, which its mean leaves out.
    pub(crate) unfinished: u64,
    /// The share of the games that were lost.
    pub(crate) lost_share: f64,
    /// The guesses a game that was won. It is infinite if there was none.
    mean_when_won: f64,
}

/// What entrants are ranked by, in this order. The lower is the better.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Standing {
    is_suspect: bool,
    lost_share: f64,
    mean_when_won: f64,
}

impl Summary {
    pub(crate) fn standing(&self) -> Standing {
        let Self { basis, lost_share, mean_when_won, .. } = *self;
        Standing { is_suspect: basis == Basis::Suspect, lost_share, mean_when_won }
    }

    /// Whether its figures come from trials or a sample.
    pub(crate) fn is_estimate(&self) -> bool {
        matches!(self.basis, Basis::Estimate | Basis::Suspect)
    }
}

impl Outcome {
    /// The figures, unless the entrant failed.
    pub fn summary(&self) -> Option<Summary> {
        let measured = self.measurements().filter(|measured| measured.games() > 0)?;
        let (secrets, total, mean) = (measured.secrets(), measured.trial_totals.iter().sum::<u64>(), measured.mean());
        let ((finished, unfinished), up_to) =
            (measured.amounts(), |by_length: &[u64], most| by_length.iter().take(most).sum::<u64>());
        let squares: f64 =
            (1..).map(f64::from).zip(finished).map(|(length, &n)| (length - mean) * (length - mean) * n as f64).sum();
        let uncertainty = self.uncertainty(measured, secrets, squares);
        let solved = up_to(finished, self.rules.guesses_allowed()) as f64 / measured.amount();
        let limit = self.rules.limit().map_or(usize::MAX, |limit| limit as usize);
        let (won, too_long) = finished.split_at(limit.min(finished.len()));
        let over_limit = measured.distribution.iter().skip(limit).sum();
        Some(Summary {
            secrets,
            trials: measured.trial_totals.len() as u64,
            total,
            mean,
            max: measured.distribution.len(),
            at_max: measured.distribution.last().copied().unwrap_or(0),
            over_limit,
            std_dev: (squares / up_to(finished, usize::MAX) as f64).sqrt(),
            standard_error: uncertainty.map(Uncertainty::standard_error),
            ci95: uncertainty.map(|uncertainty| uncertainty.around(mean)),
            opener: measured.opener.map(|rank| self.rules.guess_space().code(rank)),
            basis: if self.provenance.is_suspect { Basis::Suspect } else { measured.basis },
            lost: measured.slips.lost + over_limit,
            illegal: measured.slips.illegal,
            inconsistent: measured.slips.inconsistent,
            solved,
            // Games against one secret are not independent, so more trials do not narrow it.
            solved_ci95: (measured.basis == Basis::Estimate).then(|| wilson_interval(solved, self.effective_secrets())),
            unfinished: measured.slips.lost,
            lost_share: (unfinished + too_long.iter().sum::<u64>()) as f64 / measured.amount(),
            mean_when_won: Some(mean_length(won)).filter(|mean| !mean.is_nan()).unwrap_or(f64::INFINITY),
        })
    }

    /// The share of its games that took 1, 2, 3... guesses, weighted by any prior.
    pub fn shares(&self) -> Vec<f64> {
        let shares = |measured: &Measurements| {
            let all = measured.amount();
            measured.amounts().0.iter().map(|&amount| amount as f64 / all).collect()
        };
        self.measurements().map(shares).unwrap_or_default()
    }

    /// The number of equal secrets that would tell as much as those that it played (Kish's effective sample size).
    pub(super) fn effective_secrets(&self) -> f64 {
        let Some(draws) = self.draws() else { return self.measurements().map_or(0, Measurements::secrets) as f64 };
        let sum: f64 = draws.iter().map(|draw| draw.weight).sum();
        sum * sum / draws.iter().map(|draw| draw.weight * draw.weight).sum::<f64>()
    }

    /// Under a prior. On a sample, the luck of a random strategy's games counts twice, which errs on the safe side.
    fn weighted_uncertainty(&self, measured: &Measurements, draws: &[Draw]) -> Option<Uncertainty> {
        let (trials, has_own_luck) = (measured.trial_totals.len() as u64, measured.is_random && self.is_player());
        let means = measured.scores().into_iter().map(|score| score.mean(trials));
        let by_secret = has_own_luck || draws.iter().any(Draw::is_uncertain);
        let by_secret = by_secret.then(|| Uncertainty::of_draws(means, draws, has_own_luck));
        Uncertainty::of_all(
            by_secret.into_iter().chain((measured.is_random && !has_own_luck).then(|| measured.chance())),
        )
    }

    /// `squares` is the sum of the squared deviations of all the games.
    fn uncertainty(&self, measured: &Measurements, secrets: u64, squares: f64) -> Option<Uncertainty> {
        if let Some(draws) = (measured.basis == Basis::Estimate).then(|| self.draws()).flatten() {
            return self.weighted_uncertainty(measured, &draws);
        }
        let (trials, sampled) = (measured.trial_totals.len() as f64, secrets as f64);
        let share = sampled / self.rules.secret_count() as f64;
        let by_secret = || {
            let means = measured.scores().into_iter().map(|score| score.mean(trials as u64));
            Uncertainty::of_sample(Vec::from_iter(means.filter(|mean| !mean.is_nan())).into_iter())
        };
        match (measured.is_random, share < 1.0) {
            (false, false) => None,
            (false, true) => Some(by_secret()?.having_drawn(share)),
            // A player's games share no luck, so each secret is a draw of its own.
            (true, _) if self.is_player() => by_secret(),
            (true, false) => measured.chance(),
            (true, true) => {
                // Both spreads include the luck of single games, which must count only once.
                let (by_trial, by_secret) = (measured.chance()?, by_secret()?);
                let residue = squares - sampled * by_trial.squares() - trials * by_secret.squares();
                let luck = residue / ((trials - 1.0) * (sampled - 1.0)) / (trials * sampled);
                Some(by_trial.and(by_secret.less(luck).having_drawn(share)))
            }
        }
    }
}

impl Measurements {
    /// The games of a trial share their guesses, so only whole trials are independent.
    pub(super) fn chance(&self) -> Option<Uncertainty> {
        Uncertainty::of_mean(self.trial_means())
    }
}
