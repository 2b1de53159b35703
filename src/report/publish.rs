//! Puts the files of a run in its folder, all together or not at all.

use std::fs;
use std::path::{Component, Path};

use rayon::prelude::*;

use crate::results::{CSV_FILES, Contest, RUN_FILE, Results, RunFile};
use crate::support::Result;
use crate::support::files::Staging;

/// A file in `folder` that a run would replace.
pub(crate) fn earlier_file_in(folder: &Path) -> Option<&'static str> {
    let names = [RUN_FILE].into_iter().chain(CSV_FILES.map(|(name, _)| name));
    names.chain(["distribution.svg", "distribution.png"]).find(|name| folder.join(name).exists())
}

impl Results {
    pub(crate) fn publish(&self, folder: &Path) -> Result<()> {
        let staging = Staging::inside(folder)?;
        let write_data =
            || CSV_FILES.par_iter().try_for_each(|(name, write)| staging.write(name, |out| write(self, out)));
        let (written, drawn) = rayon::join(write_data, || self.stage_figures(&staging));
        written?;
        let mut names = drawn?;
        names.extend(CSV_FILES.map(|(name, _)| name.to_owned()));
        self.publish_staged(&staging, names, folder)
    }

    /// Moves the staged files into place, `run.json` last, and removes what only the earlier run there wrote.
    fn publish_staged(&self, staging: &Staging, mut names: Vec<String>, folder: &Path) -> Result<()> {
        names.push(RUN_FILE.to_owned());
        staging.write(RUN_FILE, |out| {
            serde_json::to_writer_pretty(&mut *out, &RunFile::of(self, names.clone()))?;
            writeln!(out)
        })?;
        let earlier = RunFile::read(&folder.join(RUN_FILE)).map(|run| run.files).unwrap_or_default();
        staging.publish(&names, folder)?;
        let is_inside = |name: &Path| name.components().all(|part| matches!(part, Component::Normal(_)));
        for stale in earlier.iter().filter(|name| !names.contains(name)).map(Path::new).filter(|name| is_inside(name)) {
            // A stale chart that stays is no reason to fail a finished run.
            let _ = fs::remove_file(folder.join(stale));
            let _ = stale.parent().map(|subfolder| fs::remove_dir(folder.join(subfolder)));
        }
        Ok(())
    }

    fn stage_figures(&self, staging: &Staging) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for (contest, prefix) in self.contests().zip(self.subfolders()) {
            names.extend(self.stage_charts(&contest, &prefix, staging)?);
        }
        Ok(names)
    }

    #[cfg(feature = "charts")]
    fn stage_charts(&self, contest: &Contest, prefix: &str, staging: &Staging) -> Result<Vec<String>> {
        let charts = super::charts::of_contest(contest, &self.settings.charts)?;
        let names: Result<Vec<_>> = charts.par_iter().map(|chart| chart.stage(prefix, staging)).collect();
        Ok(names?.concat())
    }

    #[cfg(not(feature = "charts"))]
    fn stage_charts(&self, _: &Contest, _: &str, _: &Staging) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// For each rule set, the prefix of its files' names: its own subfolder, if there are several.
    fn subfolders(&self) -> Vec<String> {
        const LONGEST: usize = 80;
        let mut taken: Vec<String> = Vec::new();
        for contest in self.contests() {
            let safe = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
            let name: String = contest.rules().to_string().chars().map(safe).take(LONGEST).collect();
            let numbered = (2..).map(|number| format!("{name}-{number}/"));
            taken.extend([format!("{name}/")].into_iter().chain(numbered).find(|prefix| !taken.contains(prefix)));
        }
        if taken.len() == 1 { vec![String::new()] } else { taken }
    }
}
