//! Which guesses are considered, and how their costs are compared.

use std::str::FromStr;

use crate::support::options::choose;
use crate::support::{Error, Result};

/// Which guesses a strategy considers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Pool {
    /// Every legal guess.
    #[default]
    All,
    /// Only codes that can still be the secret.
    Consistent,
}

/// Which of several equally good guesses is played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Ties {
    /// One that can still win, then the lowest code.
    #[default]
    Consistent,
    /// The lowest code.
    Lowest,
    /// Any of them, with equal chance.
    Random,
}

impl FromStr for Pool {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("pool", text, &[("all", Self::All), ("consistent", Self::Consistent)])
    }
}

impl FromStr for Ties {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose(
            "tie rule",
            text,
            &[("consistent", Self::Consistent), ("lowest", Self::Lowest), ("random", Self::Random)],
        )
    }
}

/// Where a guess comes from, and how ties are broken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Choice {
    pub(crate) pool: Pool,
    pub(crate) ties: Ties,
}

impl Choice {
    /// Every legal guess, with ties going to one that can still win and then to the lowest code.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets which guesses are considered.
    #[must_use]
    pub fn with_pool(self, pool: Pool) -> Self {
        Self { pool, ..self }
    }

    /// Sets how ties are broken.
    #[must_use]
    pub fn with_ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }
}

/// How a scan compares the costs that it finds.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Comparison {
    /// Costs within so much of the lowest tie with it.
    pub(crate) tolerance: u64,
    /// What is added to the cost of a guess that cannot win, and to that of one that can.
    pub(crate) surcharges: [u64; 2],
    pub(crate) wanted: Wanted,
}

/// What a scan is to find.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// The guess that wins the tie for the lowest cost.
    #[default]
    Winner,
    /// Every guess of the lowest cost.
    Ties,
    /// The lowest cost, so that no tie need be settled.
    Cost,
    /// Every guess that costs less than this.
    Under(u64),
}
