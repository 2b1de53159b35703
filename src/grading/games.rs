//! Grades many games. Each position is searched once, however many of them pass through it.

use rustc_hash::FxHashMap;

use super::grade::Grade;
use super::grader::{Grader, Played};
use crate::engine::Known;
use crate::game::{Code, Move, Split};
use crate::support::{Result, sort_by, sort_by_key};

/// The grade of each guess, by the moves before it and the guess itself.
pub(crate) type Grades<'a> = FxHashMap<(&'a [Move], Code), Grade>;

/// A position in which some games made a guess.
struct Reached<'a> {
    history: &'a [Move],
    candidates: Vec<Code>,
    guesses: Vec<Code>,
}

impl Reached<'_> {
    fn as_played(&self) -> Played<'_> {
        let known = Known { moves: self.history, partial_clues: &[] };
        Played { known, candidates: &self.candidates, guesses: &self.guesses }
    }
}

impl Grader {
    pub fn grade_games<'a>(&mut self, games: impl Iterator<Item = &'a [Move]>) -> Result<Grades<'a>> {
        let mut positions = self.positions_of(games.collect())?;
        // Exact search goes to the smallest first.
        sort_by_key(&mut positions, |position| position.candidates.len());
        let played: Vec<Played> = positions.iter().map(Reached::as_played).collect();
        self.progress.expect_steps(played.iter().map(Played::steps).sum());
        let mut all = Grades::default();
        for (position, grades) in positions.iter().zip(self.grade(&played)?) {
            all.extend(position.guesses.iter().map(|&guess| (position.history, guess)).zip(grades));
        }
        Ok(all)
    }

    /// Goes through the games a turn at a time. They are sorted, so those that share some moves stand together.
    fn positions_of<'a>(&self, mut games: Vec<&'a [Move]>) -> Result<Vec<Reached<'a>>> {
        let rules = self.board.rules();
        let key = |game: &'a [Move]| game.iter().map(|played| (played.guess, played.reply));
        sort_by(&mut games, |a, b| key(a).cmp(key(b)));
        let (mut positions, mut frontier, mut turn) = (Vec::new(), vec![(&games[..], rules.secrets()?)], 0);
        while !frontier.is_empty() {
            for (games, candidates) in std::mem::take(&mut frontier) {
                self.progress.check()?;
                let games = &games[games.partition_point(|game| game.len() == turn)..];
                let Some(history) = games.first().map(|game| &game[..turn]) else { continue };
                let by_guess = Vec::from_iter(games.chunk_by(|a, b| a[turn].guess == b[turn].guess));
                rules.require_memory((by_guess.len() * size_of_val(&candidates[..])) as u64, "this review under")?;
                for &alike in &by_guess {
                    let split = Split::new(rules, alike[0][turn].guess, &candidates);
                    let by_reply = alike.chunk_by(|a, b| a[turn].reply == b[turn].reply);
                    frontier.extend(by_reply.map(|games| (games, split.giving(games[0][turn].reply.id()).to_vec())));
                }
                let guesses = by_guess.iter().map(|alike| alike[0][turn].guess).collect();
                positions.push(Reached { history, candidates, guesses });
            }
            turn += 1;
        }
        Ok(positions)
    }
}
