use serde::{Deserialize, Serialize};

use crate::experiment::Experiment;
use crate::game::Rules;
use crate::strategy::{Basis, Entrant};
use crate::support::Progress;

/// What a reader must know of how an entrant's figures came about, and cannot tell from its name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Provenance {
    /// What it looked for, if it looked for the lowest total. A sample does not change that.
    pub optimum: Option<Optimum>,
    /// Whether it was tried with only one opener of each pattern.
    pub openers_by_pattern: bool,
    /// Whether it is an outside program that was not tested for chance, as in some runs of formats 1 and 2.
    pub untested_for_chance: bool,
    /// Whether it has no figures because a search proved that no strategy meets its depth.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_impossible: bool,
    /// Whether it played each game by itself.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_player: bool,
    /// Whether it has no figures because some of its games could not be played yet.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_incomplete: bool,
    /// Whether it did better than luck allows. That depends on the other outcomes, so it is never stored.
    #[serde(skip)]
    pub is_suspect: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Optimum {
    /// No strategy does better.
    Overall,
    /// None does with the same opener, pool and depth.
    WithinOptions,
    /// A limited search found it.
    UpperBound,
}

impl Optimum {
    fn of(basis: Basis, is_restricted: bool) -> Option<Self> {
        match basis {
            Basis::Proven if is_restricted => Some(Self::WithinOptions),
            Basis::Proven => Some(Self::Overall),
            Basis::UpperBound => Some(Self::UpperBound),
            Basis::Exact | Basis::Estimate | Basis::Suspect => None,
        }
    }
}

impl Provenance {
    /// As far as it is known before play. `basis` is what the entrant claims when it plays every secret.
    pub fn of(entrant: &Entrant, rules: &Rules, basis: Basis) -> Self {
        let optimum = Optimum::of(basis, entrant.is_restricted());
        Self { optimum, openers_by_pattern: entrant.tries_openers_by_pattern(rules), ..Self::default() }
    }

    /// For a run whose file does not record it: from the settings that entered `name`, and the basis that it got.
    pub fn inferred(sources: &[Experiment], rules: &Rules, name: &str, basis: Basis) -> Self {
        let mut sources = sources.iter().filter(|source| source.rules.contains(&rules.to_string()));
        let built_in = sources.clone().filter_map(|source| source.built_in(name));
        let mut entrants = built_in.flat_map(|listed| listed.expand(rules, 1, &Progress::new())).flatten();
        if let Some(entrant) = entrants.find(|entrant| entrant.name() == name) {
            return Self::of(&entrant, rules, entrant.basis());
        }
        let untested_for_chance = sources.any(|source| source.trials.is_none() && source.has_bot(name));
        Self { optimum: Optimum::of(basis, false), untested_for_chance, ..Self::default() }
    }
}
