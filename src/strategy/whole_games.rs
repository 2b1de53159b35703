//! A player as an entrant.

use std::sync::Arc;

use super::{Entrant, Method, Position, Recipe, Strategy};
use crate::game::{Code, Rules};
use crate::player::{Pairing, Player, SecretSeed, Series, tree_of};
use crate::support::{Error, Origin, Result, bail};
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

    fn origin(&self) -> Origin {
        self.0.origin()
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

pub(super) fn play_into_a_tree(series: &Series, secrets: &[Code], seed: u64) -> Result<Tree> {
    let seed = SecretSeed::of_number(seed);
    let played = series.play(&Vec::from_iter(secrets.iter().map(|&secret| Pairing { secret, seed })))?;
    played.failure.map_or(Ok(()), Err)?;
    tree_of(series.rules, &played.transcripts).map_err(|error| Error::failed(error.to_string()))
}
