//! Writes the files of a review.

use std::fs;
use std::path::Path;

use super::RunFolder;
use super::load::{StoredRun, run_file_text};
use crate::results::RunReview;
use crate::support::shutdown::uninterrupted;
use crate::support::{Error, Progress, Result, ensure};

impl RunReview {
    /// Writes `regret.csv` and the charts, in place of any earlier ones. In a run's folder they become files of that
    /// run, and go when it is replaced.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<()> {
        let (path, progress) = (folder.as_ref(), Progress::new());
        self.results.settings.charts.check()?;
        let folder = RunFolder::lock(path)?;
        let staging = folder.stage(&progress)?;
        let names = self.render(&|name, content| staging.write(name, |out| out.write_all(content)))?;
        if let Some(text) = run_file_text(path)? {
            let mut run = StoredRun::parse(path, Some(&text))?.run;
            let has = |name| run.timings.iter().any(|timing| timing.strategy == name);
            ensure!(
                run.settings.first_difference(&self.results.settings).is_none()
                    && self.entrants().iter().all(|entrant| has(&*entrant.name)),
                "{} holds another run; write this review to a folder of its own",
                path.display()
            );
            run.files.extend(names);
            run.files.sort_unstable();
            run.files.dedup();
            return folder.hand_over(&staging, &run);
        }
        names.iter().try_for_each(|name| {
            let target = path.join(name);
            let place = || {
                fs::create_dir_all(target.parent().unwrap_or(path))
                    .and_then(|()| fs::rename(staging.path().join(name), &target))
            };
            uninterrupted(place).map_err(|cause| Error::writing(&target, cause))
        })
    }
}
