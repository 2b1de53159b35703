//! The options that most strategies share: which guesses they consider, and how they break ties.

use crate::strategy::{Key, Method, Options, Recipe};
use crate::{Choice, Greedy, Heuristic, Pool, Result, Ties};

pub(super) const POOL: Key =
    Key { name: "pool", help: "all legal guesses (default); consistent (only codes that can still be the secret)" };
pub(super) const TIES: Key =
    Key { name: "ties", help: "consistent (default: one that can still win, then the lowest code); lowest; random" };

pub(super) fn pool(options: &Options) -> Result<Pool> {
    Ok(options.get(POOL, |_, value| value.parse())?.unwrap_or_default())
}

pub(super) fn ties(options: &Options) -> Result<Option<Ties>> {
    options.get(TIES, |_, value| value.parse())
}

pub(super) fn choice(options: &Options) -> Result<Choice> {
    Ok(Choice::new().with_pool(pool(options)?).with_ties(ties(options)?.unwrap_or_default()))
}

/// Plays a heuristic's best guess, under [`POOL`] and [`TIES`].
pub(super) fn greedy(strategy: Greedy<impl Heuristic + 'static>, options: &Options) -> Result<Recipe> {
    Ok(Recipe::new(strategy.with_choice(choice(options)?), Method::Scores))
}
