//! Writes the files of a run.

use std::path::Path;

use rayon::prelude::*;

use super::RunFolder;
use super::csv_files::{CSV_FILES, WriteCsv};
use super::load::{StoredRun, run_file_text};
use super::review_files::read_regrets;
use super::run_file::{RUN_FILE, RunFile, SHARD_FILE};
use super::saved::SavedOutcome;
use super::staging::Staging;
use super::transcripts::{TRANSCRIPTS_FILE, write_transcripts};
use crate::report::{REGRET_FILE, figure_names, render_figures};
use crate::results::{MOST_SHOWN, Regrets, Results};
use crate::support::memory::MEGABYTE;
use crate::support::{Progress, Result, ensure};

/// About what drawing the charts takes, on two threads.
pub(crate) const MEMORY_FOR_CHARTS: u64 = 48 * MEGABYTE;

/// About the bytes that it takes to work out the tables and files of so many entrants, each with so many games.
pub(crate) fn memory_to_publish(games: u64, entrants: usize) -> u64 {
    /// An index of one tree's games, and the scores of two entrants.
    const BYTES_A_GAME: u64 = 56;
    // Head to head holds a mean for each secret and entrant.
    games * (BYTES_A_GAME + 8 * entrants.min(MOST_SHOWN) as u64)
}

impl Results {
    /// Draws the charts, tables and report page again in the folder that holds this run, and leaves its CSV files
    /// alone. For any other folder, use [`Output::write`](crate::Output::write).
    pub fn redraw(&self, folder: impl AsRef<Path>) -> Result<()> {
        let (path, progress) = (folder.as_ref(), Progress::new());
        let stored = || StoredRun::parse(path, run_file_text(path)?.as_deref());
        // Read once so that no folder is made in vain, and again since the run may have been replaced before the lock.
        let folder = stored().and_then(|_| RunFolder::lock(path))?;
        let stored = stored()?;
        let earlier = &stored.run;
        ensure!(
            earlier.describes(self),
            "{} holds another run; write these results to a folder of their own",
            path.display()
        );
        let staging = folder.stage(&progress)?;
        let mut files = self.stage_figures(&read_regrets(&stored)?, &earlier.files, &staging)?;
        // A review is of the games, which stay the same.
        files.extend(earlier.files.iter().filter(|&name| name == REGRET_FILE).cloned());
        folder.hand_over(&staging, &self.run_file_with_csv(files))
    }

    fn stage_figures(&self, regrets: &[Regrets], earlier: &[String], staging: &Staging) -> Result<Vec<String>> {
        render_figures(self, regrets, earlier, &|name, content| staging.write(name, |out| out.write_all(content)))
    }

    fn run_file_with_csv(&self, mut files: Vec<String>) -> RunFile {
        files.extend(CSV_FILES.map(|(name, _)| name.to_owned()));
        files.extend(self.has_players().then(|| TRANSCRIPTS_FILE.to_owned()));
        RunFile::of(self, files)
    }
}

impl RunFolder {
    /// Writes every file of `results`, in place of any run that it holds.
    pub fn publish(&self, results: &Results, progress: &Progress) -> Result<()> {
        let staging = self.stage(progress)?;
        if results.shard.is_some() {
            let saved: Vec<_> = results.outcomes.iter().map(SavedOutcome::of).collect();
            staging.write(SHARD_FILE, |out| Ok(serde_json::to_writer(out, &saved)?))?;
            return self.hand_over(&staging, &RunFile::of(results, vec![SHARD_FILE.to_owned()]));
        }
        if results.has_players() {
            staging.write(TRANSCRIPTS_FILE, |out| write_transcripts(results, out))?;
        }
        let write = |(name, write): &(&str, WriteCsv)| staging.write(name, |out| write(results, out));
        let figures = if results.is_large() {
            CSV_FILES.iter().try_for_each(write).and_then(|()| results.stage_figures(&[], &[], &staging))?
        } else {
            let (written, figures) =
                rayon::join(|| CSV_FILES.par_iter().try_for_each(write), || results.stage_figures(&[], &[], &staging));
            written.and(figures)?
        };
        self.hand_over(&staging, &results.run_file_with_csv(figures))
    }

    /// The files that it holds and that a run would replace.
    pub(super) fn earlier_files(&self) -> impl Iterator<Item = String> {
        let data = [RUN_FILE, SHARD_FILE, TRANSCRIPTS_FILE]
            .into_iter()
            .chain(CSV_FILES.map(|(name, _)| name))
            .map(String::from);
        data.chain(figure_names()).filter(|name| self.path().join(name).exists())
    }
}
