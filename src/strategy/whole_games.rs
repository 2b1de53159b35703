//! A player as an entrant.

use std::sync::Arc;

use super::{Entrant, Method, Position, Recipe, Strategy};
use crate::game::{Code, Rules};
use crate::player::{Player, Series, tree_of};
use crate::support::{Error, Result, bail};
use crate::tree::Tree;

/// Stands where a player's strategy would.
struct WholeGames(Arc<dyn Player>);

impl Strategy for WholeGames {
    fn guess(&self, _: &Position) -> Result<Code> {
        bail!("a player plays only whole games of its own; ask a strategy about a position")
    }

    fn check(&self, rules: &Rules) -> Result<()> {
        self.0.check(rules)
    }
}

impl Entrant {
    /// A [`Player`] that results will call `name`. It has a [`tree`](Self::tree) only if it wins every game without
    /// chance and without an illegal guess.
    pub fn player(name: impl Into<String>, player: impl Player + 'static) -> Self {
        let player: Arc<dyn Player> = Arc::new(player);
        let mut entrant = Self::from_recipe(name.into(), Recipe::new(WholeGames(player.clone()), Method::Plays));
        entrant.player = Some(player);
        entrant
    }
}

pub(super) fn play_into_a_tree(series: &Series, secrets: &[Code]) -> Result<Tree> {
    let played = series.play(secrets)?;
    played.failure.map_or(Ok(()), Err)?;
    tree_of(series.rules, &played.transcripts).map_err(|error| Error::failed(error.to_string()))
}
