//! What an unfinished run has done so far: its plan, its finished pairs, and the journals of the others.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::folder::entries;
use super::saved::{SavedOutcome, TreeAsRead, read_json};
use super::{Plan, RunFolder};
use crate::game::Rules;
use crate::player::{Record, Transcript};
use crate::results::Outcome;
use crate::strategy::Fingerprint;
use crate::support::shutdown::uninterrupted;
use crate::support::{Error, LineLog, Progress, Result};

const PLAN_FILE: &str = "plan.json";
/// Before and after a pair's number.
const PAIR_FILE: [&str; 2] = ["pair-", ".json"];
const FINGERPRINT_FILE: [&str; 2] = ["entrant-", ".json"];
const JOURNAL_FILES: [[&str; 2]; 3] = [["search-", ".log"], ["answers-", ".log"], ["games-", ".jsonl"]];

/// The files in which one pair keeps what it has done so far.
pub(crate) struct Journals {
    /// The finished subtrees of a search.
    pub search: PathBuf,
    /// The answers of a bot.
    pub answers: PathBuf,
    /// The finished games of a player.
    pub games: PathBuf,
    /// Whether those that ended in a crash or a time-out are played again.
    pub retries: bool,
    /// What the entrant was that wrote the others.
    fingerprint: PathBuf,
}

impl Journals {
    /// What the entrant was that wrote them, unless they hold no work.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        let read = || read_json(File::open(&self.fingerprint).ok()?, &self.fingerprint).ok();
        [&self.search, &self.answers, &self.games].into_iter().any(is_filled).then(|| read().unwrap_or_default())
    }

    /// One rename puts it in place, so that a kill cannot leave work without its fingerprint.
    pub fn keep_fingerprint(&self, fingerprint: &Fingerprint) -> Result<()> {
        let draft = self.fingerprint.with_extension("new");
        let write =
            || fs::write(&draft, serde_json::to_vec(fingerprint)?).and_then(|()| fs::rename(&draft, &self.fingerprint));
        uninterrupted(write).map_err(|cause| Error::writing(&self.fingerprint, cause))
    }

    pub fn add_games<'a>(&self, outcome: &Outcome, mut games: impl Iterator<Item = &'a Transcript>) -> Result<()> {
        let (log, _) = LineLog::open(&self.games)?;
        games.try_for_each(|game| log.add(&Record::of(game, outcome.rules(), outcome.name()).to_line()))
    }

    pub fn clear(&self) -> Result<()> {
        let mut filled = [&self.search, &self.answers, &self.games].into_iter().filter(|path| is_filled(path));
        filled.try_for_each(|path| fs::remove_file(path).map_err(|cause| Error::writing(path, cause)))
    }
}

pub(crate) struct Checkpoints<'a> {
    folder: &'a RunFolder,
    progress: &'a Progress,
    plan: Plan,
    /// Whether the folder's work is not of this plan, and must make way for it.
    is_new: bool,
    /// Each pair's place in the plan as it was first made, whatever the order in which it is now played.
    numbers: HashMap<(String, String), usize>,
}

impl<'a> Checkpoints<'a> {
    /// Those for `plan`. Unless it `is_new`, the folder holds some already. Nothing is written until they start.
    pub(super) fn of(folder: &'a RunFolder, plan: Plan, is_new: bool, progress: &'a Progress) -> Self {
        Self { folder, progress, is_new, numbers: plan.pairs.iter().cloned().zip(0..).collect(), plan }
    }

    /// Records the plan, in place of any other one and its work.
    pub fn start(&self) -> Result<()> {
        if self.is_new {
            Self::clear(self.folder);
        }
        self.write_plan()
    }

    /// Whether the folder may hold earlier work of this plan.
    pub fn is_resumed(&self) -> bool {
        !self.is_new
    }

    /// Whether it does hold some.
    pub fn has_work(&self) -> bool {
        self.is_resumed() && Self::exist_in(self.folder)
    }

    fn write_plan(&self) -> Result<()> {
        let staging = self.folder.stage(self.progress)?;
        staging.write(PLAN_FILE, |out| Ok(serde_json::to_writer(out, &self.plan)?))?;
        move_in(&staging.path().join(PLAN_FILE), &self.folder.work_path().join(PLAN_FILE))
    }

