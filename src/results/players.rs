//! A player's outcome, read off its transcripts. From there on it takes the same path as any other.

use std::sync::Arc;

use super::measurements::add_scores;
use super::{Lengths, Measurements, Outcome, Provenance, Results, Score, Slips, WeightedCounts};
use crate::game::Rules;
use crate::player::{Ending, Transcript, agree_with_one_tree, tree_of};
use crate::strategy::{Basis, Fingerprint};
use crate::support::{Error, ErrorKind};
use crate::tree::total_guesses;

impl Outcome {
    /// `games` ascend by trial and then by secret. Unless the player failed, each trial has the same secrets.
    pub(crate) fn of_player(
        rules: &Rules,
        name: String,
        seconds: f64,
        games: Vec<Transcript>,
        failure: Option<Error>,
    ) -> Self {
        let is_incomplete = failure.as_ref().is_some_and(|error| error.kind() == ErrorKind::Unavailable);
        Self {
            rules: rules.clone(),
            strategy: name,
            seconds,
            measured: failure.map_or_else(|| Ok(measure(rules, &games)), Err),
            provenance: Provenance { is_player: true, is_incomplete, ..Provenance::default() },
            fingerprint: Fingerprint::default(),
            transcripts: Arc::new(games),
        }
    }

    /// The same for games that were read from a file, in any order; or else what is wrong with them.
    pub(crate) fn of_saved_player(
        rules: &Rules,
        name: String,
        seconds: f64,
        mut games: Vec<Transcript>,
        failure: Option<Error>,
    ) -> Result<Self, &'static str> {
        games.sort_by_key(|game| (game.trial, game.secret));
        let secrets = |trial: &[Transcript]| Vec::from_iter(trial.iter().map(|game| game.secret));
        let first = trials(&games).next().map(secrets).unwrap_or_default();
        let is_whole = first.is_sorted_by(|a, b| a < b) && trials(&games).all(|trial| secrets(trial) == first);
        if failure.is_none() && !is_whole || games.iter().any(|game| game.ending == Ending::Unavailable) {
            return Err("a game is doubled or missing");
        }
        Ok(Self::of_player(rules, name, seconds, games, failure))
    }

    /// Whether the entrant is a [`Player`](crate::Player).
    pub(crate) fn is_player(&self) -> bool {
        self.provenance.is_player
    }

    pub(crate) fn has_games_cut_short(&self) -> bool {
        self.transcripts.iter().any(Transcript::was_cut_short)
    }

    /// The games of a player, by trial and then by secret. One that failed has those that it played until then.
    pub fn transcripts(&self) -> &[Transcript] {
        &self.transcripts
    }
}

impl Results {
    pub(crate) fn has_players(&self) -> bool {
        self.outcomes.iter().any(Outcome::is_player)
    }
}

fn trials(games: &[Transcript]) -> impl Iterator<Item = &[Transcript]> {
    games.chunk_by(|a, b| a.trial == b.trial)
}

fn measure(rules: &Rules, games: &[Transcript]) -> Measurements {
    let (space, is_random) = (rules.guess_space(), !agree_with_one_tree(games));
    let length = |game: &Transcript| if game.is_won() { game.attempts.len() } else { 0 };
    let score = |game: &Transcript| {
        let length = length(game) as u32;
        Score { secret: space.rank(game.secret), max: length, total: length, lost: u32::from(!game.is_won()) }
    };
    let (mut scores, mut lengths) = (Vec::new(), Lengths::default());
    for trial in trials(games) {
        let of_trial: Vec<Score> = trial.iter().map(score).collect();
        add_scores(&mut scores, &of_trial);
        lengths.add_trial(&of_trial);
    }
    let mut trial_totals: Vec<u64> = trials(games).map(|trial| total_guesses(&distribution(trial))).collect();
    // A shard may have no games.
    trial_totals.resize(trial_totals.len().max(1), 0);

    let opener_of = |game: &Transcript| Some(space.rank(game.turns().next()??.guess));
    let opener =
        games.first().and_then(opener_of).filter(|&first| games.iter().all(|game| opener_of(game) == Some(first)));
    let count = |of_game: &dyn Fn(&Transcript) -> usize| games.iter().map(of_game).sum::<usize>() as u64;
    let slips = Slips {
        lost: count(&|game| usize::from(!game.is_won())),
        illegal: count(&Transcript::illegal),
        inconsistent: Some(count(&|game| game.inconsistent(rules))),
    };
    let tree = (!is_random && !games.is_empty()).then(|| tree_of(rules, games).ok()).flatten();
    let basis = if !is_random && scores.len() as u128 == rules.secret_count() { Basis::Exact } else { Basis::Estimate };
    let (distribution, trees) = (distribution(games), Vec::from_iter(tree));
    let with_trial = |counts: WeightedCounts, trial: &[Transcript]| {
        counts.with_trial(rules, trial.iter().map(|game| (length(game), game.secret)))
    };
    let weighted = WeightedCounts::new(rules, scores.len() as u32).map(|counts| trials(games).fold(counts, with_trial));
    let lengths = (trial_totals.len() > 1).then_some(lengths);
    Measurements { basis, is_random, opener, trial_totals, distribution, trees, scores, lengths, slips, weighted }
}

/// The games that were won, by their length from 1.
fn distribution(games: &[Transcript]) -> Vec<u64> {
    let mut counts = Vec::new();
    for length in games.iter().filter(|game| game.is_won()).map(|game| game.attempts.len()) {
        counts.resize(counts.len().max(length), 0);
        counts[length - 1] += 1;
    }
    counts
}
