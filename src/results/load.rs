//! Reads a finished run back from its folder.
//!
//! Only counts and games are read. Means and intervals are worked out again, so rounding in a spreadsheet is harmless.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::measurements::Score;
use super::run_file::Timing;
use super::saved::SavedOutcome;
use super::sheet::{read_rows, whole_number};
use super::{ALL_ENTRANTS, Measurements, Outcome, RUN_FILE, Results, RunFile, SHARD_FILE, current_run};
use crate::game::{Code, Rules, WordList};
use crate::strategy::Basis;
use crate::support::text::quoted;
use crate::support::{Error, Result, bail, ensure, files, options};
use crate::tree::Draft;

/// No game of a run is longer, so no file can ask for a larger table of counts.
const LONGEST_GAME: u64 = 1 << 20;

impl Results {
    /// Reads the run that a folder holds. Its CSV files may have been through a spreadsheet.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let results = Self::read_any(folder)?;
        ensure!(
            results.shard.is_none(),
            "{} holds one shard of a run; join the shards with `merge` first",
            folder.display()
        );
        Ok(results)
    }

    /// Reads a run, or a shard of one.
    pub(crate) fn read_any(folder: &Path) -> Result<Self> {
        let run = current_run(folder)?;
        let words = run.word_list()?;
        let outcomes = match run.shard {
            Some(_) => read_shard(&folder.join(SHARD_FILE), words.as_ref())?,
            None => read_csv_files(folder, &run, words.as_ref())?,
        };
        let shard = run.shard.as_deref().map(str::parse).transpose()?;
        let RunFile { settings, combined_from, program_version, machine, .. } = run;
        let results = Self { settings, combined_from, program_version, machine, shard, outcomes };
        results.check_comparable().map_err(|error| error.at(folder.display()))?;
        Ok(results)
    }
}

fn parse_rules(text: &str, words: Option<&WordList>) -> Result<Rules> {
    let rules = Rules::parse_one(text, words)?;
    rules.check_size()?;
    Ok(rules)
}

fn read_shard(path: &Path, words: Option<&WordList>) -> Result<Vec<Outcome>> {
    let saved: Vec<SavedOutcome> = files::load_json(path)?;
    let restore = |saved: SavedOutcome| {
        let rules = parse_rules(&saved.rules, words)?;
        saved.restore(&rules).map_err(|cause| files::damaged(path, cause))
    };
    saved.into_iter().map(restore).collect()
}

/// What the files say of one rule set and entrant.
struct Rows {
    rules: Rules,
    /// From `summary.csv`: the basis and the opener, or the failure.
    status: Option<std::result::Result<(Basis, Option<u32>), String>>,
    distribution: Vec<u64>,
    trial_totals: BTreeMap<u64, u64>,
    /// For each trial, its games and their secrets.
    games: BTreeMap<u64, (Draft, Vec<Code>)>,
    scores: Vec<Score>,
}

struct Pairs<'a> {
    folder: &'a Path,
    rows: Vec<Rows>,
    places: HashMap<(&'a str, &'a str), usize>,
}

impl Pairs<'_> {
    /// Reads a file whose rows each belong to a pair. `columns` starts with `rules` and `strategy`.
    fn read<const N: usize>(
        &mut self,
        file: &str,
        columns: [&str; N],
        mut add: impl FnMut(&mut Rows, usize, [&str; N]) -> Result<()>,
    ) -> Result<()> {
        let (places, rows) = (&self.places, &mut self.rows);
        read_rows(&self.folder.join(file), columns, |line, cells| match places.get(&(cells[0], cells[1])) {
            Some(&place) => add(&mut rows[place], line, cells),
            None if cells[1] == ALL_ENTRANTS => Ok(()),
            None => bail!("{} under {} is not in {RUN_FILE}; restore the file", quoted(cells[1]), quoted(cells[0])),
        })
    }
}

