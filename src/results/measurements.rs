use super::{Lengths, WeightedCounts};
use crate::game::Rules;
use crate::strategy::Basis;
use crate::tree::{Tree, total_guesses};

/// The counts from which every figure of one entrant under one rule set follows. They are whole numbers, so the
/// order in which trials and shards are added up changes nothing.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Measurements {
    pub basis: Basis,
    pub is_random: bool,
    /// The rank of the first guess, if every trial had the same.
    pub opener: Option<u32>,
    /// Like the distribution, they leave out the games that a player lost.
    pub trial_totals: Vec<u64>,
    /// Games by their length, from 1, over all trials.
    pub distribution: Vec<u64>,
    /// The first trial's tree, or every trial's. A player has one only if a strategy could have played its games.
    pub trees: Vec<Tree>,
    /// Ascending by secret. Left empty for a single tree, which tells the same in less memory.
    pub scores: Vec<Score>,
    /// Only for several trials. Runs of formats 1 and 2 did not store them.
    pub lengths: Option<Lengths>,
    pub slips: Slips,
    /// There are some exactly if the rules weigh the secrets.
    pub weighted: Option<WeightedCounts>,
}

/// What only a player can do, over all its trials.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Slips {
    pub lost: u64,
    pub illegal: u64,
    /// Counted only for players, since a strategy makes such guesses on purpose.
    pub inconsistent: Option<u64>,
}

/// How one secret fared over some games.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Score {
    /// Its rank among the legal guesses.
    pub secret: u32,
    pub max: u32,
    /// Of the games that were finished. A million trials would need games of thousands of guesses to overflow it.
    pub total: u32,
    pub lost: u32,
}

impl Score {
    /// Orders secrets that were played equally often.
    pub fn hardness(&self) -> (u32, u32) {
        (self.lost, self.total)
    }

    /// Not a number if all of the `games` were lost.
    pub fn mean(&self, games: u64) -> f64 {
        f64::from(self.total) / (games - u64::from(self.lost)) as f64
    }
}

impl Measurements {
    /// `unplayed` are the weighted counts of no games.
    pub fn of_trial(tree: Tree, basis: Basis, is_random: bool, unplayed: Option<WeightedCounts>) -> Self {
        let weighted = unplayed.map(|counts| counts.with_trial(tree.rules(), tree.root().game_lengths()));
        let distribution = tree.distribution();
        let trial_totals = vec![total_guesses(&distribution)];
        let opener = Some(tree.entries()[0].guess);
        Self {
            basis,
            is_random,
            opener,
            trial_totals,
            distribution,
            trees: vec![tree],
            scores: Vec::new(),
            lengths: None,
            slips: Slips::default(),
            weighted,
        }
    }

    /// Adds later trials on the same secrets.
    pub fn then(mut self, mut later: Self, keeps_every_tree: bool) -> Self {
        let (mut scores, later_scores) = (self.take_scores(), later.take_scores());
        let mut lengths = self.lengths.take().unwrap_or_default();
        if self.trial_totals.len() == 1 {
            lengths.add_trial(&scores);
        }
        match &later.lengths {
            Some(later_lengths) => lengths.add(later_lengths),
            None => lengths.add_trial(&later_scores),
        }
        add_scores(&mut scores, &later_scores);
        add_counts(&mut self.distribution, &later.distribution);
        self.trial_totals.append(&mut later.trial_totals);
        if keeps_every_tree {
            self.trees.append(&mut later.trees);
        }
        let weighted = self.weighted.zip(later.weighted).map(|(earlier, later)| earlier.then(later));
        let opener = self.opener.filter(|_| self.opener == later.opener);
        Self { opener, scores, lengths: Some(lengths), weighted, ..self }
    }

    /// About the bytes that it takes to keep so many trials of so many games each.
    pub fn memory_for(games: u64, trials: u64, keeps_every_tree: bool) -> u64 {
        /// A secret's score, and its row of `Lengths` with about ten columns.
        const BYTES_A_SECRET: u64 = size_of::<Score>() as u64 + 44;
        let trees = if keeps_every_tree { trials } else { 1 };
        let scores = if trials > 1 { games * BYTES_A_SECRET } else { 0 };
        trees.saturating_mul(Tree::memory_for(games)).saturating_add(scores + 8 * trials)
    }

    /// Over all trials, the lost ones included.
    pub fn games(&self) -> u64 {
        self.distribution.iter().sum::<u64>() + self.slips.lost
    }

    /// The secrets played in each trial.
    pub fn secrets(&self) -> u64 {
        self.games() / self.trial_totals.len() as u64
    }

    /// What the finished games count for by their length, and what the lost ones do: their weight, or else their number.
    pub fn amounts(&self) -> (&[u64], u64) {
        self.weighted.as_ref().map_or((&self.distribution, self.slips.lost), |all| (&all.distribution, all.lost))
    }

    /// What all the games count for.
    pub fn amount(&self) -> f64 {
        let (finished, lost) = self.amounts();
        (finished.iter().sum::<u64>() + lost) as f64
    }

