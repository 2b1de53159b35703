//! The part of a `run.json` that says how to repeat the run.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Experiment;
use crate::game::{Rules, WordList};
use crate::strategy::Fingerprint;
use crate::support::text::{content_hash, joined};
use crate::support::{Error, Result, ensure, files};

/// That of the files of a run, or of a shard. Version 2 adds players and priors. Version 3 adds fingerprints, secret
/// seeds and the lengths of each secret's games.
pub(crate) const FORMAT_VERSION: u32 = 3;

/// The secrets and the further guesses of a word game, separated by spaces. With them a run needs no list's file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SavedWords {
    words: String,
    guess_words: String,
}

impl SavedWords {
    pub fn of(list: &WordList) -> Self {
        let [words, guess_words] = list.as_read().map(|words| words.join(" "));
        Self { words, guess_words }
    }

    pub fn restore(&self) -> Result<WordList> {
        WordList::from_saved([self.words.split_whitespace(), self.guess_words.split_whitespace()])
    }
}

/// The prior of each rule set that has one, as text. With them a run needs no prior's file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedPriors(BTreeMap<String, String>);

impl SavedPriors {
    pub fn of<'a>(rule_sets: impl Iterator<Item = &'a Rules>) -> Self {
        Self(rule_sets.filter_map(|rules| Some((rules.to_string(), rules.prior_as_csv(str::to_owned)?))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hash(&self) -> Option<String> {
        let texts = self.0.iter().flat_map(|(rules, prior)| [rules, prior]);
        (!self.is_empty()).then(|| content_hash(&joined(texts, "\n")))
    }

    /// The rules with their prior, if one was saved for them.
    pub fn restore(&self, rules: &Rules) -> Result<Option<Rules>> {
        let saved = self.0.get(&rules.to_string());
        saved.map(|text| with_saved_prior(rules, text).map_err(|error| error.at("the saved prior"))).transpose()
    }
}

/// The text is our own, so nothing in it is a title or a comment, and a point always marks decimals.
fn with_saved_prior(rules: &Rules, text: &str) -> Result<Rules> {
    let weight_of = |row: csv::Result<(String, f64)>| {
        let (code, weight) = row.map_err(|cause| Error::input(format!("{cause}; restore the file")))?;
        Ok((rules.parse_secret(&code)?, weight))
    };
    let weights = csv::Reader::from_reader(text.as_bytes()).into_deserialize().map(weight_of);
    rules.with_prior(weights.collect::<Result<Vec<_>>>()?)
}

/// Reads the text of a `run.json`, or as much of it as `T` has fields for.
pub(crate) fn parse_run_file<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    let damaged = |cause| files::damaged(Path::new("the file"), cause);
    let checked = files::check_format_version(text, FORMAT_VERSION, damaged);
    checked.and_then(|()| serde_json::from_str(text).map_err(damaged)).map_err(|error| error.at(path.display()))
}

impl Experiment {
    pub(super) fn from_run_file(text: &str, path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Recorded {
            settings: Experiment,
            #[serde(default)]
            combined_from: Vec<Experiment>,
            word_lists: Option<SavedWords>,
            #[serde(default)]
            priors: SavedPriors,
            #[serde(default)]
            timings: Vec<RecordedPair>,
        }
        #[derive(Deserialize)]
        struct RecordedPair {
            rules: String,
            strategy: String,
            #[serde(default)]
            fingerprint: Fingerprint,
        }
        let Recorded { settings, combined_from, word_lists, priors, timings } = parse_run_file(text, path)?;
        let name = path.display();
        ensure!(combined_from.is_empty(), "{name} combines several runs; repeat each from its own run.json");
        Ok(Self {
            saved_words: word_lists.as_ref().map(SavedWords::restore).transpose()?,
            saved_priors: priors,
            saved_fingerprints: timings
                .into_iter()
                .map(|pair| ((pair.rules, pair.strategy), pair.fingerprint))
                .collect(),
            ..settings
        })
    }
}
