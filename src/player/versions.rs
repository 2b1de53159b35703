//! Tells two versions of a player apart by their games, where its command and its files are the same.

use rustc_hash::FxHashMap;

use super::{Ending, Game, Series, Transcript, agree_with_one_tree};
use crate::game::{Code, Move};
use crate::support::Result;

impl Series<'_> {
    /// Whether the player now plays some of its `earlier` games otherwise, and keeps to the new way.
    ///
    /// One that plays otherwise each time, as a language model may, merely uses chance. That shows after two games.
    pub fn plays_otherwise_than_in(&self, earlier: &[Transcript]) -> Result<bool> {
        const REPLAYED: usize = 6;
        let play = |game: &Transcript| {
            Game::run(self.player, self.rules, Transcript::unplayed(game.trial, game.secret, game.seed), self.progress)
        };
        let played_out = |game: &&Transcript| matches!(game.ending, Ending::Won | Ending::Limit);
        let earlier: Vec<&Transcript> = earlier.iter().filter(played_out).collect();
        let mut has_changed = false;
        for game in earlier.iter().step_by(earlier.len().div_ceil(REPLAYED).max(1)) {
            let now = play(game)?;
            if !played_out(&&now) {
                break;
            }
            has_changed |= !now.turns().eq(game.turns());
            if has_changed && !now.turns().eq(play(game)?.turns()) {
                return Ok(false);
            }
        }
        Ok(has_changed)
    }
}

/// Whether the games of some shards were played by two versions of a player that uses no chance.
///
/// They were if no shard shows any chance by itself, and yet two shards always part ways in a position that both met
/// often. Were that chance, each shard would have made both guesses there.
pub(crate) fn are_of_two_versions(shards: &[&[Transcript]]) -> bool {
    const OFTEN: usize = 6;
    if !shards.iter().all(|games| agree_with_one_tree(*games)) {
        return false;
    }
    let mut usual_guesses = FxHashMap::default();
    shards.iter().any(|games| {
        let mut met_often = guesses_by_history(games).into_iter().filter(|(_, guesses)| guesses.len() >= OFTEN);
        met_often.any(|(history, guesses)| *usual_guesses.entry(history).or_insert(guesses[0]) != guesses[0])
    })
}

/// The guesses that followed each history, as far as a game's guesses were legal.
fn guesses_by_history(games: &[Transcript]) -> FxHashMap<Vec<Move>, Vec<Code>> {
    let mut guesses: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for game in games {
        let moves: Vec<Move> = game.turns().map_while(|played| played).collect();
        for (turn, played) in moves.iter().enumerate() {
            guesses.entry(moves[..turn].to_vec()).or_default().push(played.guess);
        }
    }
    guesses
}
