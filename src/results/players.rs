//! A player's outcome, read off its transcripts. From there on it takes the same path as any other.

use std::sync::Arc;

use super::counts::Counts;
use super::measurements::Measurements;
use super::outcome::{Outcome, Provenance};
use super::scores::Score;
use crate::game::Rules;
use crate::player::{Ending, Played, Transcript, agree_with_one_tree, tree_of};
use crate::strategy::Basis;
use crate::support::{ErrorKind, sort_by_key};

impl Outcome {
    /// The games ascend by trial and then by secret. Unless the player failed, each trial has the same secrets.
    pub(crate) fn of_player(rules: &Rules, name: &str, seconds: f64, Played { transcripts, failure }: Played) -> Self {
        let is_incomplete = failure.as_ref().is_some_and(|error| error.kind() == ErrorKind::Unavailable);
        let provenance = Provenance { is_player: true, is_incomplete, ..Provenance::default() };
        let measured = failure.map_or_else(|| Ok(measure(rules, &transcripts)), Err);
        Self { provenance, transcripts: Arc::new(transcripts), ..Self::new(rules, name, seconds, measured) }
    }

    /// The same for games that were read from a file, in any order; or else what is wrong with them.
    pub(crate) fn of_saved_player(
        rules: &Rules,
        name: &str,
        seconds: f64,
        mut played: Played,
    ) -> Result<Self, &'static str> {
        let games = &mut played.transcripts;
        sort_by_key(games, |game| (game.trial, game.secret));
        let secrets = |trial: &[Transcript]| Vec::from_iter(trial.iter().map(|game| game.secret));
        let first = trials(games).next().map(secrets).unwrap_or_default();
        let is_whole = first.is_sorted_by(|a, b| a < b) && trials(games).all(|trial| secrets(trial) == first);
        if played.failure.is_none() && !is_whole || games.iter().any(|game| game.ending == Ending::Unavailable) {
            return Err("a game is doubled or missing");
        }
        Ok(Self::of_player(rules, name, seconds, played))
    }
}

fn trials(games: &[Transcript]) -> impl Iterator<Item = &[Transcript]> {
    games.chunk_by(|a, b| a.trial == b.trial)
}

fn measure(rules: &Rules, games: &[Transcript]) -> Measurements {
    let (space, is_random) = (rules.guess_space(), !agree_with_one_tree(games));
    let secrets = trials(games).next().map_or(0, <[_]>::len) as u32;
    let basis = if !is_random && u128::from(secrets) == rules.secret_count() { Basis::Exact } else { Basis::Estimate };
    let mut measured = Measurements::new(basis, is_random, Counts::weighted(rules, secrets));
    let length = |game: &Transcript| if game.is_won() { game.attempts.len() } else { 0 };
    for trial in trials(games) {
        let scores = trial.iter().map(|game| Score::of_game(space.rank(game.secret), length(game)));
        measured.add(measured.count_games(rules, scores.collect()));
    }
    if games.is_empty() {
        // A shard may have no games, and it still has a trial.
        measured.counts.trial_totals.push(0);
    } else if !is_random {
        measured.trees.extend(tree_of(rules, games).ok());
    }
    let opener_of = |game: &Transcript| Some(space.rank(game.turns().next()??.guess));
    let opener = games.first().and_then(opener_of);
    measured.opener = opener.filter(|_| games.iter().all(|game| opener_of(game) == opener));
    measured.illegal = games.iter().map(|game| game.illegal() as u64).sum();
    measured.inconsistent = Some(games.iter().map(|game| game.inconsistent(rules) as u64).sum());
    measured
}
