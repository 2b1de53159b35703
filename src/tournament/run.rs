//! Plays a schedule, a pair of a rule set and an entrant at a time.

use super::Tournament;
use super::field::Field;
use super::schedule::Schedule;
use super::workshop::{Opened, Workshop};
use crate::game::Rules;
use crate::results::{Experiment, Machine, Outcome, PROGRAM_VERSION, Results};
use crate::strategy::{Entrant, Shard};
use crate::support::{Error, Result, ensure};

const MOST_THREADS: usize = 4096;

impl Tournament {
    /// Checks everything that can be checked, then plays.
    ///
    /// An entrant that fails does so alone, as an [`Outcome`](crate::Outcome) with a failure.
    pub fn run(&self) -> Result<Results> {
        let schedule = self.schedule()?;
        // Either way on a thread of the pool, so that parallel work starts without a hand-over.
        let Some(threads) = self.threads else { return rayon::scope(|_| self.play(&schedule)) };
        ensure!((1..=MOST_THREADS).contains(&threads), "cannot run on {threads} threads; use 1 to {MOST_THREADS}");
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|cause| Error::input(format!("cannot start {threads} threads ({cause}); use fewer")))?;
        pool.install(|| self.play(&schedule))
    }

    fn play(&self, schedule: &Schedule) -> Result<Results> {
        let settings = self.recorded_settings(schedule);
        let workshop = match self.output.as_ref().map(|output| Workshop::open(output, &settings)).transpose()? {
            Some(Opened::Finished(results)) => return Ok(without_partial_counts(*results)),
            Some(Opened::Work(workshop)) => Some(workshop),
            None => None,
        };
        let outcomes = self.play_pairs(schedule, &settings, workshop.as_ref())?;
        let results = Results {
            settings,
            combined_from: Vec::new(),
            program_version: PROGRAM_VERSION.into(),
            machine: Machine::current(),
            shard: self.shard(),
            outcomes,
        };
        if let Some((output, workshop)) = self.output.as_ref().zip(workshop) {
            self.progress.begin_stage("writing files".to_owned(), 1.0, 0.0);
            results.publish(output.folder(), workshop.folder())?;
            workshop.close();
        }
        Ok(without_partial_counts(results))
    }

    /// Plays one pair at a time, on all threads: its time is then its own, and its memory is freed for the next.
    fn play_pairs(
        &self,
        schedule: &Schedule,
        settings: &Experiment,
        workshop: Option<&Workshop>,
    ) -> Result<Vec<Outcome>> {
        let pairs: Vec<(&Rules, &Entrant)> =
            schedule.iter().flat_map(|(rules, all)| all.iter().map(move |one| (rules, one))).collect();
        let saved: Vec<Option<Outcome>> =
            (0..).zip(&pairs).map(|(pair, (rules, _))| workshop?.saved(pair, rules)).collect();
        let missing = pairs.iter().zip(&saved).filter(|(_, saved)| saved.is_none());
        if missing.clone().count() < pairs.len() {
            self.progress.notify(format!(
                "resuming: {} of {} pairs are done",
                saved.iter().flatten().count(),
                pairs.len()
            ));
        }
        let all_effort: f64 = missing.map(|((rules, entrant), _)| effort(settings, rules, entrant)).sum();
        let (mut outcomes, mut field, mut effort_spent) = (Vec::new(), None::<Field>, 0.0);
        for (pair, ((rules, entrant), saved)) in pairs.into_iter().zip(saved).enumerate() {
            if let Some(outcome) = saved {
                outcomes.push(outcome);
                continue;
            }
            let share = effort(settings, rules, entrant) / all_effort;
            self.progress.begin_stage(format!("{rules} {}", entrant.name()), effort_spent, share);
            let field = match field.take().filter(|field| field.rules() == rules) {
                Some(same) => field.insert(same),
                None => field.insert(Field::new(rules, settings, self.shard().unwrap_or(Shard::WHOLE))?),
            };
            let outcome = field.play(entrant, workshop.map(|workshop| workshop.journal(pair)), &self.progress)?;
            workshop.map_or(Ok(()), |workshop| workshop.save(pair, &outcome))?;
            outcomes.push(outcome);
            effort_spent += share;
        }
        Ok(outcomes)
    }

    fn recorded_settings(&self, schedule: &Schedule) -> Experiment {
        let words = schedule.iter().find_map(|(rules, _)| rules.words());
        Experiment {
            rules: schedule.iter().map(|(rules, _)| rules.to_string()).collect(),
            seed: Some(self.settings.seed()),
            words_hash: words.map(|words| words.content_hash().to_owned()),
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

/// A rough count of nanoseconds, which weighs a pair in the estimate of the time left.
fn effort(settings: &Experiment, rules: &Rules, entrant: &Entrant) -> f64 {
    let a_game = match entrant.is_random() {
        true => 200.0 * f64::from(settings.trials_under(rules)),
        false if entrant.searches() => 100.0 * rules.guess_count() as f64,
        false => 400.0 + rules.guess_count() as f64 / 40.0,
    };
    a_game * f64::from(settings.secrets_played(rules))
}
