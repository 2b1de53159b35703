//! Plays a schedule, a pair of a rule set and an entrant at a time.

use std::collections::HashMap;

use super::Tournament;
use super::arena::Arena;
use super::schedule::Schedule;
use crate::engine::Tuning;
use crate::experiment::{ChartOptions, Experiment, SavedPriors};
use crate::game::Rules;
use crate::results::{Machine, Outcome, Results};
use crate::store::{Checkpoints, Opened, PROGRAM_VERSION, Plan, RunFolder};
use crate::strategy::Entrant;
use crate::support::{Result, ensure, files, thread_pool};

const MOST_THREADS: usize = 4096;

impl Tournament {
    /// Checks everything that can be checked, then plays.
    ///
    /// An entrant that fails does so alone, as an [`Outcome`](crate::Outcome) with a failure. A tournament that
    /// cannot fit in memory is refused before it starts.
    pub fn run(&self) -> Result<Results> {
        let schedule = self.schedule()?;
        // Either way on a thread of the pool, so that parallel work starts without a hand-over.
        let Some(threads) = self.threads else { return rayon::scope(|_| self.play(&schedule)) };
        ensure!((1..=MOST_THREADS).contains(&threads), "cannot run on {threads} threads; use 1 to {MOST_THREADS}");
        thread_pool(threads)?.install(|| self.play(&schedule))
    }

    fn play(&self, schedule: &Schedule) -> Result<Results> {
        self.progress.check()?;
        let mut settings = self.recorded_settings(schedule);
        let Some(output) = &self.output else {
            return Ok(self.results(settings, self.play_pairs(schedule, None, Vec::new())?));
        };
        files::need_file_system()?;
        let folder = RunFolder::lock(output.folder())?;
        let pairs = schedule.pairs().map(|(rules, entrant)| (rules.to_string(), entrant.name().to_owned())).collect();
        let results = match output.open(&folder, Plan::new(&settings, self.shard(), pairs), &self.progress)? {
            Opened::Finished(results)
                if [&results.settings.charts, &ChartOptions::default()].contains(&&settings.charts) =>
            {
                *results
            }
            Opened::Finished(results) => {
                self.progress.notify("the run's charts stay as they are; `report` draws them again".to_owned());
                results.with_charts(settings.charts)
            }
            Opened::Unfinished(checkpoints, to_mend) => {
                if let Some(earlier) = to_mend.as_ref().filter(|_| settings.charts == ChartOptions::default()) {
                    settings.charts = earlier.settings.charts.clone();
                }
                let earlier = to_mend.into_iter().flat_map(|earlier| earlier.outcomes);
                let done = earlier.filter(|outcome| !outcome.has_failed()).collect();
                let results = self.results(settings, self.play_pairs(schedule, Some(&checkpoints), done)?);
                self.progress.begin_stage("writing files".to_owned(), 1.0, 0.0);
                folder.publish(&results, &self.progress)?;
                checkpoints.finish(&results.outcomes)?;
                results
            }
        };
        Ok(without_partial_counts(results))
    }

    /// Plays one pair at a time, on all threads: its time is then its own, and its memory is freed for the next.
    fn play_pairs(
        &self,
        schedule: &Schedule,
        checkpoints: Option<&Checkpoints>,
        done: Vec<Outcome>,
    ) -> Result<Vec<Outcome>> {
        let mut done: HashMap<_, _> =
            done.into_iter().map(|outcome| ((outcome.rules.to_string(), outcome.strategy.clone()), outcome)).collect();
        let earlier_outcome = |(rules, entrant): (&Rules, &Entrant)| {
            let Some(checkpoints) = checkpoints else { return Ok(None) };
            let earlier = done.remove(&(rules.to_string(), entrant.name().to_owned()));
            let earlier = checkpoints.saved(rules, entrant.name()).or(earlier);
            earlier.map_or(Ok(None), |outcome| checkpoints.unless_retried(outcome))
        };
        let mut outcomes: Vec<Option<Outcome>> = schedule.pairs().map(earlier_outcome).collect::<Result<_>>()?;
        let all = outcomes.len();
        let (pairs, places): (Vec<_>, Vec<_>) =
            schedule.pairs().zip(&mut outcomes).filter(|(_, place)| place.is_none()).unzip();
        if pairs.len() < all {
            self.progress.notify(format!("resuming: {} of {all} pairs are done", all - pairs.len()));
        }
        self.warn_of(&pairs, schedule.bytes);
        let all_effort: f64 = pairs.iter().map(|(rules, entrant)| self.effort(rules, entrant)).sum();
        let (mut arena, mut effort_spent) = (None::<Arena>, 0.0);
        for ((rules, entrant), place) in pairs.into_iter().zip(places) {
            let share = self.effort(rules, entrant) / all_effort;
            self.progress.begin_stage(format!("{rules} {}", entrant.name()), effort_spent, share);
            let arena = match arena.take().filter(|arena| arena.rules() == rules) {
                Some(same) => arena.insert(same),
                None => arena.insert(Arena::new(self, rules)?),
            };
            let outcome = arena.play(entrant, checkpoints.and_then(|saved| saved.journals(rules, entrant.name())))?;
            checkpoints.map_or(Ok(()), |checkpoints| checkpoints.save(&outcome))?;
            *place = Some(outcome);
            effort_spent += share;
        }
        Ok(outcomes.into_iter().flatten().collect())
    }

    fn results(&self, settings: Experiment, outcomes: Vec<Outcome>) -> Results {
        let (program_version, shard) = (PROGRAM_VERSION.into(), self.shard());
        Results { settings, combined_from: Vec::new(), program_version, machine: this_machine(), shard, outcomes }
    }

    fn recorded_settings(&self, schedule: &Schedule) -> Experiment {
        let words = schedule.contests.iter().find_map(|(rules, _)| rules.words());
        Experiment {
            rules: schedule.contests.iter().map(|(rules, _)| rules.to_string()).collect(),
            seed: Some(self.settings.seed()),
            words_hash: words.map(|words| words.content_hash().to_owned()),
            prior_hash: SavedPriors::of(schedule.contests.iter().map(|(rules, _)| rules)).hash(),
            ..self.settings.clone()
        }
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
