//! Works out, from the settings of a run of format 1 or 2, what a later run would have recorded of its entrants.

use super::run_file::{RunFile, Timing};
use crate::experiment::Experiment;
use crate::results::{Optimum, Outcome, Provenance};
use crate::strategy::{Entrant, Fingerprint, Opener};
use crate::support::Progress;

/// The settings of one run, and the strategies and programs that they enter.
struct Source<'a> {
    settings: &'a Experiment,
    entrants: Vec<Entrant>,
}

/// Gives each outcome its provenance and its fingerprint, as `run` records them or else as its settings imply.
pub(super) fn describe_entrants(run: &RunFile, outcomes: &mut [Outcome]) {
    let is_incomplete = |timing: &Timing| timing.provenance.is_none() || timing.fingerprint.is_none();
    let sources = if run.timings.iter().any(is_incomplete) { run.sources() } else { &[] };
    let sources = Vec::from_iter(sources.iter().map(|settings| {
        // A tree's file may have changed or gone since.
        let entrants = Experiment { trees: Vec::new(), ..settings.clone() }.entrants().unwrap_or_default();
        Source { settings, entrants }
    }));
    for (outcome, timing) in outcomes.iter_mut().zip(&run.timings) {
        let sources = Vec::from_iter(sources.iter().filter(|source| source.settings.rules.contains(&timing.rules)));
        outcome.provenance = timing.provenance.or_else(|| provenance(outcome, &sources)).unwrap_or_default();
        outcome.fingerprint = timing.fingerprint.clone().unwrap_or_else(|| {
            let mut entrants = sources.iter().flat_map(|source| &source.entrants);
            let definition = entrants.find(|entrant| entrant.name() == timing.strategy).and_then(Entrant::definition);
            Fingerprint { definition, ..Fingerprint::default() }
        });
    }
}

/// The provenance that the settings imply. An entrant that failed has none.
fn provenance(outcome: &Outcome, sources: &[&Source]) -> Option<Provenance> {
    let (rules, name, basis) = (outcome.rules(), outcome.name(), outcome.measurements()?.basis);
    if let Ok(built_in) = name.parse::<Entrant>() {
        // It was entered under its own name, or as one of those that `opener=each` stands for.
        let each = built_in.with_opener(Opener::Each);
        let entered = sources.iter().flat_map(|source| &source.entrants);
        let entered = entered.filter(|own| own.as_text().is_some() && [name, each.name()].contains(&own.name()));
        let mut entrants = entered.flat_map(|own| own.expand(rules, 1, &Progress::new())).flatten();
        if let Some(entrant) = entrants.find(|entrant| entrant.name() == name) {
            return Some(Provenance::of(&entrant, rules, entrant.basis()));
        }
    }
    // Those releases tested a bot for chance only if they were given `trials`.
    let bots =
        sources.iter().filter(|source| source.settings.trials.is_none()).flat_map(|source| &source.settings.bots);
    let untested_for_chance = bots.filter_map(|entry| entry.split_once('=')).any(|(own, _)| own.trim() == name);
    Some(Provenance { optimum: Optimum::of(basis), untested_for_chance, ..Provenance::default() })
}
