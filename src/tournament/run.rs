//! Plays a schedule, a pair of a rule set and an entrant at a time.

use std::collections::HashMap;

use super::Tournament;
use super::arena::Arena;
use super::schedule::{Pair, Schedule};
use super::takeover::EarlierWork;
use crate::engine::Tuning;
use crate::experiment::{ChartOptions, Experiment, SavedPriors};
use crate::results::{Machine, Outcome, Results};
use crate::store::{Checkpoints, Opened, Output, PROGRAM_VERSION, Plan, RunFolder};
use crate::support::text::warning;
use crate::support::{Error, Result, ensure, files, thread_pool};

const MOST_THREADS: usize = 4096;

impl Tournament {
    /// Checks everything that can be checked, then plays.
    ///
    /// An entrant that fails does so alone, as an [`Outcome`](crate::Outcome) with a failure. A tournament that
    /// cannot fit in memory is refused before it starts.
    pub fn run(&self) -> Result<Results> {
        let schedule = self.schedule()?;
        // Either way on a thread of the pool, so that parallel work starts without a hand-over.
        let Some(threads) = self.threads else { return rayon::scope(|_| self.begin(&schedule)) };
        ensure!((1..=MOST_THREADS).contains(&threads), "cannot run on {threads} threads; use 1 to {MOST_THREADS}");
        thread_pool(threads)?.install(|| self.begin(&schedule))
    }

    /// Settles the seeds, which may come from the run that is resumed, and plays by them.
    fn begin(&self, schedule: &Schedule) -> Result<Results> {
        self.progress.check()?;
        let settled = |resumed| {
            let settings = recorded(self.with_seeds(schedule, resumed)?, schedule);
            Ok::<_, Error>(Self { settings, ..self.clone() })
        };
        let Some(output) = &self.output else {
            let tournament = settled(None)?;
            let nothing_done = schedule.pairs().map(|_| None).collect();
            return Ok(tournament.results(tournament.play_pairs(schedule, None, nothing_done)?));
        };
        files::need_file_system()?;
        let folder = RunFolder::lock(output.folder())?;
        settled(output.settings_to_resume(&folder))?.play_into(&folder, output, schedule).map(without_partial_counts)
    }

    fn play_into(mut self, folder: &RunFolder, output: &Output, schedule: &Schedule) -> Result<Results> {
        let key = |pair: Pair| (pair.rules.to_string(), pair.entrant.name().to_owned());
        let (plan, progress) =
            (Plan::new(&self.settings, self.shard(), schedule.pairs().map(key).collect()), self.progress.clone());
        let Opened { checkpoints, finished } = output.open(folder, plan, &progress)?;
        let outcomes = finished.iter().flat_map(|run| run.outcomes.iter().cloned());
        let mut outcomes: HashMap<_, _> =
            outcomes.map(|own| ((own.rules.to_string(), own.strategy.clone()), own)).collect();
        let earlier_work = |pair: Pair| self.earlier_work(pair, &checkpoints, outcomes.remove(&key(pair)));
        let earlier: Vec<EarlierWork> = schedule.pairs().map(earlier_work).collect::<Result<_>>()?;

        if let Some(run) = finished {
            let keeps_its_charts = [&run.settings.charts, &ChartOptions::default()].contains(&&self.settings.charts);
            // Checkpoints beside a finished run are of a sitting that mended it, and are still to be written.
            if earlier.iter().all(EarlierWork::is_done) && !checkpoints.has_work() {
                Checkpoints::clear(folder);
                progress.notify(format!("{} is finished already; nothing was played", folder.path().display()));
                if keeps_its_charts {
                    return Ok(run);
                }
                progress.notify("the run's charts stay as they are; `report` draws them again".to_owned());
                return Ok(run.with_charts(self.settings.charts));
            }
            if keeps_its_charts {
                self.settings.charts = run.settings.charts;
            }
        }
        checkpoints.start()?;
        let done = schedule.pairs().zip(earlier).map(|(pair, work)| work.take_over(pair, &checkpoints));
        let results = self.results(self.play_pairs(schedule, Some(&checkpoints), done.collect::<Result<_>>()?)?);
        progress.begin_stage("writing files".to_owned(), 1.0, 0.0);
        folder.publish(&results, &progress)?;
        checkpoints.finish(&results.outcomes)?;
        Ok(results)
    }

