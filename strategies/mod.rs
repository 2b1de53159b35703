//! The built-in strategies. Each has a file, written against the public API alone, and a line in [`BuiltIn::ALL`].

mod consistent;
mod entropy;
mod expected_size;
mod knuth;
mod most_parts;
mod optimal;
mod options;

use std::str::FromStr;

use crate::support::options::{Spec, unknown};
use crate::support::text::quoted;
use crate::{Entrant, Error, Result, Ties};
use consistent::Consistent;
use optimal::Optimal;
use options::{Options, SEARCHING};

/// A strategy that comes with the library. Parse its name, with any options, into an [`Entrant`].
#[derive(Debug, Clone, Copy)]
pub struct BuiltIn {
    /// Its name, then any aliases.
    names: &'static [&'static str],
    summary: &'static str,
    build: fn(&Options) -> Entrant,
}

impl BuiltIn {
    /// Every built-in strategy: `random-consistent`, `first-consistent`, `knuth`, `entropy`, `expected-size`,
    /// `most-parts` and `optimal`.
    pub const ALL: &[Self] = &[
        Self::new(&["random-consistent"], "any code that can still be the secret (Swaszek 1999)", |o| {
            o.enter(Consistent(o.ties.unwrap_or(Ties::Random)))
        }),
        Self::new(&["first-consistent"], "the lowest code that can still be the secret (Shapiro 1983)", |o| {
            o.enter(Consistent(o.ties.unwrap_or(Ties::Lowest)))
        }),
        Self::new(&["knuth", "minimax"], "the smallest worst case (Knuth 1977)", |o| o.greedy(knuth::heuristic())),
        Self::new(&["entropy", "max-entropy"], "the most information (Neuwirth 1982)", |o| {
            o.greedy(entropy::heuristic())
        }),
        Self::new(&["expected-size"], "the fewest left on average (Irving 1979)", |o| {
            o.greedy(expected_size::heuristic())
        }),
        Self::new(&["most-parts"], "the most possible replies (Kooi 2005)", |o| o.greedy(most_parts::heuristic())),
        Self::new(&[SEARCHING], "the lowest total, by exhaustive search (Koyama and Lai 1993)", |o| {
            o.enter(Optimal(o.search.clone().with_pool(o.pool)))
        }),
    ];

    const fn new(names: &'static [&'static str], summary: &'static str, build: fn(&Options) -> Entrant) -> Self {
        Self { names, summary, build }
    }

    /// The name that results use.
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Other names that it answers to.
    pub fn aliases(&self) -> &'static [&'static str] {
        &self.names[1..]
    }

    /// What it plays, and its source.
    pub fn summary(&self) -> &'static str {
        self.summary
    }
}

/// Reads `NAME[:KEY=VALUE]...`.
impl FromStr for Entrant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let in_strategy = |error: Error| error.at(format_args!("strategy {}", quoted(text)));
        let spec = Spec::parse(text).map_err(in_strategy)?;
        let found = BuiltIn::ALL.iter().find(|built_in| built_in.names.contains(&spec.name.as_str()));
        let built_in = found.ok_or_else(|| unknown("strategy", &spec.name, BuiltIn::ALL.iter().map(BuiltIn::name)))?;
        let mut entrant = (built_in.build)(&Options::read(built_in.name(), &spec).map_err(in_strategy)?);
        entrant.is_built_in = true;
        Ok(entrant)
    }
}
