use serde::{Deserialize, Serialize};

use crate::strategy::Basis;
use crate::tree::Tree;

/// The counts from which every figure of one entrant under one rule set follows. They are whole numbers, so the
/// order in which trials and shards are added up changes nothing.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Measurements {
    pub basis: Basis,
    pub is_random: bool,
    /// The rank of the first guess, if every trial had the same.
    pub opener: Option<u32>,
    pub trial_totals: Vec<u64>,
    /// Games by their length, from 1, over all trials.
    pub distribution: Vec<u64>,
    /// The first trial's tree, or every trial's.
    pub trees: Vec<Tree>,
    /// Ascending by secret. Left empty for a single trial, whose tree tells the same in less memory.
    pub scores: Vec<Score>,
}

/// How one secret fared over some games.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub(crate) struct Score {
    /// Its rank among the legal guesses.
    pub secret: u32,
    pub max: u32,
    pub total: u64,
}

impl Measurements {
    pub fn of_trial(tree: Tree, basis: Basis, is_random: bool) -> Self {
        let distribution = tree.distribution();
        let trial_totals = vec![(1..).zip(&distribution).map(|(guesses, games)| guesses * games).sum()];
        let opener = Some(tree.entries()[0].guess);
        Self { basis, is_random, opener, trial_totals, distribution, trees: vec![tree], scores: Vec::new() }
    }

    /// Adds later trials on the same secrets.
    pub fn then(mut self, mut later: Self, keeps_every_tree: bool) -> Self {
        let mut scores = self.take_scores();
        add_scores(&mut scores, &later.take_scores());
        add_counts(&mut self.distribution, &later.distribution);
        self.trial_totals.append(&mut later.trial_totals);
        if keeps_every_tree {
            self.trees.append(&mut later.trees);
        }
        Self { opener: self.opener.filter(|_| self.opener == later.opener), scores, ..self }
    }

    /// The secrets played in each trial.
    pub fn secrets(&self) -> u64 {
        self.distribution.iter().sum::<u64>() / self.trial_totals.len() as u64
    }

    pub fn scores(&self) -> Vec<Score> {
        if self.scores.is_empty() { scores_of(&self.trees[0]) } else { self.scores.clone() }
    }

    fn take_scores(&mut self) -> Vec<Score> {
        if self.scores.is_empty() { self.scores() } else { std::mem::take(&mut self.scores) }
    }
}

fn scores_of(tree: &Tree) -> Vec<Score> {
    let won = tree.root().walk().filter(|(_, entry)| entry.wins());
    let scores = won.map(|(depth, entry)| Score { secret: entry.guess, max: depth as u32, total: depth as u64 });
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

/// Adds the scores of the same secrets.
pub(super) fn add_scores(scores: &mut [Score], more: &[Score]) {
    for (score, more) in scores.iter_mut().zip(more) {
        (score.total, score.max) = (score.total.saturating_add(more.total), score.max.max(more.max));
    }
}

pub(super) fn add_counts(counts: &mut Vec<u64>, more: &[u64]) {
    counts.resize(counts.len().max(more.len()), 0);
    counts.iter_mut().zip(more).for_each(|(count, more)| *count = count.saturating_add(*more));
}