    /// The guesses a finished game.
    pub fn mean(&self) -> f64 {
        mean_length(self.amounts().0)
    }

    /// The mean of each trial of an entrant that lost no game.
    pub fn trial_means(&self) -> impl ExactSizeIterator<Item = f64> + Clone {
        let totals = self.weighted.as_ref().map_or(&self.trial_totals, |weighted| &weighted.trial_totals);
        let a_trial = self.amount() / totals.len() as f64;
        totals.iter().map(move |&total| total as f64 / a_trial)
    }

    pub fn scores(&self) -> Vec<Score> {
        match (&self.trees[..], self.trial_totals.len()) {
            ([tree], 1) => scores_of(tree),
            _ => self.scores.clone(),
        }
    }

    /// Whether counts that were read from a file agree with each other, as all else assumes.
    pub fn check(&self, rules: &Rules) -> Result<(), &'static str> {
        let require = |holds: bool, cause| if holds { Ok(()) } else { Err(cause) };
        let has_trees = self.trees.len() == 1 || self.trees.len() == self.trial_totals.len();
        require(has_trees && !self.trial_totals.is_empty(), "its games or its trials are missing")?;
        let (scores, space) = (self.scores(), rules.guess_space());
        let is_code = |rank: u32| u128::from(rank) < space.count();
        let is_secret =
            |score: &Score| is_code(score.secret) && rules.secret_space().contains(space.code(score.secret));
        require(
            scores.iter().all(is_secret) && self.opener.is_none_or(is_code),
            "it has a code that the rules do not",
        )?;
        require(scores.is_sorted_by(|a, b| a.secret < b.secret), "it has a secret twice")?;
        let has_its_lengths = self.lengths.as_ref().is_none_or(|lengths| lengths.agrees_with(&scores));
        require(has_its_lengths, "the lengths of its games and the totals of its secrets disagree")?;
        let fits = |weighted: &WeightedCounts| weighted.fits(self.distribution.len(), self.trial_totals.len());
        let has_its_weights = self.weighted.as_ref().map(fits) == rules.weights().map(|_| true);
        require(has_its_weights, "its weighted counts are missing, or do not fit its games")?;
        let total: u128 = self.trial_totals.iter().copied().map(u128::from).sum();
        let by_length: u128 = (1..).zip(&self.distribution).map(|(length, &games)| length * u128::from(games)).sum();
        let by_secret: u128 = scores.iter().map(|score| u128::from(score.total)).sum();
        let by_game = self.trees.iter().zip(&self.trial_totals).all(|(tree, &total)| tree.total() == total);
        let is_plausible = total < 1 << 56 && self.distribution.last() != Some(&0);
        require(
            by_length == total && by_secret == total && by_game && is_plausible,
            "its games and its totals disagree",
        )
    }

    fn take_scores(&mut self) -> Vec<Score> {
        if self.trial_totals.len() == 1 { self.scores() } else { std::mem::take(&mut self.scores) }
    }
}

/// The mean length of some games, from what those of each length count for. It is not a number if there are none.
pub(super) fn mean_length(by_length: &[u64]) -> f64 {
    let guesses: u128 = (1..).zip(by_length).map(|(length, &amount)| length * u128::from(amount)).sum();
    guesses as f64 / by_length.iter().sum::<u64>() as f64
}

pub(super) fn scores_of(tree: &Tree) -> Vec<Score> {
    let won = tree.root().walk().filter(|(_, entry)| entry.wins());
    let scores =
        won.map(|(depth, entry)| Score { secret: entry.guess, max: depth as u32, total: depth as u32, lost: 0 });
    let codes = tree.rules().guess_count() as usize;
    if tree.entries().len() < codes {
        let mut scores: Vec<Score> = scores.collect();
        scores.sort_unstable_by_key(|score| score.secret);
        return scores;
    }
    // Most codes are played, so putting each in its place beats sorting.
    let mut placed = vec![Score::default(); codes];
    scores.for_each(|score| placed[score.secret as usize] = score);
    placed.retain(|score| score.total > 0);
    placed
}

/// Adds scores, secret by secret. In a shard, trials need not have the same secrets.
pub(super) fn add_scores(scores: &mut Vec<Score>, more: &[Score]) {
    let add = |score: &mut Score, more: &Score| {
        (score.total, score.max) = (score.total.saturating_add(more.total), score.max.max(more.max));
        score.lost += more.lost;
    };
    if scores.iter().map(|score| score.secret).eq(more.iter().map(|score| score.secret)) {
        return scores.iter_mut().zip(more).for_each(|(score, more)| add(score, more));
    }
    scores.extend_from_slice(more);
    scores.sort_by_key(|score| score.secret);
    scores.dedup_by(|later, earlier| (later.secret == earlier.secret).then(|| add(earlier, later)).is_some());
}

pub(super) fn add_counts(counts: &mut Vec<u64>, more: &[u64]) {
    counts.resize(counts.len().max(more.len()), 0);
    counts.iter_mut().zip(more).for_each(|(count, more)| *count = count.saturating_add(*more));
}