    /// Plays one pair at a time, on all threads: its time is then its own, and its memory is freed for the next.
    /// `outcomes` has a place for each pair, which is filled if the pair is done.
    fn play_pairs(
        &self,
        schedule: &Schedule,
        checkpoints: Option<&Checkpoints>,
        mut outcomes: Vec<Option<Outcome>>,
    ) -> Result<Vec<Outcome>> {
        let all = outcomes.len();
        let (pairs, places): (Vec<_>, Vec<_>) =
            schedule.pairs().zip(&mut outcomes).filter(|(_, place)| place.is_none()).unzip();
        if pairs.len() < all {
            self.progress.notify(format!("resuming: {} of {all} pairs are done", all - pairs.len()));
        }
        self.warn_of(&pairs, schedule.bytes);
        let all_effort: f64 = pairs.iter().map(|pair| self.effort(pair.rules, pair.entrant)).sum();
        let (mut arena, mut effort_spent) = (None::<Arena>, 0.0);
        for (pair @ Pair { rules, entrant, .. }, place) in pairs.into_iter().zip(places) {
            let share = self.effort(rules, entrant) / all_effort;
            self.progress.begin_stage(format!("{rules} {}", entrant.name()), effort_spent, share);
            let arena = match arena.take().filter(|arena| arena.rules() == rules) {
                Some(same) => arena.insert(same),
                None => arena.insert(Arena::new(self, rules)?),
            };
            let outcome =
                arena.play(pair, checkpoints.and_then(|saved| saved.journals(rules, entrant.name())).as_ref())?;
            checkpoints.map_or(Ok(()), |checkpoints| checkpoints.save(&outcome))?;
            self.warn_unless_repeated(&outcome);
            *place = Some(outcome);
            effort_spent += share;
        }
        Ok(outcomes.into_iter().flatten().collect())
    }

    /// Warns if the entrant is not what it was in a saved run whose settings are being played again.
    fn warn_unless_repeated(&self, outcome: &Outcome) {
        let (name, rules) = (outcome.name(), outcome.rules());
        let saved = self.settings.saved_fingerprints.get(&(rules.to_string(), name.to_owned()));
        if let Some(what) = saved.and_then(|saved| saved.difference_from(&outcome.fingerprint)) {
            self.progress.notify(warning(format_args!(
                "{name} has changed in {what}, so under {rules} this is not the saved run"
            )));
        }
    }

    fn results(&self, outcomes: Vec<Outcome>) -> Results {
        let (settings, program_version, shard) = (self.settings.clone(), PROGRAM_VERSION.into(), self.shard());
        Results { settings, combined_from: Vec::new(), program_version, machine: this_machine(), shard, outcomes }
            .with_suspects_marked()
    }
}

/// The settings as `run.json` records them, with the rules spelt out.
fn recorded(settings: Experiment, schedule: &Schedule) -> Experiment {
    let words = schedule.contests.iter().find_map(|(rules, _)| rules.words());
    Experiment {
        rules: schedule.contests.iter().map(|(rules, _)| rules.to_string()).collect(),
        words_hash: words.map(|words| words.content_hash().to_owned()),
        prior_hash: SavedPriors::of(schedule.contests.iter().map(|(rules, _)| rules)).hash(),
        ..settings
    }
}

/// A shard's counts mean nothing alone, so its caller gets only the failures.
fn without_partial_counts(mut results: Results) -> Results {
    if results.shard.take().is_some() {
        results.outcomes.retain(|outcome| outcome.failure().is_some());
    }
    results
}

fn this_machine() -> Machine {
    let processor = std::fs::read_to_string("/proc/cpuinfo").ok().and_then(|info| {
        Some(info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.trim().to_owned())
    });
    Machine {
        os: std::env::consts::OS.into(),
        arch: std::env::consts::ARCH.into(),
        processor,
        vectors: Tuning::default().level_name(),
        threads: rayon::current_num_threads(),
    }
}
