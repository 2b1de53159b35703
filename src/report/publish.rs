//! Puts the files of a run in its folder, all together or not at all.

use std::fs;
use std::path::{Component, Path};

use rayon::prelude::*;

use super::figures::{PAGE_FILE, stage_figures};
use crate::results::{CSV_FILES, RUN_FILE, Results, RunFile, SHARD_FILE, SavedOutcome, WriteCsv};
use crate::support::Result;
use crate::support::files::Staging;

/// A file in `folder` that a run would replace.
pub(crate) fn earlier_file_in(folder: &Path) -> Option<String> {
    let data = [RUN_FILE, SHARD_FILE, PAGE_FILE].into_iter().chain(CSV_FILES.map(|(name, _)| name)).map(String::from);
    data.chain(super::figures::names()).find(|name| folder.join(name).exists())
}

impl Results {
    /// Draws the charts, tables and report page again in the run's own folder, and leaves its CSV files alone.
    pub fn redraw(&self, folder: &Path) -> Result<()> {
        let staging = Staging::inside(folder)?;
        let kept = CSV_FILES.map(|(name, _)| name.to_owned());
        self.move_into_place(&staging, stage_figures(self, &staging)?, &kept, folder)
    }

    /// Writes every file, first into a folder inside `scratch`.
    pub(crate) fn publish(&self, folder: &Path, scratch: &Path) -> Result<()> {
        let staging = Staging::inside(scratch)?;
        if self.shard.is_some() {
            let saved: Vec<SavedOutcome> = self.outcomes.iter().map(SavedOutcome::of).collect();
            staging.write(SHARD_FILE, |out| Ok(serde_json::to_writer(out, &saved)?))?;
            return self.move_into_place(&staging, vec![SHARD_FILE.to_owned()], &[], folder);
        }
        let write = |(name, write): &(&str, WriteCsv)| staging.write(name, |out| write(self, out));
        let (written, names) = if self.is_large() {
            // One at a time, since each holds tables as long as the board.
            (CSV_FILES.iter().try_for_each(write), stage_figures(self, &staging))
        } else {
            rayon::join(|| CSV_FILES.par_iter().try_for_each(write), || stage_figures(self, &staging))
        };
        written?;
        self.move_into_place(
            &staging,
            [names?, CSV_FILES.map(|(name, _)| name.to_owned()).to_vec()].concat(),
            &[],
            folder,
        )
    }

    fn is_large(&self) -> bool {
        self.outcomes.iter().any(|outcome| outcome.rules.secret_count() > 300_000)
    }

    /// Moves the staged files into place, `run.json` last, and removes what only the earlier run there wrote.
    fn move_into_place(
        &self,
        staging: &Staging,
        mut staged: Vec<String>,
        kept: &[String],
        folder: &Path,
    ) -> Result<()> {
        staged.push(RUN_FILE.to_owned());
        let mut run = RunFile::of(self, [kept, &staged].concat());
        run.files.sort_unstable();
        staging.write(RUN_FILE, |out| {
            serde_json::to_writer_pretty(&mut *out, &run)?;
            writeln!(out)
        })?;
        let earlier = RunFile::read(&folder.join(RUN_FILE)).map(|run| run.files).unwrap_or_default();
        staging.publish(&staged, folder)?;
        let is_inside = |name: &Path| name.components().all(|part| matches!(part, Component::Normal(_)));
        for stale in
            earlier.iter().filter(|name| !run.files.contains(name)).map(Path::new).filter(|name| is_inside(name))
        {
            // A stale chart that stays is no reason to fail a finished run.
            let _ = fs::remove_file(folder.join(stale));
            let _ = stale.parent().map(|subfolder| fs::remove_dir(folder.join(subfolder)));
        }
        Ok(())
    }
}
