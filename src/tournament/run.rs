use std::collections::HashSet;

use super::Tournament;
use super::contest::Field;
use crate::game::{Rules, WordList};
use crate::results::{ALL_ENTRANTS, Experiment, Machine, Results};
use crate::strategy::Entrant;
use crate::support::text::{grouped, quoted};
use crate::support::{Error, Result, ensure};

const MOST_TRIALS: u32 = 1_000_000;
const MOST_THREADS: usize = 4096;

/// Each rule set, with the entrants that play it.
type Schedule = Vec<(Rules, Vec<Entrant>)>;

impl Tournament {
    /// Checks everything that can be checked, then plays.
    ///
    /// An entrant that fails does so alone, as an [`Outcome`](crate::Outcome) with a failure.
    pub fn run(&self) -> Result<Results> {
        let schedule = self.schedule()?;
        let Some(threads) = self.threads else { return rayon::scope(|_| self.play(&schedule)) };
        ensure!((1..=MOST_THREADS).contains(&threads), "cannot run on {threads} threads; use 1 to {MOST_THREADS}");
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|cause| Error::input(format!("cannot start {threads} threads ({cause}); use fewer")))?;
        pool.install(|| self.play(&schedule))
    }

    fn schedule(&self) -> Result<Schedule> {
        let Experiment { trials, sample, charts, .. } = &self.settings;
        ensure!(!self.entrants.is_empty(), "the tournament has no entrants; add one");
        ensure!(
            trials.is_none_or(|n| (1..=MOST_TRIALS).contains(&n)),
            "give from 1 to {} trials",
            grouped(MOST_TRIALS)
        );
        ensure!(*sample != Some(0), "a sample of 0 has no secrets; sample at least 1");
        charts.check()?;
        let rule_sets = if self.rules.is_empty() { vec![Rules::default()] } else { self.rules.clone() };
        let lists: HashSet<String> = rule_sets.iter().map(Rules::to_string).collect();
        ensure!(
            lists.len() == rule_sets.len(),
            "two rule sets differ only in their words; run one word list at a time"
        );
        rule_sets.iter().try_for_each(Rules::check_size)?;
        rule_sets.into_iter().map(|rules| self.entrants_under(&rules).map(|entrants| (rules, entrants))).collect()
    }

    fn entrants_under(&self, rules: &Rules) -> Result<Vec<Entrant>> {
        let entrants: Vec<Entrant> = self.entrants.iter().flat_map(|entrant| entrant.expand(rules)).collect();
        let mut names = HashSet::new();
        for entrant in &entrants {
            let name = entrant.name();
            let is_plain = !name.is_empty() && name == name.trim() && !name.contains(char::is_control);
            ensure!(is_plain, "{} cannot name an entrant; use one line of text without outer spaces", quoted(name));
            ensure!(
                name != ALL_ENTRANTS,
                "`{ALL_ENTRANTS}` stands for all entrants in secrets.csv; choose another name"
            );
            ensure!(names.insert(name), "two entrants are named {}; drop or rename one", quoted(name));
            entrant.check(rules)?;
        }
        Ok(entrants)
    }

    fn play(&self, schedule: &Schedule) -> Result<Results> {
        let settings = self.recorded_settings(schedule);
        self.output.as_ref().map_or(Ok(()), super::Output::check)?;
        let efforts =
            schedule.iter().flat_map(|(rules, entrants)| entrants.iter().map(|e| effort(&settings, rules, e)));
        let (all_effort, mut effort_spent): (f64, f64) = (efforts.sum(), 0.0);
        let mut outcomes = Vec::new();
        // One pair at a time, on all threads: its time is then its own, and its memory is freed for the next.
        for (rules, entrants) in schedule {
            let field = Field::new(rules, &settings)?;
            for entrant in entrants {
                let share = effort(&settings, rules, entrant) / all_effort;
                self.progress.begin_stage(format!("{rules} {}", entrant.name()), effort_spent, share);
                outcomes.push(field.play(entrant, &self.progress)?);
                effort_spent += share;
            }
        }
        let results = Results { settings, machine: Machine::current(), outcomes };
        if let Some(output) = &self.output {
            self.progress.begin_stage("writing files".to_owned(), 1.0, 0.0);
            results.publish(output.folder())?;
        }
        Ok(results)
    }

    fn recorded_settings(&self, schedule: &Schedule) -> Experiment {
        let words = schedule.iter().find_map(|(rules, _)| rules.words());
        Experiment {
            rules: schedule.iter().map(|(rules, _)| rules.to_string()).collect(),
            seed: Some(self.settings.seed()),
            words_hash: words.map(WordList::hash),
            ..self.settings.clone()
        }
    }
}

/// A rough count of nanoseconds, which weighs a pair in the estimate of the time left.
fn effort(settings: &Experiment, rules: &Rules, entrant: &Entrant) -> f64 {
    let a_game = match entrant.is_random() {
        true => 200.0 * f64::from(settings.trials_under(rules)),
        false => 400.0 + rules.guess_count() as f64 / 40.0,
    };
    a_game * f64::from(settings.secrets_played(rules))
}
