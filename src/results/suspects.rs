//! Finds the results that honest play could not have reached.

use super::contests::Results;
use super::outcome::{Optimum, Outcome};
use crate::player::{BEYOND_LUCK, is_beyond_luck};

/// Marks each estimate that beats the optimum by more than luck allows. A shard's counts mean nothing alone.
pub(crate) fn with_suspects_marked(mut results: Results) -> Results {
    for contest in results.outcomes.chunk_by_mut(|a, b| a.rules == b.rules).filter(|_| results.shard.is_none()) {
        let optimum = contest.iter().find(|outcome| outcome.provenance.optimum == Some(Optimum::Overall)).cloned();
        for outcome in contest {
            outcome.provenance.is_suspect = is_too_good(outcome, optimum.as_ref());
        }
    }
    results
}

/// Counting the replies bounds every strategy. The proven `optimum`, if the run has it, is a far closer bound.
fn is_too_good(outcome: &Outcome, optimum: Option<&Outcome>) -> bool {
    let Some(own) = outcome.summary().filter(|summary| summary.is_estimate()) else { return false };
    if is_beyond_luck(&outcome.rules, &outcome.shares(), outcome.sampling().effective_size()) {
        return true;
    }
    // An entrant may honestly buy a lower mean with lost games.
    let is_beaten = |optimum: &&Outcome| own.lost == 0 && optimum.summary().is_some_and(|best| own.mean < best.mean);
    let lead = optimum.filter(is_beaten).and_then(|optimum| outcome.difference_from(optimum));
    let chance = lead.and_then(|lead| Some(lead.uncertainty?.chance_of_at_most(lead.mean)));
    chance.is_some_and(|chance| chance < BEYOND_LUCK)
}
