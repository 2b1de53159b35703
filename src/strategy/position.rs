use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Shard;
use crate::engine::{Board, Choice, Heuristic, Known, Pool, Query, Symmetry, Ties};
use crate::game::{Code, Move, Reply, Rules, Split};
use crate::search::{Resources, Search, SearchOptions};
use crate::support::{Error, ErrorKind, Progress, Random, Result, mix};
use crate::tree::Tree;

/// What all the positions of one entrant on one board share.
pub(crate) struct Setting<'a> {
    pub board: &'a Board,
    pub seed: u64,
    pub progress: Progress,
    pub resources: Resources,
    /// The share of all the games that will be played.
    pub shard: Shard,
    /// Whether any position has handed out chance.
    pub used_chance: AtomicBool,
    /// A search could not write its journal. That ends the run, whatever the strategy makes of the error.
    pub write_failure: OnceLock<Error>,
}

impl<'a> Setting<'a> {
    pub fn new(board: &'a Board, seed: u64, progress: &Progress) -> Self {
        Self {
            board,
            seed,
            progress: progress.clone(),
            resources: Resources::default(),
            shard: Shard::WHOLE,
            used_chance: AtomicBool::new(false),
            write_failure: OnceLock::new(),
        }
    }

    /// The position with these candidates, which are ascending and not empty.
    pub fn position(&'a self, known: Known<'a>, candidates: &'a [Code]) -> Position<'a> {
        Position { setting: self, trial: 0, opener: None, must_be_able_to_win: false, known, candidates }
    }
}

/// The state of a game when a guess is due, and the engine's services for choosing one.
///
/// ```
/// use mastermind_lab::{Choice, Code, Entrant, LargestPart, Pool, Position, Result, Rules, Strategy};
///
/// /// Minimax that plays only candidates from the third guess on.
/// struct Impatient;
///
/// impl Strategy for Impatient {
///     fn guess(&self, position: &Position) -> Result<Code> {
///         let pool = if position.turn() < 3 { Pool::All } else { Pool::Consistent };
///         position.best_guess(&LargestPart, Choice::new().with_pool(pool))
///     }
/// }
///
/// let tree = Entrant::new("impatient", Impatient).tree(&Rules::default(), 1)?;
/// assert_eq!(tree.rules().format(tree.root().guess()), "1122");
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub(crate) setting: &'a Setting<'a>,
    pub(crate) trial: u32,
    /// The guess that the entrant's options dictate here.
    pub(crate) opener: Option<Code>,
    /// Holds the engine and the search to the candidates, whatever pool they are asked for.
    pub(crate) must_be_able_to_win: bool,
    pub(crate) known: Known<'a>,
    pub(crate) candidates: &'a [Code],
}

impl<'a> Position<'a> {
    /// The rules of the game.
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        self.setting.board.rules()
    }

    /// The moves so far. A person's clue with a wildcard narrows the candidates but is not among them.
    pub fn history(&self) -> &'a [Move] {
        self.known.moves
    }

    /// The number of the guess that is due, from 1.
    pub fn turn(&self) -> usize {
        self.known.turn()
    }

    /// The codes that can still be the secret, ascending. There is at least one.
    #[inline]
    pub fn candidates(&self) -> &'a [Code] {
        self.candidates
    }

    /// Chance that depends only on the seed, the trial and the history, so that any game can be replayed alone.
    pub fn random(&self) -> Random {
        Random::new(self.draw_seed())
    }

    /// Each reply that `guess` can get, with the candidates that would give it.
    pub fn partition(&self, guess: Code) -> Result<Vec<(Reply, Vec<Code>)>> {
        let rules = self.rules();
        let split = Split::new(rules, rules.code(guess.pegs())?, self.candidates);
        Ok(split.parts().map(|(id, codes)| (rules.reply_ids().reply(id), codes.to_vec())).collect())
    }

    /// What `heuristic` makes of one guess.
    pub fn cost(&self, heuristic: &dyn Heuristic, guess: Code) -> Result<u64> {
        Ok(self.query(heuristic, Choice::new()).cost_plainly(self.rules().code(guess.pegs())?))
    }

    /// The guess with the lowest cost, or the candidate if there is only one. Fails if every cost overflows.
    pub fn best_guess(&self, heuristic: &dyn Heuristic, choice: Choice) -> Result<Code> {
        self.query(heuristic, choice).best_guess()
    }

    /// The same guess as [`best_guess`](Self::best_guess), by plain scalar code: a reference to test and time against.
    pub fn best_guess_plainly(&self, heuristic: &dyn Heuristic, choice: Choice) -> Result<Code> {
        self.query(heuristic, choice).best_guess_plainly()
    }

    /// The legal guesses, ascending, without those that symmetry shows to mirror a lower one.
    pub fn distinct_guesses(&self) -> Vec<Code> {
        Symmetry::of_colors(self.rules(), self.known, self.candidates).with_pegs(self.known).guesses()
    }

    /// The tree with the lowest total from here. It may take very long.
    ///
    /// Its root is this position, so its totals and games count from here. As a strategy, and in
    /// [`guess_after`](Tree::guess_after), it takes whole histories.
    ///
    /// If no tree meets the depth, that is an error of the kind [`Impossible`](crate::ErrorKind::Impossible); or,
    /// where a width leaves that unproven, [`Failed`](crate::ErrorKind::Failed).
    pub fn search(&self, options: &SearchOptions) -> Result<Tree> {
        let Self { known, candidates, opener, .. } = *self;
        let Setting { resources, progress, shard, write_failure, .. } = self.setting;
        let games = if opener.is_some() { *shard } else { Shard::WHOLE }.range(candidates.len());
        let options = if self.must_be_able_to_win { &options.clone().with_pool(Pool::Consistent) } else { options };
        let found =
            Search { rules: self.rules(), known, candidates, options, opener, games, resources, progress }.run();
        if let Some(error) = found.as_ref().err().filter(|error| error.kind() == ErrorKind::Io) {
            write_failure.get_or_init(|| error.clone());
        }
        found
    }

    pub(crate) fn seed(&self) -> u64 {
        let start = mix(self.setting.seed, self.trial.into());
        self.history().iter().fold(start, |seed, played| played.guess.mix_into(seed) ^ u64::from(played.reply.id()))
    }

    fn draw_seed(&self) -> u64 {
        // Read first, so that threads do not fight over the flag.
        if !self.setting.used_chance.load(Relaxed) {
            self.setting.used_chance.store(true, Relaxed);
        }
        self.seed()
    }

    pub(super) fn query<'b>(&'b self, heuristic: &'b dyn Heuristic, choice: Choice) -> Query<'b> {
        let choice = if self.must_be_able_to_win { choice.with_pool(Pool::Consistent) } else { choice };
        let seed = if choice.ties == Ties::Random { self.draw_seed() } else { 0 };
        Query {
            board: self.setting.board,
            known: self.known,
            candidates: self.candidates,
            heuristic,
            heuristic_id: None,
            choice,
            seed,
        }
    }
}

impl fmt::Debug for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({} {}, {} left)", self.rules(), self.rules().place(self.history()), self.candidates.len())
    }
}
