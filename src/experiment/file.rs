//! Experiment files.

use std::path::Path;

use super::Experiment;
use crate::support::files;
use crate::support::memory::MEGABYTE;
use crate::support::text::printable;
use crate::support::{Error, Result};

impl Experiment {
    /// Reads an experiment file in TOML, or the settings in a `run.json`.
    ///
    /// In TOML, the paths of word lists, priors and trees are taken from the file's own folder.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = files::read_text(path, 256 * MEGABYTE)?;
        if text.trim_start().starts_with('{') {
            return Self::from_run_file(&text, path);
        }
        let mut experiment = Self::from_toml(&text).map_err(|error| error.at(path.display()))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        for file in [&mut experiment.words, &mut experiment.guess_words, &mut experiment.prior].into_iter().flatten() {
            *file = folder.join(&file);
        }
        for tree in &mut experiment.trees {
            if let Some((name, file)) = tree.split_once('=') {
                *tree = format!("{name}={}", folder.join(file.trim()).display());
            }
        }
        Ok(experiment)
    }

    /// Reads the text of an experiment file. A key that it does not know is an error that gives the line.
    pub fn from_toml(text: &str) -> Result<Self> {
        toml::from_str(text).map_err(|cause| {
            let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let message = printable(cause.message().trim());
            Error::input(format!("line {}: {message}", before.matches('\n').count() + 1))
        })
    }
}
