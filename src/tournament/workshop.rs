//! The subfolder that holds a run's finished pairs and subtrees until the run is complete.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::output::{EarlierRun, Output};
use crate::game::Rules;
use crate::results::{Experiment, Outcome, PROGRAM_VERSION, RUN_FILE, Results, SavedOutcome, finish_handover};
use crate::support::files::{self, STAGING_PREFIX};
use crate::support::{Error, Result, bail, ensure};

const FOLDER: &str = "in-progress";
const PLAN_FILE: &str = "plan.json";
const LOCK_FILE: &str = "lock";
const WORK_PREFIXES: [&str; 2] = ["pair-", "search-"];

#[derive(Serialize, Deserialize)]
struct Plan {
    /// Work in progress is in the program's own terms, so only the same version can go on with it.
    program_version: String,
    settings: Experiment,
    shard: Option<String>,
}

pub(super) struct Workshop {
    folder: PathBuf,
    _lock: File,
}

pub(super) enum Opened {
    Work(Workshop),
    /// The run that was to be resumed is complete.
    Finished(Box<Results>),
}

impl Workshop {
    /// Finds out, before the long work, whether the run may and can be written.
    pub fn open(output: &Output, settings: &Experiment) -> Result<Opened> {
        finish_handover(&output.folder)?;
        let folder = output.folder.join(FOLDER);
        let shard = output.shard.map(|shard| shard.to_string());
        let plan = Plan { program_version: PROGRAM_VERSION.into(), settings: settings.clone(), shard };
        let has_work =
            own_files(&folder, &WORK_PREFIXES).any(|path| fs::metadata(path).is_ok_and(|file| file.len() > 0));
        let resumes = output.earlier_run == EarlierRun::Resume && folder.join(PLAN_FILE).exists();
        match output.earlier_run {
            EarlierRun::Resume if resumes => {
                plan.check_same(&files::load_json(&folder.join(PLAN_FILE))?, &output.folder)?
            }
            EarlierRun::Resume if output.folder.join(RUN_FILE).exists() => {
                let results = Results::read_any(&output.folder)?;
                let (settings, shard) = (results.settings.clone(), results.shard.map(|shard| shard.to_string()));
                plan.check_same(
                    &Plan { program_version: plan.program_version.clone(), settings, shard },
                    &output.folder,
                )?;
                return Ok(Opened::Finished(Box::new(results)));
            }
            EarlierRun::Refuse if has_work => bail!(
                "{} holds an unfinished run; go on with `--resume`, or start again with `--force`",
                output.folder.display()
            ),
            _ => output.check_vacant()?,
        }
        let workshop = Self::lock(folder, &output.folder)?;
        if !resumes {
            workshop.remove(&WORK_PREFIXES);
            files::save_json(&workshop.folder, PLAN_FILE, &plan)?;
        }
        Ok(Opened::Work(workshop))
    }

    fn lock(folder: PathBuf, run_folder: &Path) -> Result<Self> {
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(LOCK_FILE)));
        let lock = lock.map_err(|cause| Error::writing(run_folder, &cause))?;
        // Some network file systems have no locks, and a run can do without.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, "another run is writing to {}; wait for it, or choose another folder", run_folder.display());
        Ok(Self { folder, _lock: lock })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where a search for this pair keeps its finished subtrees.
    pub fn journal(&self, pair: usize) -> PathBuf {
        self.folder.join(format!("search-{pair}.log"))
    }

    /// A pair that was saved whole. One that a power cut damaged is simply played again.
    pub fn saved(&self, pair: usize, rules: &Rules) -> Option<Outcome> {
        files::load_json::<SavedOutcome>(&self.folder.join(pair_file(pair))).ok()?.restore(rules).ok()
    }

    /// A failure is not saved, so that resuming tries the entrant again.
    pub fn save(&self, pair: usize, outcome: &Outcome) -> Result<()> {
        match outcome.failure() {
            Some(_) => Ok(()),
            None => files::save_json(&self.folder, &pair_file(pair), &SavedOutcome::of(outcome)),
        }
    }

    /// Clears up once the run's files are in place.
    pub fn close(self) {
        self.remove(&[PLAN_FILE]);
        self.remove(&[WORK_PREFIXES[0], WORK_PREFIXES[1], STAGING_PREFIX, LOCK_FILE]);
        let _ = fs::remove_dir(&self.folder);
    }

    /// What cannot be removed does no harm where it is.
    fn remove(&self, prefixes: &[&str]) {
        for path in own_files(&self.folder, prefixes) {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
    }
}

fn pair_file(pair: usize) -> String {
    format!("pair-{pair}.json")
}

/// The files that we wrote, among those whose names start in one of these ways.
fn own_files<'a>(folder: &Path, prefixes: &'a [&str]) -> impl Iterator<Item = PathBuf> + 'a {
    let is_own = |name: &str| {
        let mut endings = prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix));
        let is_numbered =
            |rest: &str| matches!(rest.trim_start_matches(|c: char| c.is_ascii_digit()), "" | ".json" | ".log");
        endings.any(|rest| is_numbered(rest) || name.starts_with(STAGING_PREFIX))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(move |entry| entry.file_name().to_str().is_some_and(is_own)).map(|entry| entry.path())
}

impl Plan {
    fn check_same(&self, earlier: &Self, folder: &Path) -> Result<()> {
        let difference = earlier.settings.first_difference(&self.settings);
        let difference = difference.or((earlier.shard != self.shard).then(|| "the shard".to_owned()));
        let difference =
            difference.or((earlier.program_version != self.program_version).then(|| "the program's version".into()));
        let Some(what) = difference else { return Ok(()) };
        bail!(
            "the run in {} and this one differ in {what}; give the same settings, or start again with `--force`",
            folder.display()
        )
    }
}
