//! How long the games against each secret were, over several trials.
//!
//! Head to head needs this to compare games with games. A secret's mean would not do: a strategy that takes 4 guesses
//! in nine trials and 9 in the tenth has the mean 4.5, and yet it mostly ties with one that always takes 4.
//!
//! The table has a row for each secret and a column for each length, so on a large board it is the largest thing that a
//! run keeps. A count therefore takes one byte, unless some count of its column is above 255.

use serde::{Deserialize, Serialize};

use super::scores::Score;

/// A table of games, by secret and by length. Games that a player never finished are not in it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lengths {
    /// The rank of each row's secret, ascending.
    secrets: Vec<u32>,
    /// A column for each length from 1.
    columns: Vec<Column>,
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
    pub(super) fn add_trial(&mut self, scores: &[Score]) {
        let finished = scores.iter().filter(|score| score.lost == 0);
        let games = finished.map(|score| Games { secret: score.secret, length: score.total, count: 1 });
        self.add_games(scores.iter().map(|score| score.secret), games);
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.add_games(other.secrets.iter().copied(), (0..other.secrets.len()).flat_map(|row| other.at(row)));
    }

    /// The games of one row, the shortest first.
    pub(super) fn at(&self, row: usize) -> impl Iterator<Item = Games> {
        let secret = self.secrets[row];
        let all = (1..).zip(&self.columns).map(move |(length, column)| Games { secret, length, count: column.at(row) });
        all.filter(|games| games.count > 0)
    }

    /// The games against the secret of this rank, the shortest first.
    pub fn against(&self, secret: u32) -> impl Iterator<Item = Games> {
        self.secrets.binary_search(&secret).into_iter().flat_map(|row| self.at(row))
    }

    /// Sums up each row. A secret that has fewer games than there were `trials` lost the others.
    pub(super) fn scores(&self, trials: u32) -> Vec<Score> {
        let mut scores =
            Vec::from_iter(self.secrets.iter().map(|&secret| Score { secret, lost: trials, max: 0, total: 0 }));
        for (length, column) in (1..).zip(&self.columns) {
            for (row, score) in scores.iter_mut().enumerate() {
                let count = column.at(row);
                score.max = if count > 0 { length } else { score.max };
                score.total = score.total.saturating_add(count.saturating_mul(length));
                score.lost = score.lost.saturating_sub(count);
            }
        }
        scores
    }

    /// Whether a table that was read from a file has the games that `scores` sum up.
    pub(super) fn agrees_with(&self, scores: &[Score]) -> bool {
        let total = |score: &Score| (score.secret, score.total);
        // An empty column is refused too, since `move_cells` would never give it rows.
        self.columns.iter().all(|column| column.low.len() == self.secrets.len() && !column.low.is_empty())
            && self.scores(0).iter().map(total).eq(scores.iter().map(total))
    }

    /// Both lists ascend, and `secrets` has the secret of every game.
    fn add_games(&mut self, secrets: impl Iterator<Item = u32> + Clone, games: impl Iterator<Item = Games>) {
        if !self.secrets.iter().copied().eq(secrets.clone()) {
            self.add_rows(secrets.collect());
        }
        let mut row = 0;
        for Games { secret, length, count } in games {
            while self.secrets[row] < secret {
                row += 1;
            }
            while self.columns.len() < length as usize {
                self.columns.push(Column { low: vec![0; self.secrets.len()], high: Vec::new() });
            }
            self.columns[length as usize - 1].add(row, count);
        }
    }

    /// Adds an empty row for each secret that has none. In a shard, each trial may bring some.
    fn add_rows(&mut self, mut secrets: Vec<u32>) {
        secrets.extend(&self.secrets);
        secrets.sort();
        secrets.dedup();
        let mut earlier = self.secrets.iter().peekable();
        let new_rows = Vec::from_iter((0..secrets.len()).filter(|&row| earlier.next_if_eq(&&secrets[row]).is_some()));
        for Column { low, high } in &mut self.columns {
            move_cells(low, &new_rows, secrets.len());
            move_cells(high, &new_rows, secrets.len());
        }
        self.secrets = secrets;
    }
}

/// Moves each cell to its new row in a column of so many `rows`. A column that is not in use stays empty.
fn move_cells<T: Copy + Default>(cells: &mut Vec<T>, new_rows: &[usize], rows: usize) {
    if !cells.is_empty() {
        let earlier = std::mem::replace(cells, vec![T::default(); rows]);
        new_rows.iter().zip(earlier).for_each(|(&row, cell)| cells[row] = cell);
    }
}

/// A count for each row. In a file it is a plain list of them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<u32>", into = "Vec<u32>")]
struct Column {
    /// Each count's lowest byte.
    low: Vec<u8>,
    /// The rest of each count. It is empty while that is 0 for all.
    high: Vec<u32>,
}

impl Column {
    fn at(&self, row: usize) -> u32 {
        u32::from(self.low[row]) + self.high.get(row).unwrap_or(&0)
    }

    fn add(&mut self, row: usize, count: u32) {
        let sum = self.at(row).saturating_add(count);
        self.low[row] = sum as u8;
        if sum > u8::MAX.into() {
            self.high.resize(self.low.len(), 0);
            self.high[row] = sum - u32::from(self.low[row]);
        }
    }
}

impl From<Vec<u32>> for Column {
    fn from(counts: Vec<u32>) -> Self {
        let mut column = Self { low: vec![0; counts.len()], high: Vec::new() };
        counts.into_iter().enumerate().for_each(|(row, count)| column.add(row, count));
        column
    }
}

impl From<Column> for Vec<u32> {
    fn from(column: Column) -> Self {
        (0..column.low.len()).map(|row| column.at(row)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_outgrow_their_byte_and_survive_new_rows_and_a_file() {
        let mut lengths = Lengths::default();
        (0..255).for_each(|_| lengths.add_trial(&[Score::of_game(3, 2), Score::of_game(7, 1)]));
        assert!(lengths.columns.iter().all(|column| column.high.is_empty()));
        (0..45).for_each(|_| lengths.add_trial(&[Score::of_game(3, 2), Score::of_game(7, 0)]));
        lengths.add_trial(&[Score::of_game(1, 3), Score::of_game(5, 2), Score::of_game(7, 3)]);

        let text = serde_json::to_string(&lengths).unwrap();
        assert_eq!(text, r#"{"secrets":[1,3,5,7],"columns":[[0,0,0,255],[0,300,1,0],[1,0,0,1]]}"#);
        assert_eq!(serde_json::from_str::<Lengths>(&text).unwrap(), lengths);
        assert_eq!(lengths.scores(301)[3], Score { secret: 7, max: 3, total: 258, lost: 45 });
    }
}
