//! A player's games against many secrets: several at once, each saved as it ends, and none played twice.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::{Game, Player, Record, Transcript, agree_with_one_tree};
use crate::game::{Code, Rules};
use crate::support::text::{counted, grouped};
use crate::support::{Error, LineLog, Progress, Result, mix, thread_pool};

/// A player is stopped if its first so many games all break down alike.
const FIRST_GAMES: usize = 8;

pub(crate) struct Series<'a> {
    pub player: &'a dyn Player,
    pub name: &'a str,
    pub rules: &'a Rules,
    pub seed: u64,
    /// The games that run at once.
    pub jobs: usize,
    /// The trials to play if the first shows that the player uses chance.
    pub trials: u32,
    /// Whether these are all the secrets of the run. A shard cannot tell by itself whether there is chance.
    pub is_whole: bool,
    /// The file that holds finished games.
    pub journal: Option<&'a Path>,
    /// Whether those of them that ended in a crash or a time-out are played again.
    pub retries: bool,
    pub progress: &'a Progress,
}

pub(crate) struct Played {
    /// By trial, and then by secret.
    pub transcripts: Vec<Transcript>,
    /// Why it was stopped before the last game.
    pub failure: Option<Error>,
}

/// The finished games of an earlier sitting, and the file to add more to.
#[derive(Default)]
struct Saved {
    log: Option<LineLog>,
    games: FxHashMap<(u32, Code), Transcript>,
}

impl<'a> Series<'a> {
    /// One trial, of which nothing is saved, with a game on each thread.
    pub fn new(player: &'a dyn Player, name: &'a str, rules: &'a Rules, seed: u64, progress: &'a Progress) -> Self {
        let jobs = rayon::current_num_threads();
        Self { player, name, rules, seed, jobs, trials: 1, is_whole: true, journal: None, retries: false, progress }
    }

    /// Only cancelling, or a file that cannot be written, is an error.
    pub fn play(&self, secrets: &[Code]) -> Result<Played> {
        let mut saved = self.journal.map(|path| self.open(path)).transpose()?.unwrap_or_default();
        let mut played = self.play_trials(1..=1, secrets, &mut saved)?;
        let may_use_chance = || !self.is_whole || !agree_with_one_tree(&played.transcripts);
        if self.trials > 1 && played.failure.is_none() && may_use_chance() {
            let later = self.play_trials(2..=self.trials, secrets, &mut saved)?;
            played.transcripts.extend(later.transcripts);
            played.failure = later.failure;
        }
        played.transcripts.sort_by_key(|game| (game.trial, game.secret));
        Ok(played)
    }

    fn open(&self, path: &Path) -> Result<Saved> {
        let (log, lines) = LineLog::open(path)?;
        let restore = |line| serde_json::from_str::<Record>(line).ok()?.restore(self.rules).ok();
        let games = lines.lines().filter_map(restore).filter(|game| !(self.retries && game.was_cut_short()));
        let games = FxHashMap::from_iter(games.map(|game| ((game.trial, game.secret), game)));
        if !games.is_empty() {
            self.progress.notify(format!("resuming: {} has finished {}", self.name, counted(games.len(), "game")));
        }
        Ok(Saved { log: Some(log), games })
    }

    fn play_trials(&self, trials: impl Iterator<Item = u32>, secrets: &[Code], saved: &mut Saved) -> Result<Played> {
        // In a shuffled order, so that the first games are a fair sample, and a game's number tells nothing.
        let mut games: Vec<(u32, Code)> = trials.flat_map(|trial| secrets.iter().map(move |&s| (trial, s))).collect();
        games.sort_by_cached_key(|&(trial, secret)| mix(secret.mix_into(mix(self.seed, trial.into())), 1));
        let places: Vec<OnceLock<Transcript>> =
            games.iter().map(|game| saved.games.remove(game).map(OnceLock::from).unwrap_or_default()).collect();
        let missing: Vec<usize> = (0..games.len()).filter(|&index| places[index].get().is_none()).collect();
        let is_first_trial = games.first().is_some_and(|game| game.0 == 1);
        let breakdown = || self.shared_breakdown(&places).filter(|_| is_first_trial);

        let (begun, hindrance) = (AtomicUsize::new(0), OnceLock::new());
        self.progress.expect_steps(missing.len() as u64);
        let play_next = || {
            (hindrance.get().is_none() && breakdown().is_none()).then_some(())?;
            let number = begun.fetch_add(1, Relaxed);
            let &index = missing.get(number)?;
            let done = games.len() - missing.len() + number;
            self.progress.set_detail(format!("game {} of {}", grouped(done + 1), grouped(games.len())));
            match self.play_one(games[index], saved) {
                Ok(game) => _ = places[index].set(game),
                Err(error) => _ = hindrance.set(error),
            }
            self.progress.advance(1);
            Some(())
        };
        match self.jobs.min(missing.len()) {
            ..=1 => while play_next().is_some() {},
            jobs => drop(thread_pool(jobs)?.broadcast(|_| while play_next().is_some() {})),
        }

        self.progress.check()?;
        let (breakdown, hindrance) = (breakdown(), hindrance.into_inner());
        let transcripts: Vec<Transcript> = places.into_iter().filter_map(OnceLock::into_inner).collect();
        if let Some(log) = saved.log.as_ref().filter(|_| breakdown.is_some()) {
            // Once the program is mended, resuming plays those games again.
            log.clear()?;
            transcripts.iter().filter(|game| !game.is_breakdown()).try_for_each(|game| self.save(game, log))?;
        }
        match hindrance.or(breakdown) {
            Some(error) if error.ends_the_run() => Err(error),
            failure => Ok(Played { transcripts, failure }),
        }
    }

    fn play_one(&self, (trial, secret): (u32, Code), saved: &Saved) -> Result<Transcript> {
        self.progress.check()?;
        let game = Game::run(self.player, self.rules, secret, (self.seed, trial), self.progress)?;
        saved.log.iter().try_for_each(|log| self.save(&game, log))?;
        Ok(game)
    }

    fn save(&self, game: &Transcript, log: &LineLog) -> Result<()> {
        log.add(&Record::of(game, self.rules, self.name).to_line())
    }

    /// The cause, if there are games to spare and the first ones all ended in one way, after as many legal guesses.
    fn shared_breakdown(&self, games: &[OnceLock<Transcript>]) -> Option<Error> {
        let (first, way) = (games.first()?.get()?, |game: &Transcript| (game.ending, game.moves().count()));
        let is_alike = |game: &Transcript| game.is_breakdown() && way(game) == way(first);
        (games.len() > FIRST_GAMES && games[..FIRST_GAMES].iter().all(|game| game.get().is_some_and(is_alike))).then(
            || {
                Error::failed(format!(
                    "was stopped, since its first {FIRST_GAMES} games failed alike: {}",
                    first.fault(self.rules)
                ))
            },
        )
    }
}
