//! Reads outcomes back from the CSV files, a row at a time.
//!
//! Only counts and games are read. Means and intervals are worked out again, so rounding in a spreadsheet is harmless.

use std::collections::{BTreeMap, HashMap};

use super::load::{StoredRun, require_memory};
use super::run_file::{RUN_FILE, Timing};
use super::sheet::{read_rows, whole_number};
use super::transcripts::read_transcripts;
use super::{MEMORY_FOR_CHARTS, memory_to_publish};
use crate::game::{Code, Rules};
use crate::player::Transcript;
use crate::results::{ALL_ENTRANTS, Games, Lengths, Measurements, Outcome, Score, Slips};
use crate::strategy::Basis;
use crate::support::text::quoted;
use crate::support::{Error, Progress, Result, bail, ensure, options};
use crate::tree::{GameList, Tree};

/// No game of a run is longer, so no file can ask for a larger table of counts.
const LONGEST_GAME: u64 = 1 << 20;

const NO_SUMMARY: &str = "its row in summary.csv is missing";

/// What the files say of one rule set and entrant.
struct Rows {
    rules: Rules,
    /// From `summary.csv`: the basis and the opener, or the failure.
    status: Option<std::result::Result<(Basis, Option<u32>), String>>,
    distribution: Vec<u64>,
    trial_totals: BTreeMap<u64, u64>,
    /// The games of each trial that still lacks some. In a file that is in our order, there is at most one such.
    open_trials: BTreeMap<u64, GameList>,
    trees: BTreeMap<u64, Tree>,
    scores: Vec<Score>,
    lengths: Vec<Games>,
}

struct Pairs<'a> {
    stored: &'a StoredRun<'a>,
    progress: &'a Progress,
    rows: Vec<Rows>,
    places: HashMap<(&'a str, &'a str), usize>,
}

pub(super) fn read_csv_files(stored: &StoredRun, progress: &Progress) -> Result<Vec<Outcome>> {
    let mut pairs = Pairs { stored, progress, rows: Vec::new(), places: HashMap::new() };
    for timing in &stored.run.timings {
        pairs.places.insert((&timing.rules, &timing.strategy), pairs.rows.len());
        let (rules, (distribution, trial_totals, open_trials, trees, scores, lengths)) =
            (stored.rules(&timing.rules)?, Default::default());
        pairs.rows.push(Rows { rules, status: None, distribution, trial_totals, open_trials, trees, scores, lengths });
    }
    pairs.read("summary.csv", ["rules", "strategy", "basis", "opener", "status"], Rows::add_summary)?;
    pairs.read("distribution.csv", ["rules", "strategy", "guesses", "games"], Rows::add_count)?;
    pairs.read("trials.csv", ["rules", "strategy", "trial", "total"], Rows::add_trial)?;
    pairs.check_memory()?;
    pairs.read("games.csv", ["rules", "strategy", "trial", "path"], |rows, cells| rows.add_game(cells, progress))?;
    pairs.read("secrets.csv", ["rules", "strategy", "secret", "max", "total"], Rows::add_score)?;
    if stored.run.timings.iter().any(|timing| timing.has_lengths) {
        pairs.read("secrets.csv", ["rules", "strategy", "secret", "lengths"], Rows::add_lengths)?;
    }
    let finish = |((rows, timing), transcripts): ((Rows, &Timing), Vec<Transcript>)| {
        let (rules, strategy, seconds) = (rows.rules.clone(), timing.strategy.clone(), timing.seconds);
        let outcome = if timing.is_of_a_player() {
            let failure = rows.status.ok_or(NO_SUMMARY).map(|status| status.err().map(Error::failed));
            failure.and_then(|failure| Outcome::of_saved_player(&rules, strategy, seconds, transcripts, failure))
        } else {
            let (provenance, fingerprint, transcripts) = Default::default();
            rows.finish(timing).map(|measured| Outcome {
                rules,
                strategy,
                seconds,
                measured,
                provenance,
                fingerprint,
                transcripts,
            })
        };
        let place = format!("{}: {} under {}", stored.folder.display(), quoted(&timing.strategy), timing.rules);
        outcome.map_err(|cause| Error::input(format!("{cause}; restore the files")).at(place))
    };
    pairs.rows.into_iter().zip(&stored.run.timings).zip(read_transcripts(stored)?).map(finish).collect()
}

impl Pairs<'_> {
    /// Reads a file whose rows each belong to a pair. `columns` starts with `rules` and `strategy`.
    fn read<const N: usize>(
        &mut self,
        name: &str,
        columns: [&str; N],
        mut add: impl FnMut(&mut Rows, [&str; N]) -> Result<()>,
    ) -> Result<()> {
        let (places, rows, progress, timings) = (&self.places, &mut self.rows, self.progress, &self.stored.run.timings);
        read_rows(&self.stored.open(name)?, &self.stored.folder.join(name), columns, |cells| {
            progress.check()?;
            match places.get(&(cells[0], cells[1])) {
                // A player's figures come from its transcripts, which leaves only whether it failed.
                Some(&place) if timings[place].is_of_a_player() && name != "summary.csv" => Ok(()),
                Some(&place) => add(&mut rows[place], cells),
                None if cells[1] == ALL_ENTRANTS => Ok(()),
                None => bail!("{} under {} is not in {RUN_FILE}; restore the file", quoted(cells[1]), quoted(cells[0])),
            }
        })
    }

    /// Refuses, once the counts are known, a run whose games would not fit.
    fn check_memory(&self) -> Result<()> {
        let all_trials = self.stored.run.sources().iter().any(|source| source.all_trials);
        let kept = |rows: &Rows| Measurements::memory_for(rows.secrets(), rows.trial_totals.len() as u64, all_trials);
        let kept = self.rows.iter().map(kept).fold(0, u64::saturating_add);
        let to_work_on = memory_to_publish(self.rows.iter().map(Rows::secrets).max().unwrap_or(0), self.rows.len());
        require_memory(
            kept.saturating_add(to_work_on + MEMORY_FOR_CHARTS),
            &format!("the run in {}", self.stored.folder.display()),
        )
    }
}

