//! Plays entrants under one rule set.

use std::path::PathBuf;
use std::time::Instant;

use rayon::prelude::*;

use crate::engine::{Board, Known};
use crate::game::{Code, Rules};
use crate::results::{Experiment, Measurements, Outcome};
use crate::search::Resources;
use crate::strategy::{Basis, Entrant, Position, Scope, Setting, Shard, play_out};
use crate::support::text::printable;
use crate::support::{Error, Progress, Random, Result, mix};

/// One rule set's board and secrets, which all entrants share.
pub(super) struct Field<'a> {
    settings: &'a Experiment,
    board: Board,
    secrets: Vec<Code>,
    sample: Option<Vec<Code>>,
    shard: Shard,
}

impl Experiment {
    pub(super) fn secrets_played(&self, rules: &Rules) -> u32 {
        (rules.secret_count() as u32).min(self.sample.unwrap_or(u32::MAX))
    }

    pub(super) fn trials_under(&self, rules: &Rules) -> u32 {
        // Every trial splits all the secrets, so a sample makes trials little cheaper.
        self.trials.unwrap_or(1_000_000_u32.div_ceil(rules.secret_count() as u32).clamp(10, 1000))
    }
}

impl<'a> Field<'a> {
    pub fn new(rules: &Rules, settings: &'a Experiment, shard: Shard) -> Result<Self> {
        let (board, secrets) = (Board::new(rules)?, rules.secrets()?);
        let played = settings.secrets_played(rules);
        // A stream of its own, which no trial uses.
        let mut random = Random::new(mix(settings.seed(), u64::MAX));
        let sample = ((played as usize) < secrets.len()).then(|| random.sample_of(&secrets, played));
        Ok(Self { settings, board, secrets, sample, shard })
    }

    pub fn rules(&self) -> &Rules {
        self.board.rules()
    }

    /// An entrant's own failure is an outcome; only a file that cannot be written is an error.
    pub fn play(&self, entrant: &Entrant, journal: Option<PathBuf>, progress: &Progress) -> Result<Outcome> {
        let started = Instant::now();
        let resources =
            Resources { megabytes: self.settings.memory.unwrap_or(Resources::default().megabytes), journal };
        // A search shares out all the secrets, so its shares are not those of a sample.
        let shard = if self.sample.is_some() { Shard::WHOLE } else { self.shard };
        let setting = Setting { resources, shard, ..Setting::new(&self.board, self.settings.seed(), progress) };
        let measured = self.measure(entrant, &setting).map_err(|error| status_of(&error));
        if let Some(error) = setting.write_failure.into_inner() {
            return Err(error);
        }
        let (rules, strategy) = (self.board.rules().clone(), entrant.name().to_owned());
        Ok(Outcome { rules, strategy, seconds: started.elapsed().as_secs_f64(), measured })
    }

    fn measure(&self, entrant: &Entrant, setting: &Setting) -> Result<Measurements> {
        /// Trials run side by side up to about this many secrets, which bounds their memory.
        const SECRETS_AT_ONCE: usize = 1 << 18;
        let start = setting.position(Known::default(), &self.secrets);
        let player = entrant.ready(&start)?;
        let scope = Scope { sample: self.sample.as_deref(), shard: self.shard };
        let games = scope.shard.range(scope.sample.unwrap_or(&self.secrets).len()).len() as u64;
        let trials = || if player.is_random(setting) { self.settings.trials_under(start.rules()) } else { 1 };
        setting.progress.expect_steps(games * u64::from(trials()));

        let play_trial = |trial: u32| {
            let tree = play_out(&player, &Position { trial, ..start }, scope)?;
            let is_random = player.is_random(setting);
            let basis = if is_random || self.sample.is_some() { Basis::Estimate } else { player.basis() };
            Ok(Measurements::of_trial(tree, basis, is_random))
        };
        let join = |a: Result<Measurements>, b: Result<Measurements>| Ok(a?.then(b?, self.settings.all_trials));
        // The first trial may show that the entrant uses chance.
        let mut measured = play_trial(0)?;
        let later: Vec<u32> = (1..trials()).collect();
        for batch in later.chunks((SECRETS_AT_ONCE / self.secrets.len()).max(1)) {
            if let Some(more) = batch.par_iter().copied().map(play_trial).reduce_with(join) {
                measured = join(Ok(measured), more)?;
            }
        }
        Ok(measured)
    }
}

/// A failure as one line that `summary.csv` cannot take for a success.
fn status_of(error: &Error) -> String {
    match printable(error.to_string().trim()) {
        cause if cause.is_empty() || cause.eq_ignore_ascii_case("ok") => format!("failed with the message `{cause}`"),
        cause => cause,
    }
}
