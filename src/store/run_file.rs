//! `run.json`: how a run was made.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::experiment::{Experiment, FORMAT_VERSION, SavedPriors, SavedWords, parse_run_file};
use crate::game::WordList;
use crate::results::{Machine, Outcome, Provenance, Results, WeightedCounts};
use crate::strategy::Fingerprint;
use crate::support::memory::MEGABYTE;
use crate::support::{Result, files};

pub(super) const RUN_FILE: &str = "run.json";
pub(super) const LARGEST_RUN_FILE: u64 = 256 * MEGABYTE;
/// What a shard has in place of the CSV files.
pub(super) const SHARD_FILE: &str = "shard.json";
pub(crate) const PROGRAM_VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct RunFile {
    pub format_version: u32,
    /// The release that played the games, whichever drew the charts.
    pub program_version: String,
    pub seed: u64,
    pub settings: Experiment,
    /// The settings of each run, if `report` combined several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub combined_from: Vec<Experiment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<String>,
    pub machine: Machine,
    pub timings: Vec<Timing>,
    /// The files that the program wrote, which it may therefore replace.
    pub files: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    word_lists: Option<SavedWords>,
    #[serde(default, skip_serializing_if = "SavedPriors::is_empty")]
    pub priors: SavedPriors,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Timing {
    pub rules: String,
    pub strategy: String,
    pub is_random: bool,
    pub seconds: f64,
    /// The first release did not record it.
    pub provenance: Option<Provenance>,
    /// Formats 1 and 2 did not record it.
    pub fingerprint: Option<Fingerprint>,
    /// The games of a player.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub transcripts: usize,
    /// Whether its rows of `secrets.csv` have `lengths`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_lengths: bool,
    /// Under a prior. They are too long for a spreadsheet to keep.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weighted: Option<WeightedCounts>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Timing {
    pub fn is_of_a_player(&self) -> bool {
        self.provenance.is_some_and(|provenance| provenance.is_player)
    }
}

impl RunFile {
    /// `files` are the run's other files.
    pub fn of(results: &Results, mut files: Vec<String>) -> Self {
        files.push(RUN_FILE.to_owned());
        files.sort_unstable();
        let words = results.outcomes.iter().find_map(|outcome| outcome.rules.words());
        let timings = results.outcomes.iter().map(|outcome| Timing {
            rules: outcome.rules.to_string(),
            strategy: outcome.strategy.clone(),
            is_random: outcome.is_random(),
            seconds: (outcome.seconds * 1e6).round() / 1e6,
            provenance: Some(outcome.provenance),
            fingerprint: Some(outcome.fingerprint.clone()),
            transcripts: outcome.transcripts().len(),
            has_lengths: outcome.measurements().is_some_and(|measured| measured.lengths.is_some()),
            weighted: outcome.measurements().and_then(|measured| measured.weighted.clone()),
        });
        let priors = SavedPriors::of(results.contests().map(|contest| contest.rules()));
        Self {
            format_version: FORMAT_VERSION,
            program_version: results.program_version.clone(),
            seed: results.settings.seed(),
            settings: results.settings.clone(),
            combined_from: results.combined_from.clone(),
            shard: results.shard.map(|shard| shard.to_string()),
            word_lists: words.map(SavedWords::of),
            priors,
            machine: results.machine.clone(),
            timings: timings.collect(),
            files,
        }
    }

    /// Whether it is the file of these results, however their charts are drawn.
    pub fn describes(&self, results: &Results) -> bool {
        let is_of = |(timing, outcome): (&Timing, &Outcome)| {
            (&timing.rules, &*timing.strategy, timing.is_random)
                == (&outcome.rules.to_string(), outcome.name(), outcome.is_random())
        };
        let has_its_pairs =
            self.timings.len() == results.outcomes.len() && self.timings.iter().zip(&results.outcomes).all(is_of);
        self.shard.is_none() && self.settings.first_difference(&results.settings).is_none() && has_its_pairs
    }

    /// The settings of each run that it was made from.
    pub fn sources(&self) -> &[Experiment] {
        if self.combined_from.is_empty() { std::slice::from_ref(&self.settings) } else { &self.combined_from }
    }

    pub fn word_list(&self) -> Result<Option<WordList>> {
        self.word_lists.as_ref().map(SavedWords::restore).transpose()
    }

    pub fn read(path: &Path) -> Result<Self> {
        parse_run_file(&files::read_text(path, LARGEST_RUN_FILE)?, path)
    }
}
