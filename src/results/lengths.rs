//! How long the games against each secret were, over several trials.
//!
//! Head to head needs this to compare games with games. A secret's mean would not do: a strategy that takes 4 guesses
//! in nine trials and 9 in the tenth has the mean 4.5, and yet it mostly ties with one that always takes 4.

use serde::{Deserialize, Serialize};

use super::Score;

/// A table of games, by length and by secret. Games that a player never finished are not in it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lengths {
    /// The ranks of the secrets, ascending.
    secrets: Vec<u32>,
    /// A column for each length from 1, with a count for each secret.
    columns: Vec<Vec<u32>>,
}

/// Some games of one length against one secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Games {
    pub secret: u32,
    pub length: u32,
    pub count: u32,
}

impl Lengths {
    /// The table of some games, which ascend by secret.
    pub fn of(games: &[Games]) -> Self {
        let mut lengths = Self::default();
        lengths.add_games(games.iter().map(|games| games.secret), games.iter().copied());
        lengths
    }

    /// Adds one trial, in which each score is a single game.
    pub fn add_trial(&mut self, scores: &[Score]) {
        let finished = scores.iter().filter(|score| score.lost == 0);
        let games = finished.map(|score| Games { secret: score.secret, length: score.total, count: 1 });
        self.add_games(scores.iter().map(|score| score.secret), games);
    }

    pub fn add(&mut self, other: &Self) {
        let games = (0..other.secrets.len()).flat_map(|place| other.at(place));
        self.add_games(other.secrets.iter().copied(), games);
    }

    /// The games against the secret at this place, the shortest first.
    pub fn at(&self, place: usize) -> impl Iterator<Item = Games> + Clone {
        let secret = self.secrets[place];
        let all = (1..).zip(&self.columns).map(move |(length, column)| Games { secret, length, count: column[place] });
        all.filter(|games| games.count > 0)
    }

    /// The same for the secret of this rank.
    pub fn against(&self, secret: u32) -> impl Iterator<Item = Games> {
        self.secrets.binary_search(&secret).into_iter().flat_map(|place| self.at(place))
    }

    /// Whether a table that was read from a file has the games that `scores` sum up.
    pub fn agrees_with(&self, scores: &[Score]) -> bool {
        let total_at =
            |place| self.at(place).map(|games| u64::from(games.length) * u64::from(games.count)).sum::<u64>();
        self.secrets.iter().eq(scores.iter().map(|score| &score.secret))
            && self.columns.iter().all(|column| column.len() == scores.len())
            && scores.iter().enumerate().all(|(place, score)| total_at(place) == u64::from(score.total))
    }

    /// Both lists ascend, and `secrets` has the secret of every game.
    fn add_games(&mut self, secrets: impl Iterator<Item = u32> + Clone, games: impl Iterator<Item = Games>) {
        if !self.secrets.iter().copied().eq(secrets.clone()) {
            self.make_room_for(secrets);
        }
        let mut place = 0;
        for Games { secret, length, count } in games {
            while self.secrets[place] < secret {
                place += 1;
            }
            while self.columns.len() < length as usize {
                self.columns.push(vec![0; self.secrets.len()]);
            }
            let cell = &mut self.columns[length as usize - 1][place];
            *cell = cell.saturating_add(count);
        }
    }

    /// Adds empty rows. They are needed in a shard, whose trials do not all have the same secrets.
    fn make_room_for(&mut self, more: impl Iterator<Item = u32>) {
        let mut secrets: Vec<u32> = self.secrets.iter().copied().chain(more).collect();
        secrets.sort();
        secrets.dedup();
        for column in &mut self.columns {
            let mut counts = self.secrets.iter().zip(column.iter()).peekable();
            let count_of = |secret| counts.next_if(|&(own, _)| own == secret).map_or(0, |(_, &count)| count);
            *column = secrets.iter().map(count_of).collect();
        }
        self.secrets = secrets;
    }
}
