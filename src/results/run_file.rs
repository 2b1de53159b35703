//! `run.json`: how a run was made.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Experiment, Machine, Results};
use crate::game::WordList;
use crate::support::Result;
use crate::support::files::{self, MEGABYTE};

pub(crate) const RUN_FILE: &str = "run.json";
/// What a shard has in place of the CSV files.
pub(crate) const SHARD_FILE: &str = "shard.json";
pub(crate) const PROGRAM_VERSION: &str = env!("CARGO_PKG_VERSION");
const FORMAT_VERSION: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct RunFile {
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
    /// The secrets and the further guesses of a word game, so that the run does not depend on the lists' files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    word_lists: Option<WordLists>,
}

/// Words separated by spaces.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct WordLists {
    words: String,
    guess_words: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub rules: String,
    pub strategy: String,
    pub is_random: bool,
    pub seconds: f64,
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
        });
        Self {
            format_version: FORMAT_VERSION,
            program_version: results.program_version.clone(),
            seed: results.settings.seed(),
            settings: results.settings.clone(),
            combined_from: results.combined_from.clone(),
            shard: results.shard.map(|shard| shard.to_string()),
            word_lists: words
                .map(WordList::as_read)
                .map(|[words, guess_words]| WordLists { words: words.join(" "), guess_words: guess_words.join(" ") }),
            machine: results.machine.clone(),
            timings: timings.collect(),
            files,
        }
    }

    /// Whether it is the file of these results, however their charts are drawn.
    pub fn describes(&self, results: &Results) -> bool {
        let own_pairs = self.timings.iter().map(|timing| (timing.rules.clone(), timing.strategy.as_str()));
        let pairs = results.outcomes.iter().map(|outcome| (outcome.rules.to_string(), outcome.name()));
        self.shard.is_none() && self.settings.first_difference(&results.settings).is_none() && own_pairs.eq(pairs)
    }

    pub fn word_list(&self) -> Result<Option<WordList>> {
        self.word_lists.as_ref().map(|lists| Ok(WordList::parse(&lists.words, &lists.guess_words, None)?.0)).transpose()
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read_text(path, 256 * MEGABYTE)?, path)
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let damaged = |cause| files::damaged(Path::new("the file"), cause);
        let checked = files::check_format_version(text, FORMAT_VERSION, damaged);
        checked.and_then(|()| serde_json::from_str(text).map_err(damaged)).map_err(|error| error.at(path.display()))
    }
}