    /// Clears them once the run is written, but for the answers and games of entrants that failed: those may have been
    /// paid for, and resuming goes on from them.
    pub fn finish(mut self, outcomes: &[Outcome]) -> Result<()> {
        let failed = outcomes.iter().filter(|outcome| outcome.has_failed());
        let journals = failed.filter_map(|outcome| self.journals(outcome.rules(), outcome.name()));
        let costly = journals.filter(|files| is_filled(&files.answers) || is_filled(&files.games));
        let kept: Vec<PathBuf> = costly.flat_map(|files| [files.answers, files.games, files.fingerprint]).collect();
        if kept.is_empty() {
            Self::clear(self.folder);
            return Ok(());
        }
        (self.plan.mends_finished_run, self.plan.retries) = (true, false);
        self.write_plan()?;
        work_files(self.folder).iter().filter(|path| !kept.contains(path)).for_each(|path| _ = fs::remove_file(path));
        Ok(())
    }

    pub(super) fn plan_in(folder: &RunFolder) -> Option<Result<Plan>> {
        let path = folder.work_path().join(PLAN_FILE);
        File::open(&path).ok().map(|file| read_json(file, &path))
    }

    /// Whether the folder holds work that would be lost by starting afresh.
    pub(super) fn exist_in(folder: &RunFolder) -> bool {
        folder.work_path().join(PLAN_FILE).exists()
            && files_of(folder, &[&[PAIR_FILE][..], &JOURNAL_FILES].concat()).iter().any(is_filled)
    }

    /// The plan goes first, since nothing counts without it. What cannot be removed does no harm where it is.
    pub fn clear(folder: &RunFolder) {
        for path in [folder.work_path().join(PLAN_FILE)].into_iter().chain(work_files(folder)) {
            let _ = fs::remove_file(path);
        }
    }

    pub fn journals(&self, rules: &Rules, name: &str) -> Option<Journals> {
        let path = |form| Some(self.folder.work_path().join(self.file_name(form, rules, name)?));
        let [search, answers, games] = JOURNAL_FILES.map(path);
        let (fingerprint, retries) = (path(FINGERPRINT_FILE)?, self.plan.retries);
        Some(Journals { search: search?, answers: answers?, games: games?, retries, fingerprint })
    }

    /// Drops the saved outcome of a pair that is to be played again.
    pub fn forget(&self, rules: &Rules, name: &str) {
        // One that cannot be removed is found to be out of date again.
        let _ = self.file_name(PAIR_FILE, rules, name).map(|name| fs::remove_file(self.folder.work_path().join(name)));
    }

    /// A pair that was saved whole. One that a power cut damaged is simply played again.
    pub fn saved(&self, rules: &Rules, name: &str) -> Option<Outcome> {
        let path = self.folder.work_path().join(self.file_name(PAIR_FILE, rules, name)?);
        let saved: SavedOutcome<TreeAsRead> = read_json(File::open(&path).ok()?, &path).ok()?;
        (saved.strategy == name && saved.rules == rules.to_string()).then(|| saved.restore(rules).ok())?
    }

    /// A failure is not saved, so that resuming tries the entrant again.
    pub fn save(&self, outcome: &Outcome) -> Result<()> {
        let name = self.file_name(PAIR_FILE, outcome.rules(), outcome.name()).filter(|_| !outcome.has_failed());
        let Some(name) = name else { return Ok(()) };
        let staging = self.folder.stage(self.progress)?;
        staging.write_unsynced(&name, |out| Ok(serde_json::to_writer(out, &SavedOutcome::of(outcome))?))?;
        move_in(&staging.path().join(&name), &self.folder.work_path().join(name))
    }

    fn file_name(&self, [prefix, suffix]: [&str; 2], rules: &Rules, name: &str) -> Option<String> {
        Some(format!("{prefix}{}{suffix}", self.numbers.get(&(rules.to_string(), name.to_owned()))?))
    }
}

fn is_filled(path: &PathBuf) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

fn move_in(staged: &Path, target: &Path) -> Result<()> {
    uninterrupted(|| fs::rename(staged, target)).map_err(|cause| Error::writing(target, cause))
}

fn work_files(folder: &RunFolder) -> Vec<PathBuf> {
    files_of(folder, &[&[PAIR_FILE, FINGERPRINT_FILE][..], &JOURNAL_FILES].concat())
}

/// The files whose names have one of these forms, around a pair's number.
fn files_of(folder: &RunFolder, forms: &[[&str; 2]]) -> Vec<PathBuf> {
    entries(&folder.work_path(), |name| {
        let number =
            |[prefix, suffix]: [&str; 2]| name.strip_prefix(prefix)?.strip_suffix(suffix)?.parse::<usize>().ok();
        forms.iter().any(|&form| number(form).is_some())
    })
}