impl Rows {
    fn rank(&self, code: &str) -> Result<u32> {
        Ok(self.rules.guess_space().rank(self.rules.parse_saved_guess(code)?))
    }

    fn add_summary(&mut self, [_, _, basis, opener, status]: [&str; 5]) -> Result<()> {
        self.status = Some(if status.eq_ignore_ascii_case("ok") {
            let opener = (!opener.is_empty()).then(|| self.rank(opener)).transpose()?;
            // A suspect is an estimate, and is judged again once the whole run is read.
            let basis = options::choose("basis", basis, &Basis::NAMES)?;
            Ok((if basis == Basis::Suspect { Basis::Estimate } else { basis }, opener))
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

    fn add_count(&mut self, [_, _, guesses, games]: [&str; 4]) -> Result<()> {
        let guesses = whole_number(guesses)?;
        ensure!((1..=LONGEST_GAME).contains(&guesses), "no game has {guesses} guesses; restore the file");
        self.distribution.resize(self.distribution.len().max(guesses as usize), 0);
        self.distribution[guesses as usize - 1] = whole_number(games)?;
        Ok(())
    }

    fn add_trial(&mut self, [_, _, trial, total]: [&str; 4]) -> Result<()> {
        self.trial_totals.insert(whole_number(trial)?, whole_number(total)?);
        Ok(())
    }

    /// The games of one trial, by the counts.
    fn secrets(&self) -> u64 {
        let games = self.distribution.iter().copied().fold(0, u64::saturating_add);
        (games / self.trial_totals.len().max(1) as u64).min(self.rules.secret_count() as u64)
    }

    /// A trial becomes a tree, which is far smaller, as soon as it has all its games.
    fn add_game(&mut self, [_, _, trial, path]: [&str; 4], progress: &Progress) -> Result<()> {
        let (trial, secrets) = (whole_number(trial)?, self.secrets());
        ensure!(!self.trees.contains_key(&trial), "trial {trial} has more games than were counted; restore the files");
        let path: Vec<Code> =
            path.split_whitespace().map(|guess| self.rules.parse_saved_guess(guess)).collect::<Result<_>>()?;
        let games = self.open_trials.entry(trial).or_default();
        games.add(&self.rules, &path)?;
        if games.len() as u64 == secrets {
            let tree = std::mem::take(games).into_tree(&self.rules, progress);
            self.open_trials.remove(&trial);
            self.trees
                .insert(trial, tree.map_err(|error| error.reworded(|cause| format!("{cause}; restore the file")))?);
        }
        Ok(())
    }

    /// A single trial's scores are in its games.
    fn add_score(&mut self, [_, _, secret, max, total]: [&str; 5]) -> Result<()> {
        if self.trial_totals.len() > 1 {
            let max = whole_number(max)?.min(LONGEST_GAME) as u32;
            let total = whole_number(total)?.min(u32::MAX.into()) as u32;
            self.scores.push(Score { secret: self.rank(secret)?, max, total, lost: 0 });
        }
        Ok(())
    }

    /// Reads a cell such as `4=300 5=472`.
    fn add_lengths(&mut self, [_, _, secret, lengths]: [&str; 4]) -> Result<()> {
        for entry in lengths.split_whitespace() {
            let numbers = entry.split_once('=').map(|(length, count)| (length.parse(), count.parse()));
            let Some((Ok(length), Ok(count))) = numbers else {
                bail!("{} is not a length and a count of games; restore the file", quoted(entry))
            };
            let is_counted = (1..=self.distribution.len()).contains(&(length as usize));
            ensure!(is_counted, "no game has {length} guesses; restore the file");
            self.lengths.push(Games { secret: self.rank(secret)?, length, count });
        }
        Ok(())
    }

    /// The measurements or the entrant's failure; or else what is wrong with the files.
    fn finish(self, timing: &Timing) -> Result<Result<Measurements>, &'static str> {
        let Self { rules, status, distribution, trial_totals, open_trials, trees, mut scores, mut lengths } = self;
        let (basis, opener) = match status.ok_or(NO_SUMMARY)? {
            Ok(summary) => summary,
            Err(failure) => return Ok(Err(Error::failed(failure))),
        };
        if !open_trials.is_empty() {
            return Err("some of its games are missing from games.csv");
        }
        let trees = trees.into_values().collect();
        scores.sort_unstable_by_key(|score| score.secret);
        lengths.sort_unstable();
        let lengths = timing.has_lengths.then(|| Lengths::of(&lengths));
        let trial_totals = trial_totals.into_values().collect();
        let (is_random, weighted, slips) = (timing.is_random, timing.weighted.clone(), Slips::default());
        let measured = Measurements {
            basis,
            is_random,
            opener,
            trial_totals,
            distribution,
            trees,
            scores,
            lengths,
            slips,
            weighted,
        };
        measured.check(&rules)?;
        Ok(Ok(measured))
    }
}
