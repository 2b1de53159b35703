//! Reads a finished run, or a shard of one, back from its folder.

use std::collections::HashMap;
use std::fs::File;
use std::io::ErrorKind::NotFound;
use std::path::Path;

use super::handover::open_current;
use super::load_csv::read_csv_files;
use super::run_file::{LARGEST_RUN_FILE, RUN_FILE, RunFile, SHARD_FILE};
use super::saved::{SavedOutcome, TreeAsRead, read_json};
use crate::experiment::parse_run_file;
use crate::game::Rules;
use crate::results::{Outcome, Provenance, Results};
use crate::strategy::Fingerprint;
use crate::support::text::quoted;
use crate::support::{Error, Progress, Result, bail, ensure, files, memory};

impl Results {
    /// Reads the run that a folder holds. Its CSV files may have been through a spreadsheet.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let results = read_any(folder)?;
        ensure!(
            results.shard.is_none(),
            "{} holds one shard of a run; join the shards with `merge` first",
            folder.display()
        );
        Ok(results)
    }

    /// Joins the shards of one run, given in any order, into what the unsharded run would have measured.
    pub fn merge(folders: &[impl AsRef<Path>]) -> Result<Self> {
        let folders = || folders.iter().map(AsRef::as_ref);
        let size =
            |folder| open_current(folder, SHARD_FILE).and_then(|file| file.metadata()).map_or(0, |file| file.len());
        // A node takes about as many bytes in memory as in its file, and is there twice while it is joined.
        require_memory(2 * folders().map(size).sum::<u64>(), "joining these shards")?;
        Self::from_shards(folders().map(|folder| Ok((folder, read_any(folder)?))))
    }
}

/// Reading takes no lock. If the run is replaced meanwhile, its `run.json` changes, and it is read again.
fn read_any(folder: &Path) -> Result<Results> {
    const TRIES: usize = 3;
    for _ in 0..TRIES {
        let text = run_file_text(folder)?;
        let results = StoredRun::parse(folder, text.as_deref()).and_then(|stored| stored.read(&Progress::new()));
        if run_file_text(folder)? == text {
            return results;
        }
    }
    bail!("the run in {} keeps being replaced; wait until nothing writes there", folder.display())
}

/// The `run.json` of the run that counts in `folder`, if there is one.
pub(super) fn run_file_text(folder: &Path) -> Result<Option<String>> {
    let path = folder.join(RUN_FILE);
    match open_current(folder, RUN_FILE) {
        Ok(file) => files::read_text_from(file, &path, LARGEST_RUN_FILE).map(Some),
        Err(cause) if cause.kind() == NotFound => Ok(None),
        Err(cause) => Err(Error::reading(&path, cause)),
    }
}

pub(super) fn require_memory(bytes: u64, job: &str) -> Result<()> {
    memory::require(bytes, job, "use a machine with more memory")
}

/// A run of which only `run.json` has been read.
pub(super) struct StoredRun<'a> {
    pub folder: &'a Path,
    pub run: RunFile,
    /// By their text.
    rule_sets: HashMap<String, Rules>,
}

impl<'a> StoredRun<'a> {
    pub fn parse(folder: &'a Path, run_file_text: Option<&str>) -> Result<Self> {
        let Some(text) = run_file_text else {
            let folder = folder.display();
            bail!("{folder} holds no finished run; give a folder with a {RUN_FILE}, or resume its tournament")
        };
        let run: RunFile = parse_run_file(text, &folder.join(RUN_FILE))?;
        let (words, mut rule_sets) = (run.word_list()?, HashMap::new());
        for text in run.timings.chunk_by(|a, b| a.rules == b.rules).map(|alike| &alike[0].rules) {
            let rules = Rules::parse_one(text, words.as_ref())?;
            rules.check_size()?;
            rule_sets.insert(text.clone(), run.priors.restore(&rules)?.unwrap_or(rules));
        }
        Ok(Self { folder, run, rule_sets })
    }

    pub fn open(&self, name: &str) -> Result<File> {
        open_current(self.folder, name).map_err(|cause| Error::reading(&self.folder.join(name), cause))
    }

    pub fn rules(&self, text: &str) -> Result<Rules> {
        let unknown =
            || files::damaged(&self.folder.join(RUN_FILE), format_args!("it lacks the rules {}", quoted(text)));
        self.rule_sets.get(text).cloned().ok_or_else(unknown)
    }

    pub fn read(self, progress: &Progress) -> Result<Results> {
        let mut outcomes = if self.run.shard.is_some() { self.read_shard()? } else { read_csv_files(&self, progress)? };
        for (outcome, timing) in outcomes.iter_mut().zip(&self.run.timings) {
            let infer = || {
                let basis = outcome.measurements()?.basis;
                Some(Provenance::inferred(self.run.sources(), &outcome.rules, &outcome.strategy, basis))
            };
            outcome.provenance = timing.provenance.or_else(infer).unwrap_or_default();
            outcome.fingerprint = timing.fingerprint.clone().unwrap_or_else(|| {
                let mut sources = self.run.sources().iter().filter(|source| source.rules.contains(&timing.rules));
                let definition = sources.find_map(|source| source.definition_of(&timing.strategy));
                Fingerprint { definition, ..Fingerprint::default() }
            });
        }
        let shard = self.run.shard.as_deref().map(str::parse).transpose()?;
        let RunFile { settings, combined_from, program_version, machine, .. } = self.run;
        let results = Results { settings, combined_from, program_version, machine, shard, outcomes };
        results.check_comparable().map_err(|error| error.at(self.folder.display()))?;
        Ok(results.with_suspects_marked())
    }

    fn read_shard(&self) -> Result<Vec<Outcome>> {
        let path = self.folder.join(SHARD_FILE);
        let saved: Vec<SavedOutcome<TreeAsRead>> = read_json(self.open(SHARD_FILE)?, &path)?;
        let pairs = self.run.timings.iter().map(|timing| (&timing.rules, &timing.strategy));
        if !pairs.eq(saved.iter().map(|saved| (&saved.rules, &saved.strategy))) {
            return Err(files::damaged(&path, format_args!("its entrants are not those of {RUN_FILE}")));
        }
        let restore = |saved: SavedOutcome<_>| {
            let rules = self.rules(&saved.rules)?;
            saved.restore(&rules).map_err(|cause| files::damaged(&path, cause))
        };
        saved.into_iter().map(restore).collect()
    }
}
