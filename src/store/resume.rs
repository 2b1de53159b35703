//! Decides what a tournament may take over from its folder.

use std::collections::BTreeSet;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::load::{StoredRun, run_file_text};
use super::output::{EarlierRun, Output};
use super::run_file::{PROGRAM_VERSION, RUN_FILE, SHARD_FILE};
use super::{Checkpoints, RunFolder};
use crate::experiment::Experiment;
use crate::results::Results;
use crate::support::text::{quoted, warning};
use crate::support::{Error, ErrorKind, Progress, Result, bail, ensure};
use crate::tree::Shard;

/// What a run sets out to play.
#[derive(Serialize, Deserialize)]
pub(crate) struct Plan {
    /// Work in progress is in the program's own terms, so only the same version can go on with it.
    program_version: String,
    settings: Experiment,
    shard: Option<String>,
    /// Each rule set and entrant's name.
    #[serde(default)]
    pub(super) pairs: Vec<(String, String)>,
    /// Whether it only plays again what failed in the folder's finished run, and does not replace that.
    #[serde(default)]
    pub(super) mends_finished_run: bool,
    /// Whether the games that players lost to a crash or a time-out are played again.
    #[serde(default)]
    pub(super) retries: bool,
}

/// What a folder holds of the run that is to be played.
pub(crate) struct Opened<'a> {
    pub checkpoints: Checkpoints<'a>,
    /// The run that is resumed, if it had ended. Some of its entrants may have failed, or have changed since.
    pub finished: Option<Results>,
}

impl Output {
    /// The settings of the run that is to be resumed, if there is one and they can be read.
    pub(crate) fn settings_to_resume(&self, folder: &RunFolder) -> Option<Experiment> {
        (self.earlier_run == EarlierRun::Resume).then_some(())?;
        let planned = || Some(Checkpoints::plan_in(folder)?.ok()?.settings);
        let finished =
            || Some(StoredRun::parse(folder.path(), run_file_text(folder.path()).ok()?.as_deref()).ok()?.run.settings);
        if Checkpoints::exist_in(folder) { planned() } else { finished() }
    }

    /// Finds out, before the long work, whether the run may be written, and what is done already.
    pub(crate) fn open<'a>(&self, folder: &'a RunFolder, mut plan: Plan, progress: &'a Progress) -> Result<Opened<'a>> {
        if self.earlier_run != EarlierRun::Resume {
            self.check_vacant(folder)?;
            return Ok(Opened { checkpoints: Checkpoints::of(folder, plan, true, progress), finished: None });
        }
        let earlier = self.same_plan_in(folder, &plan)?;
        let may_mend = earlier.as_ref().is_none_or(|earlier| earlier.mends_finished_run);
        let finished = if may_mend { self.same_run_in(folder, &plan, progress)? } else { None };
        plan.mends_finished_run = finished.is_some();
        plan.retries = self.retries || earlier.as_ref().is_some_and(|earlier| earlier.retries);
        let settings = earlier.as_ref().map(|plan| &plan.settings).or(finished.as_ref().map(|run| &run.settings));
        if settings.is_some_and(|earlier| !earlier.players.is_empty() && earlier.move_time != plan.settings.move_time) {
            progress.notify(warning("the games so far had another `move_time`, and the run will record only this one"));
        }
        let is_new = earlier.is_none();
        // The files of the work so far are numbered by the earlier order.
        plan.pairs = earlier.map_or(plan.pairs, |earlier| earlier.pairs);
        Ok(Opened { checkpoints: Checkpoints::of(folder, plan, is_new, progress), finished })
    }

    /// The plan of the folder's unfinished run. One that differs, and under which nothing was done, counts for nothing.
    fn same_plan_in(&self, folder: &RunFolder, plan: &Plan) -> Result<Option<Plan>> {
        let check = |earlier: Plan| {
            self.check_same(plan.difference_from(&earlier.settings, &earlier.shard, &earlier.pairs))?;
            let is_readable = earlier.program_version == PROGRAM_VERSION;
            self.check_same((!is_readable).then(|| "the program's version".into()))?;
            Ok(earlier)
        };
        match Checkpoints::plan_in(folder).map(|earlier| earlier.and_then(check)) {
            Some(Err(_)) if !Checkpoints::exist_in(folder) => Ok(None),
            earlier => earlier.transpose(),
        }
    }

    /// The folder's finished run. A damaged shard is played again; a whole run's files may hold someone's edits.
    fn same_run_in(&self, folder: &RunFolder, plan: &Plan, progress: &Progress) -> Result<Option<Results>> {
        let play_again = |cause: &dyn std::fmt::Display| {
            progress.notify(format!("playing {} again, since it cannot be read: {cause}", self.folder.display()));
            Ok(None)
        };
        let text = run_file_text(folder.path())?;
        // A shard's folder is nobody's to edit, so one that lost its `run.json` is taken to be what it is said to be.
        let is_shard =
            self.shard.is_some() && folder.earlier_files().all(|name| [RUN_FILE, SHARD_FILE].contains(&&*name));
        match &text {
            None if is_shard => return Ok(None),
            None => return self.check_vacant(folder).map(|()| None),
            Some(text) if is_shard && serde_json::from_str::<IgnoredAny>(text).is_err() => {
                return play_again(&format_args!("{RUN_FILE} is damaged"));
            }
            Some(_) => {}
        }
        let stored = StoredRun::parse(folder.path(), text.as_deref())?;
        let path = self.folder.display();
        ensure!(stored.run.combined_from.is_empty(), "{path} combines several runs; resume each in its own folder");
        let pairs = Vec::from_iter(stored.run.timings.iter().map(|pair| (pair.rules.clone(), pair.strategy.clone())));
        self.check_same(plan.difference_from(&stored.run.settings, &stored.run.shard, &pairs))?;
        match stored.read(progress) {
            Err(error) if is_damage(&error) && self.shard.is_some() => {
                play_again(&error.message().split(';').next().unwrap_or_default())
            }
            Err(error) if is_damage(&error) => Err(error.about(&["force"])),
            read => read.map(Some),
        }
    }

    fn check_same(&self, difference: Option<String>) -> Result<()> {
        let Some(what) = difference else { return Ok(()) };
        let path = self.folder.display();
        bail!(["force"], "the run in {path} and this one differ in {what}; give the same settings, or replace it")
    }
}

/// Whether a file's content is wrong or gone, and not merely out of reach for now.
fn is_damage(error: &Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref::<std::io::Error>());
    error.kind() == ErrorKind::Input || cause.is_some_and(|cause| cause.kind() == std::io::ErrorKind::NotFound)
}

impl Plan {
    pub fn new(settings: &Experiment, shard: Option<Shard>, pairs: Vec<(String, String)>) -> Self {
        let (program_version, shard) = (PROGRAM_VERSION.into(), shard.map(|shard| shard.to_string()));
        Self { program_version, settings: settings.clone(), shard, pairs, mends_finished_run: false, retries: false }
    }

    fn difference_from(
        &self,
        settings: &Experiment,
        shard: &Option<String>,
        pairs: &[(String, String)],
    ) -> Option<String> {
        let [ours, theirs] = [&self.pairs[..], pairs].map(BTreeSet::from_iter);
        let stranger = ours.symmetric_difference(&theirs).next();
        settings
            .first_difference(&self.settings)
            .or((*shard != self.shard).then(|| "the shard".to_owned()))
            .or(stranger.map(|(_, name)| format!("their entrants: only one has {}", quoted(name))))
    }
}
