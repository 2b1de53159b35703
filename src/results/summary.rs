use super::statistics::{Uncertainty, wilson_interval};
use super::{Measurements, Outcome};
use crate::game::Code;
use crate::strategy::Basis;

/// The figures of one [`Outcome`]: a row of `summary.csv`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The secrets played in each trial.
    pub secrets: u64,
    /// The number of times that they were played.
    pub trials: u64,
    /// Guesses over all the finished games, the winning ones included.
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
    /// The games that a player never finished.
    pub lost: u64,
    /// A player's illegal guesses.
    pub illegal: u64,
    /// A player's legal guesses that could not win. They are not counted for other entrants.
    pub inconsistent: Option<u64>,
    /// The share of the games that were won within the [guesses allowed](crate::Rules::guesses_allowed).
    pub solved: f64,
    /// Wilson's 95% interval of that share, where it is an estimate.
    pub solved_ci95: Option<(f64, f64)>,
}

impl Summary {
    /// The share of its games that a player lost.
    pub(crate) fn lost_share(&self) -> f64 {
        self.lost as f64 / (self.secrets * self.trials) as f64
    }

    /// What entrants are ranked by: the lower, the better.
    pub(crate) fn standing(&self) -> (f64, f64) {
        (self.lost_share(), if self.mean.is_nan() { f64::INFINITY } else { self.mean })
    }
}

impl Outcome {
    /// The figures, unless the entrant failed.
    pub fn summary(&self) -> Option<Summary> {
        let measured = self.measurements().filter(|measured| measured.games() > 0)?;
        let lengths = || (1_u64..).zip(measured.distribution.iter().copied());
        let longer_than =
            |limit: u64| lengths().filter(|&(length, _)| length > limit).map(|(_, games)| games).sum::<u64>();
        let (secrets, finished, total) =
            (measured.secrets(), longer_than(0), measured.trial_totals.iter().sum::<u64>());
        let mean = total as f64 / finished as f64;
        let squares: f64 =
            lengths().map(|(length, n)| (length as f64 - mean) * (length as f64 - mean) * n as f64).sum();
        let uncertainty = self.uncertainty(measured, secrets, squares);
        let solved = (finished - longer_than(self.rules.guesses_allowed() as u64)) as f64 / measured.games() as f64;
        Some(Summary {
            secrets,
            trials: measured.trial_totals.len() as u64,
            total,
            mean,
            max: measured.distribution.len(),
            at_max: measured.distribution.last().copied().unwrap_or(0),
            over_limit: self.rules.limit().map_or(0, |limit| longer_than(limit.into())),
            std_dev: (squares / finished as f64).sqrt(),
            standard_error: uncertainty.map(Uncertainty::standard_error),
            ci95: uncertainty.map(|uncertainty| uncertainty.around(mean)),
            opener: measured.opener.map(|rank| self.rules.guess_space().code(rank)),
            basis: measured.basis,
            lost: measured.slips.lost,
            illegal: measured.slips.illegal,
            inconsistent: measured.slips.inconsistent,
            solved,
            // Games against one secret are not independent, so more trials do not narrow it.
            solved_ci95: (measured.basis == Basis::Estimate).then(|| wilson_interval(solved, secrets)),
        })
    }

    /// `squares` is the sum of the squared deviations of all the games.
    fn uncertainty(&self, measured: &Measurements, secrets: u64, squares: f64) -> Option<Uncertainty> {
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
            (true, false) => measured.chance(secrets),
            (true, true) => {
                // Both spreads include the luck of single games, which must count only once.
                let (by_trial, by_secret) = (measured.chance(secrets)?, by_secret()?);
                let residue = squares - sampled * by_trial.squares() - trials * by_secret.squares();
                let luck = residue / ((trials - 1.0) * (sampled - 1.0)) / (trials * sampled);
                Some(by_trial.and(by_secret.less(luck).having_drawn(share)))
            }
        }
    }
}

impl Measurements {
    /// The games of a trial share their guesses, so only whole trials are independent.
    pub(super) fn chance(&self, secrets: u64) -> Option<Uncertainty> {
        Uncertainty::of_mean(self.trial_totals.iter().map(|&total| total as f64 / secrets as f64))
    }
}
