use std::sync::Arc;

use super::{Difficulty, Measurements, Provenance};
use crate::game::Rules;
use crate::player::Transcript;
use crate::strategy::Fingerprint;
use crate::support::Error;
use crate::tree::Tree;

/// How one entrant fared under one rule set.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub(crate) rules: Rules,
    pub(crate) strategy: String,
    pub(crate) seconds: f64,
    /// What was measured, or why the entrant failed.
    pub(crate) measured: Result<Measurements, Error>,
    pub(crate) provenance: Provenance,
    pub(crate) fingerprint: Fingerprint,
    pub(crate) transcripts: Arc<Vec<Transcript>>,
}

impl Outcome {
    /// The rules that were played.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The entrant's name: the `strategy` column of the CSV files.
    pub fn name(&self) -> &str {
        &self.strategy
    }

    /// The wall-clock time that it took, with all threads.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Why the entrant failed, if it did.
    pub fn failure(&self) -> Option<&str> {
        self.error().map(Error::message)
    }

    /// The same, with its kind and its source. Read back from files, it is always of the kind
    /// [`Failed`](crate::ErrorKind::Failed).
    pub fn error(&self) -> Option<&Error> {
        self.measured.as_ref().err()
    }

    /// Whether it has no figures because a search proved that no strategy meets its depth. That is a finding, though
    /// [`failure`](Self::failure) has its words.
    pub fn is_impossible(&self) -> bool {
        self.provenance.is_impossible && self.measured.is_err()
    }

    /// Whether it has no figures because a player could not reach its server. Resuming the run plays the missing games.
    pub fn is_incomplete(&self) -> bool {
        self.provenance.is_incomplete && self.measured.is_err()
    }

    /// Whether playing it again might give it figures.
    pub(crate) fn has_failed(&self) -> bool {
        self.measured.is_err() && !self.is_impossible()
    }

    /// Whether the entrant used chance.
    pub fn is_random(&self) -> bool {
        self.measurements().is_some_and(|measured| measured.is_random)
    }

    /// How many games took 1, 2, 3... guesses, over all trials. Those that a player lost are not among them.
    pub fn distribution(&self) -> &[u64] {
        self.measurements().map_or(&[], |measured| &measured.distribution)
    }

    /// The guesses of each trial, summed over the secrets that were played.
    pub fn trial_totals(&self) -> &[u64] {
        self.measurements().map_or(&[], |measured| &measured.trial_totals)
    }

    /// The tree of the first trial, as far as the secrets that were played reach. A player has one only if it
    /// won every game without chance and without an illegal guess.
    pub fn tree(&self) -> Option<&Tree> {
        self.measurements()?.trees.first()
    }

    /// How hard each secret was.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let measured = self.measurements()?;
        Some(Difficulty::new(self.rules.clone(), measured.scores(), measured.trial_totals.len() as u64))
    }

    /// Whether it counts toward how hard a secret is across entrants: it has one tree, and so no luck and no slips.
    pub(crate) fn is_pooled(&self) -> bool {
        !self.is_random() && self.tree().is_some()
    }

    /// What tells it from the other outcomes of its run.
    pub(crate) fn pair(&self) -> (&Rules, &str) {
        (&self.rules, &self.strategy)
    }

    pub(crate) fn measurements(&self) -> Option<&Measurements> {
        self.measured.as_ref().ok()
    }
}