fn read_csv_files(folder: &Path, run: &RunFile, words: Option<&WordList>) -> Result<Vec<Outcome>> {
    let mut pairs = Pairs { folder, rows: Vec::new(), places: HashMap::new() };
    for timing in &run.timings {
        pairs.places.insert((&timing.rules, &timing.strategy), pairs.rows.len());
        let (distribution, trial_totals, games, scores) = Default::default();
        pairs.rows.push(Rows {
            rules: parse_rules(&timing.rules, words)?,
            status: None,
            distribution,
            trial_totals,
            games,
            scores,
        });
    }
    pairs.read("summary.csv", ["rules", "strategy", "basis", "opener", "status"], Rows::add_summary)?;
    pairs.read("distribution.csv", ["rules", "strategy", "guesses", "games"], Rows::add_count)?;
    pairs.read("trials.csv", ["rules", "strategy", "trial", "total"], Rows::add_trial)?;
    pairs.read("games.csv", ["rules", "strategy", "trial", "path"], Rows::add_game)?;
    pairs.read("secrets.csv", ["rules", "strategy", "secret", "max", "total"], Rows::add_score)?;
    let finish = |(rows, timing): (Rows, &Timing)| {
        let place = format!("{}: {} under {}", folder.display(), quoted(&timing.strategy), timing.rules);
        let (rules, measured) = (rows.rules.clone(), rows.finish(timing.is_random));
        let measured = measured.map_err(|cause| Error::input(format!("{cause}; restore the files")).at(place))?;
        Ok(Outcome { rules, strategy: timing.strategy.clone(), seconds: timing.seconds, measured })
    };
    pairs.rows.into_iter().zip(&run.timings).map(finish).collect()
}

impl Rows {
    fn rank(&self, code: &str) -> Result<u32> {
        Ok(self.rules.guess_space().rank(self.rules.parse_saved_guess(code)?))
    }

    fn add_summary(&mut self, _: usize, [_, _, basis, opener, status]: [&str; 5]) -> Result<()> {
        self.status = Some(if status.eq_ignore_ascii_case("ok") {
            let opener = (!opener.is_empty()).then(|| self.rank(opener)).transpose()?;
            Ok((options::choose("basis", basis, &Basis::NAMES)?, opener))
        } else {
            ensure!(
                basis.is_empty() && !status.is_empty(),
                "the status {} does not fit the row; restore it",
                quoted(status)
            );
            Err(status.to_owned())
        });
        Ok(())
    }

    fn add_count(&mut self, _: usize, [_, _, guesses, games]: [&str; 4]) -> Result<()> {
        let guesses = whole_number(guesses)?;
        ensure!((1..=LONGEST_GAME).contains(&guesses), "no game has {guesses} guesses; restore the file");
        self.distribution.resize(self.distribution.len().max(guesses as usize), 0);
        self.distribution[guesses as usize - 1] = whole_number(games)?;
        Ok(())
    }

    fn add_trial(&mut self, _: usize, [_, _, trial, total]: [&str; 4]) -> Result<()> {
        self.trial_totals.insert(whole_number(trial)?, whole_number(total)?);
        Ok(())
    }

    fn add_game(&mut self, line: usize, [_, _, trial, path]: [&str; 4]) -> Result<()> {
        let path: Vec<Code> =
            path.split_whitespace().map(|guess| self.rules.parse_saved_guess(guess)).collect::<Result<_>>()?;
        let (draft, secrets) =
            self.games.entry(whole_number(trial)?).or_insert_with(|| (Draft::of_games(), Vec::new()));
        draft.add_game(&self.rules, line, &path);
        secrets.extend(path.last());
        Ok(())
    }

    /// A single trial's scores are in its games.
    fn add_score(&mut self, _: usize, [_, _, secret, max, total]: [&str; 5]) -> Result<()> {
        if self.trial_totals.len() > 1 {
            let max = whole_number(max)?.min(LONGEST_GAME) as u32;
            self.scores.push(Score { secret: self.rank(secret)?, max, total: whole_number(total)? });
        }
        Ok(())
    }

    /// The measurements or the entrant's failure; or else what is wrong with the files.
    fn finish(self, is_random: bool) -> std::result::Result<std::result::Result<Measurements, String>, String> {
        let Self { rules, status, distribution, trial_totals, games, mut scores } = self;
        let (basis, opener) = match status.ok_or("its row in summary.csv is missing")? {
            Ok(summary) => summary,
            Err(failure) => return Ok(Err(failure)),
        };
        let mut trees = Vec::new();
        for (draft, mut secrets) in games.into_values() {
            secrets.sort_unstable();
            trees.push(draft.replay(&rules, &secrets).map_err(|error| format!("games.csv: {error}"))?.0);
        }
        scores.sort_unstable_by_key(|score| score.secret);
        let trial_totals = trial_totals.into_values().collect();
        let measured = Measurements { basis, is_random, opener, trial_totals, distribution, trees, scores };
        measured.check(&rules)?;
        Ok(Ok(measured))
    }
}
