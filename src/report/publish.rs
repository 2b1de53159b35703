//! Writes the files of a run.

use std::path::Path;

use rayon::prelude::*;

use super::figures::{PAGE_FILE, stage_figures};
use crate::results::{CSV_FILES, RUN_FILE, Results, RunFile, SHARD_FILE, SavedOutcome, WriteCsv};
use crate::results::{current_run, hand_over, stage_for};
use crate::support::{Result, ensure};

/// A file in `folder` that a run would replace.
pub(crate) fn earlier_file_in(folder: &Path) -> Option<String> {
    let data = [RUN_FILE, SHARD_FILE, PAGE_FILE].into_iter().chain(CSV_FILES.map(|(name, _)| name)).map(String::from);
    data.chain(super::figures::names()).find(|name| folder.join(name).exists())
}

impl Results {
    /// Draws the charts, tables and report page again in the folder that holds this run, and leaves its CSV files
    /// alone. For any other folder, use [`Output::write`](crate::Output::write).
    pub fn redraw(&self, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        ensure!(
            current_run(folder)?.describes(self),
            "{} holds another run; write these results to a folder of their own",
            folder.display()
        );
        let staging = stage_for(folder, folder)?;
        hand_over(&staging, &self.run_file_with_csv(stage_figures(self, &staging)?), folder)
    }

    /// Writes every file, first into a folder inside `scratch`.
    pub(crate) fn publish(&self, folder: &Path, scratch: &Path) -> Result<()> {
        let staging = stage_for(folder, scratch)?;
        if self.shard.is_some() {
            let saved: Vec<SavedOutcome> = self.outcomes.iter().map(SavedOutcome::of).collect();
            staging.write(SHARD_FILE, |out| Ok(serde_json::to_writer(out, &saved)?))?;
            return hand_over(&staging, &RunFile::of(self, vec![SHARD_FILE.to_owned()]), folder);
        }
        let write = |(name, write): &(&str, WriteCsv)| staging.write(name, |out| write(self, out));
        let (written, figures) = if self.is_large() {
            // One at a time, since each holds tables as long as the board.
            (CSV_FILES.iter().try_for_each(write), stage_figures(self, &staging))
        } else {
            rayon::join(|| CSV_FILES.par_iter().try_for_each(write), || stage_figures(self, &staging))
        };
        written?;
        hand_over(&staging, &self.run_file_with_csv(figures?), folder)
    }

    fn is_large(&self) -> bool {
        self.outcomes.iter().any(|outcome| outcome.rules.secret_count() > 300_000)
    }

    fn run_file_with_csv(&self, mut files: Vec<String>) -> RunFile {
        files.extend(CSV_FILES.map(|(name, _)| name.to_owned()));
        RunFile::of(self, files)
    }
}
