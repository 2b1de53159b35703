//! What an unfinished run has done so far: its plan, its finished pairs, and the journals of the others.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::folder::entries;
use super::saved::{SavedOutcome, TreeAsRead, read_json};
use super::transcripts::records;
use super::{Plan, RunFolder};
use crate::game::Rules;
use crate::results::Outcome;
use crate::support::shutdown::uninterrupted;
use crate::support::{Error, LineLog, Progress, Result};

const PLAN_FILE: &str = "plan.json";
/// Before and after a pair's number.
const PAIR_FILE: [&str; 2] = ["pair-", ".json"];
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
}

pub(crate) struct Checkpoints<'a> {
    folder: &'a RunFolder,
    progress: &'a Progress,
    plan: Plan,
    /// Each pair's place in the plan as it was first made, whatever the order in which it is now played.
    numbers: HashMap<(String, String), usize>,
}

impl<'a> Checkpoints<'a> {
    /// Goes on with those that the folder holds for `plan`.
    pub(super) fn resume(folder: &'a RunFolder, plan: Plan, progress: &'a Progress) -> Self {
        Self { folder, progress, numbers: plan.pairs.iter().cloned().zip(0..).collect(), plan }
    }

    /// Starts afresh.
    pub(super) fn begin(folder: &'a RunFolder, plan: Plan, progress: &'a Progress) -> Result<Self> {
        Self::clear(folder);
        let checkpoints = Self::resume(folder, plan, progress);
        checkpoints.write_plan().map(|()| checkpoints)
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
        let kept: Vec<PathBuf> = journals.flat_map(|files| [files.answers, files.games]).filter(is_filled).collect();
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
        folder.work_path().join(PLAN_FILE).exists() && work_files(folder).iter().any(is_filled)
    }

    /// The plan goes first, since nothing counts without it. What cannot be removed does no harm where it is.
    pub fn clear(folder: &RunFolder) {
        for path in [folder.work_path().join(PLAN_FILE)].into_iter().chain(work_files(folder)) {
            let _ = fs::remove_file(path);
        }
    }

    pub fn journals(&self, rules: &Rules, name: &str) -> Option<Journals> {
        let [search, answers, games] =
            JOURNAL_FILES.map(|form| Some(self.folder.work_path().join(self.file_name(form, rules, name)?)));
        Some(Journals { search: search?, answers: answers?, games: games?, retries: self.plan.retries })
    }

    /// An outcome of an earlier sitting, unless some of its games are to be played again. The others then go back into
    /// its journal.
    pub fn unless_retried(&self, outcome: Outcome) -> Result<Option<Outcome>> {
        let is_retried = self.plan.retries && outcome.has_games_cut_short();
        let Some(files) = self.journals(outcome.rules(), outcome.name()).filter(|_| is_retried) else {
            return Ok(Some(outcome));
        };
        let (log, _) = LineLog::open(&files.games)?;
        records(&outcome).try_for_each(|record| log.add(&record.to_line())).map(|()| None)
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
    entries(&folder.work_path(), |name| {
        let number =
            |[prefix, suffix]: [&str; 2]| name.strip_prefix(prefix)?.strip_suffix(suffix)?.parse::<usize>().ok();
        [PAIR_FILE].into_iter().chain(JOURNAL_FILES).any(|form| number(form).is_some())
    })
}
