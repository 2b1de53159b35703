use crate::game::Code;
use crate::strategy::Basis;
use crate::support::Progress;

/// How good a guess was, given what was known when it was played.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// Whether it could win.
    pub is_consistent: bool,
    /// The bits that its reply could be expected to give.
    pub bits: f64,
    /// The best guess: this one, if none is better.
    pub best: Code,
    /// The mean number of guesses that it adds over the best one, with the best play after both.
    pub regret: f64,
    /// [`Exact`](Basis::Exact), or [`Estimate`](Basis::Estimate) if the regret comes from a limited search.
    pub basis: Basis,
}

impl Grade {
    /// The regret in a word: `best`, `good` (under 0.05), `inaccuracy` (0.2), `mistake` (0.5) or `blunder`.
    pub fn verdict(&self) -> &'static str {
        match self.regret {
            0.0 => "best",
            ..0.05 => "good",
            ..0.2 => "inaccuracy",
            ..0.5 => "mistake",
            _ => "blunder",
        }
    }
}

/// How much a review searches, and where it reports.
#[derive(Debug, Clone)]
pub struct ReviewOptions {
    pub(super) seconds: f64,
    pub(crate) progress: Progress,
}

impl ReviewOptions {
    /// About ten seconds of exact search.
    pub fn new() -> Self {
        Self { seconds: 10.0, progress: Progress::new() }
    }

    /// Allows as much exact search under each rule set as a typical machine does in about this time. The work is
    /// counted and not timed, so every machine gives the same figures.
    ///
    /// The smallest positions go first, and those that are left get a limited search. Up to 12 candidates are always
    /// searched in full.
    #[must_use]
    pub fn with_seconds(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// Reports to `progress`, through which the review can be watched and cancelled.
    #[must_use]
    pub fn with_progress(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }
}

impl Default for ReviewOptions {
    fn default() -> Self {
        Self::new()
    }
}
