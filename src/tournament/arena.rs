//! Plays entrants under one rule set.

use std::sync::Arc;

use rayon::prelude::*;
use web_time::Instant;

use super::Tournament;
use crate::engine::{Board, Known};
use crate::game::{Code, Rules};
use crate::player::{Played, Player, Series};
use crate::results::{Measurements, Outcome, Provenance, WeightedCounts};
use crate::store::Journals;
use crate::strategy::{Basis, Entrant, Method, Position, RunContext, STEPS_A_GAME};
use crate::support::text::printable;
use crate::support::{ErrorKind, Random, Result, memory, mix, thread_pool};
use crate::tree::{Scope, Shard};

/// One rule set's board and secrets, which all entrants share.
pub(super) struct Arena<'a> {
    tournament: &'a Tournament,
    board: Board,
    secrets: Vec<Code>,
    sample: Option<Vec<Code>>,
}

impl<'a> Arena<'a> {
    pub fn new(tournament: &'a Tournament, rules: &Rules) -> Result<Self> {
        let settings = &tournament.settings;
        let (board, secrets) = (Board::new(rules)?, rules.secrets()?);
        let played = settings.secrets_played(rules);
        // A stream of its own, which no trial uses.
        let mut random = Random::new(mix(settings.seed(), u64::MAX));
        let sample = ((played as usize) < secrets.len()).then(|| match rules.weights() {
            Some(weights) => weights.sample(played, &mut random),
            None => random.sample_of(&secrets, played),
        });
        Ok(Self { tournament, board, secrets, sample })
    }

    pub fn rules(&self) -> &Rules {
        self.board.rules()
    }

    /// An entrant's own failure is an outcome. Only a file that cannot be written, or cancelling, is an error.
    pub fn play(&self, entrant: &Entrant, journals: Option<Journals>) -> Result<Outcome> {
        if let Some(player) = &entrant.player {
            return self.play_game_by_game(entrant.name(), &**player, journals);
        }
        let (started, rules, Tournament { settings, progress, .. }) = (Instant::now(), self.rules(), self.tournament);
        let budget = entrant.budget(settings.memory, self.tournament.memory_to_play(rules, entrant));
        let (journal, answers) = journals.map(|files| (files.search, files.answers)).unzip();
        let context =
            RunContext { budget, journal, answers, ..RunContext::new(&self.board, settings.seed(), progress) };
        let measure = || self.measure(entrant, &context);
        // A bot has a copy for each thread.
        let measured = match settings.jobs.filter(|_| entrant.method == Method::Asks) {
            Some(jobs) => thread_pool(jobs)?.install(measure),
            None => measure(),
        };
        let (measured, provenance) = match measured {
            Ok((measured, basis)) => {
                let untested_for_chance = context.untested_for_chance.is_raised() && !measured.is_random;
                (Ok(measured), Provenance { untested_for_chance, ..Provenance::of(entrant, rules, basis) })
            }
            Err(error) if error.ends_the_run() => return Err(error),
            Err(error) => {
                let is_impossible = error.kind() == ErrorKind::Impossible && entrant.basis() == Basis::Proven;
                (Err(error.reworded(as_status)), Provenance { is_impossible, ..Provenance::default() })
            }
        };
        let (rules, strategy, seconds) = (rules.clone(), entrant.name().to_owned(), started.elapsed().as_secs_f64());
        Ok(Outcome { rules, strategy, seconds, measured, provenance, transcripts: Arc::default() })
    }

    fn play_game_by_game(&self, name: &str, player: &dyn Player, journals: Option<Journals>) -> Result<Outcome> {
        let Tournament { settings, progress, .. } = self.tournament;
        let (secrets, shard) =
            (self.sample.as_ref().unwrap_or(&self.secrets), self.tournament.shard().unwrap_or(Shard::WHOLE));
        let usual = Series::new(player, name, self.rules(), settings.seed(), progress);
        let series = Series {
            jobs: settings.jobs.unwrap_or(usual.jobs),
            trials: settings.trials.unwrap_or(1),
            is_whole: shard == Shard::WHOLE,
            journal: journals.as_ref().map(|files| &*files.games),
            retries: journals.as_ref().is_some_and(|files| files.retries),
            ..usual
        };
        let Played { transcripts, failure } = series.play(&secrets[shard.range(secrets.len())])?;
        // From the games, since some may have been played before the run was resumed.
        let seconds =
            transcripts.iter().map(|game| game.seconds).sum::<f64>() / series.jobs.min(transcripts.len()).max(1) as f64;
        let failure = failure.map(|error| error.reworded(as_status));
        Ok(Outcome::of_player(self.rules(), name.to_owned(), seconds, transcripts, failure))
    }

    /// Plays every trial. Also returns what the entrant's total would stand for with no sample and no chance.
    fn measure(&self, entrant: &Entrant, context: &RunContext) -> Result<(Measurements, Basis)> {
        /// Trials run side by side up to about this many secrets, which bounds their memory.
        const SECRETS_AT_ONCE: usize = 1 << 18;
        let (settings, start) = (&self.tournament.settings, context.position(Known::default(), &self.secrets));
        let scope = Scope { sample: self.sample.as_deref(), shard: self.tournament.shard().unwrap_or(Shard::WHOLE) };
        // A search shares out all the secrets, so its shares are not those of a sample.
        let prepared = entrant.prepare(&start, if self.sample.is_some() { Shard::WHOLE } else { scope.shard })?;
        let games = scope.games(self.secrets.len()).len() as u64;
        let trials = || if prepared.is_random(context) { settings.trials_under(start.rules()) } else { 1 };
        context.progress.expect_steps(STEPS_A_GAME * games * u64::from(trials()));

        let unplayed = WeightedCounts::new(start.rules(), settings.secrets_played(start.rules()));
        let play_trial = |trial: u32| {
            let tree = prepared.play(&Position { trial, ..start }, scope)?;
            let is_random = prepared.is_random(context);
            let basis = if is_random || self.sample.is_some() { Basis::Estimate } else { prepared.basis() };
            Ok(Measurements::of_trial(tree, basis, is_random, unplayed.clone()))
        };
        let join = |a: Result<Measurements>, b: Result<Measurements>| Ok(a?.then(b?, settings.all_trials));
        // The first trial may show that the entrant uses chance.
        let mut measured = play_trial(0)?;
        // The schedule could count only on the trials of an entrant that said that it uses chance.
        if trials() > 1 && !entrant.is_random() {
            let bytes = Measurements::memory_for(games, trials().into(), settings.all_trials);
            memory::require(bytes, "keeping its trials", "play fewer")?;
        }
        let later: Vec<u32> = (1..trials()).collect();
        for batch in later.chunks((SECRETS_AT_ONCE / self.secrets.len()).max(1)) {
            if let Some(more) = batch.par_iter().copied().map(play_trial).reduce_with(join) {
                measured = join(Ok(measured), more)?;
            }
        }
        Ok((measured, prepared.basis()))
    }
}

/// A failure as one line that `summary.csv` cannot take for a success.
fn as_status(message: &str) -> String {
    match printable(message.trim()) {
        cause if cause.is_empty() || cause.eq_ignore_ascii_case("ok") => format!("failed with the message `{cause}`"),
        cause => cause,
    }
}
