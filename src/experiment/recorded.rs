//! The part of a `run.json` that says how to repeat the run.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Experiment;
use crate::game::WordList;
use crate::support::{Result, ensure, files};

/// That of the files of a run, or of a shard. Version 2 adds players, and a run that has none is still written as 1.
pub(crate) const FORMAT_VERSION: u32 = 2;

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
        }
        let Recorded { settings, combined_from, word_lists } = parse_run_file(text, path)?;
        let name = path.display();
        ensure!(combined_from.is_empty(), "{name} combines several runs; repeat each from its own run.json");
        Ok(Self { saved_words: word_lists.as_ref().map(SavedWords::restore).transpose()?, ..settings })
    }
}
