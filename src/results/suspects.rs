//! Finds the results that honest play could not have reached.

use super::{Optimum, Outcome, Results};
use crate::player::{BEYOND_LUCK, is_beyond_luck};

impl Results {
    /// Marks each estimate that beats the optimum by more than luck allows.
    #[must_use]
    pub(crate) fn with_suspects_marked(mut self) -> Self {
        // A shard's counts mean nothing alone.
        if self.shard.is_some() {
            return self;
        }
        let mut verdicts = Vec::new();
        for contest in self.contests() {
            let is_the_optimum = |outcome: &&Outcome| outcome.provenance.optimum == Some(Optimum::Overall);
            let optimum = contest.outcomes().iter().find(is_the_optimum);
            verdicts.extend(contest.outcomes().iter().map(|outcome| outcome.is_too_good(optimum)));
        }
        for (outcome, is_suspect) in self.outcomes.iter_mut().zip(verdicts) {
            outcome.provenance.is_suspect = is_suspect;
        }
        self
    }
}

impl Outcome {
    /// Counting the replies bounds every strategy. The proven `optimum`, if the run has it, is a far closer bound.
    fn is_too_good(&self, optimum: Option<&Self>) -> bool {
        let Some(summary) = self.summary().filter(|summary| summary.is_estimate()) else { return false };
        if is_beyond_luck(&self.rules, &self.shares(), self.effective_secrets()) {
            return true;
        }
        // An entrant may honestly buy a lower mean with lost games.
        let is_beaten =
            |optimum: &&Self| summary.lost == 0 && optimum.summary().is_some_and(|best| summary.mean < best.mean);
        let chance = optimum.filter(is_beaten).and_then(|optimum| self.chance_of_lead_over(optimum));
        chance.is_some_and(|chance| chance < BEYOND_LUCK)
    }
}
