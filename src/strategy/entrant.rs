use std::fmt;
use std::sync::Arc;

use super::{Basis, Player, Position, Scope, Setting, Strategy, play_out};
use crate::engine::{Board, Known, Symmetry};
use crate::game::{Code, Move, Rules};
use crate::search::Resources;
use crate::support::text::quoted;
use crate::support::{Error, ErrorKind, Progress, Result, bail, ensure};
use crate::tree::Tree;

/// How an entrant's first guess is chosen.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Opener {
    /// By its strategy.
    #[default]
    Own,
    /// This code, in the symbols of the rules.
    Code(String),
    /// The distinct opener that gives the lowest total.
    Best,
    /// Every distinct opener, each as an entrant of its own in a tournament.
    Each,
}

/// A strategy with a name and an opener. Cloning one is cheap.
///
/// The built-in ones are parsed from the text that the command line takes: the name of a
/// [`BuiltIn`](crate::BuiltIn), and then any `:KEY=VALUE` options.
///
/// | key | values |
/// |---|---|
/// | `opener` | a code, `best` or `each`: see [`Opener`] |
/// | `pool` | `all` or `consistent`: see [`Pool`](crate::Pool) |
/// | `ties` | `consistent`, `lowest` or `random`: see [`Ties`](crate::Ties); not for `optimal` |
/// | `depth`, `width` | a number, for `optimal`: see [`SearchOptions`](crate::SearchOptions) |
///
/// ```
/// use mastermind_lab::{Entrant, Rules};
///
/// let knuth: Entrant = "knuth:opener=1122".parse()?;
/// assert_eq!(knuth.tree(&Rules::default(), 1)?.distribution(), [1, 6, 62, 533, 694]);
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Clone)]
pub struct Entrant {
    name: String,
    strategy: Arc<dyn Strategy>,
    opener: Opener,
    /// Whether its name alone, parsed, gives it back.
    pub(crate) is_built_in: bool,
    progress: Progress,
    resources: Resources,
}

impl Entrant {
    /// An entrant that results will call `name`. A run that is resumed or merged knows it by this name alone.
    pub fn new(name: impl Into<String>, strategy: impl Strategy + 'static) -> Self {
        Self {
            name: name.into(),
            strategy: Arc::new(strategy),
            opener: Opener::Own,
            is_built_in: false,
            progress: Progress::new(),
            resources: Resources::default(),
        }
    }

    /// Sets how the first guess is chosen. A built-in strategy's name changes to say so; any other name stays.
    #[must_use]
    pub fn with_opener(self, opener: Opener) -> Self {
        let name = if self.is_built_in { self.name_with(&opener) } else { self.name };
        Self { name, opener, ..self }
    }

    /// Sets what results call it. A run that is resumed or merged knows it by this name alone.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), is_built_in: false, ..self }
    }

    /// Reports to `progress` when it plays alone. In a tournament it reports to the tournament's.
    #[must_use]
    pub fn with_progress(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }

    /// Sets the megabytes that a search may use when it plays alone, which are 2,048 otherwise.
    #[must_use]
    pub fn with_memory(mut self, megabytes: u32) -> Self {
        self.resources.megabytes = megabytes;
        self
    }

    /// What results call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its strategy, without its opener. A strategy of your own can hand some positions to a built-in one so.
    pub fn strategy(&self) -> Arc<dyn Strategy> {
        self.strategy.clone()
    }

    /// Plays every secret. A random strategy plays the first trial of a tournament with this seed.
    pub fn tree(&self, rules: &Rules, seed: u64) -> Result<Tree> {
        self.play(rules, seed, None)
    }

    /// Plays one secret, just as [`tree`](Self::tree) would.
    pub fn game(&self, rules: &Rules, secret: Code, seed: u64) -> Result<Vec<Move>> {
        ensure!(
            rules.secret_space().contains(secret),
            "that code cannot be the secret under {rules}; give one that can"
        );
        let game = self.play(rules, seed, Some(&[secret]))?.game(secret);
        game.ok_or_else(|| Error::failed("the game did not end"))
    }

    fn play(&self, rules: &Rules, seed: u64, sample: Option<&[Code]>) -> Result<Tree> {
        let board = Board::new(rules)?;
        self.check(rules)?;
        let (setting, secrets) = (self.setting(&board, seed), rules.secrets()?);
        let start = setting.position(Known::default(), &secrets);
        let player = self.ready(&start)?;
        self.progress.expect_steps(sample.unwrap_or(&secrets).len() as u64);
        play_out(&player, &start, Scope { sample, ..Scope::ALL })
    }

    /// The setting in which it plays alone.
    pub(crate) fn setting<'a>(&self, board: &'a Board, seed: u64) -> Setting<'a> {
        self.progress.begin_stage(format!("{} {}", board.rules(), self.name), 0.0, 1.0);
        Setting { resources: self.resources.clone(), ..Setting::new(board, seed, &self.progress) }
    }

    pub(crate) fn is_random(&self) -> bool {
        self.strategy.is_random()
    }

    /// Whether it looks for the optimum before it plays.
    pub(crate) fn searches(&self) -> bool {
        matches!(self.strategy.basis(), Basis::Proven | Basis::UpperBound)
    }

    pub(crate) fn can_be_sharded(&self) -> bool {
        !self.searches() || matches!(self.opener, Opener::Code(_))
    }

    /// Refuses rules that it cannot play under.
    pub(crate) fn check(&self, rules: &Rules) -> Result<()> {
        Resources::check_megabytes(self.resources.megabytes)?;
        let checked = self.fixed_opener(rules).and_then(|_| self.strategy.check(rules));
        checked.map_err(|error| error.at(format_args!("{} cannot play {rules}", quoted(&self.name))))
    }

    /// The entrants that it stands for: itself, or one for each distinct opener.
    pub(crate) fn expand(&self, rules: &Rules) -> Vec<Self> {
        if self.opener != Opener::Each {
            return vec![self.clone()];
        }
        let with_code = |opener: Code| {
            let opener = Opener::Code(rules.format(opener));
            Self { name: self.name_with(&opener), opener, ..self.clone() }
        };
        Symmetry::at_start(rules).guesses().into_iter().map(with_code).collect()
    }

    /// Its name, with this opener in place of any that it gives.
    fn name_with(&self, opener: &Opener) -> String {
        let value = match opener {
            Opener::Own => None,
            Opener::Best => Some("best".to_owned()),
            Opener::Each => Some("each".to_owned()),
            // Written in lower case, these would be read back as keywords.
            Opener::Code(code) if ["best", "each"].contains(&code.as_str()) => Some(code.to_uppercase()),
            // A comma would be read back as the end of the name.
            Opener::Code(code) => Some(code.replace(',', "+")),
        };
        let (before, rest) = self.name.split_once(":opener=").unwrap_or((&self.name, ""));
        let after = rest.find(':').map_or("", |next| &rest[next..]);
        value.map_or_else(|| format!("{before}{after}"), |value| format!("{before}:opener={value}{after}"))
    }

    /// Settles the opener, and lets the strategy prepare for the games from `start`.
    pub(crate) fn ready(&self, start: &Position) -> Result<Player<'_>> {
        let opener = match self.opener {
            _ if start.turn() > 1 || start.candidates.len() == 1 => None,
            Opener::Best => return self.with_best_opener(start),
            Opener::Each => bail!("`opener=each` stands for several strategies; give a code, or `best`"),
            _ => self.fixed_opener(start.rules())?,
        };
        Player::new(&*self.strategy, start, opener)
    }

    fn fixed_opener(&self, rules: &Rules) -> Result<Option<Code>> {
        match &self.opener {
            Opener::Code(text) => rules.parse_guess(text).map(Some).map_err(|error| error.at("the opener is illegal")),
            _ => Ok(None),
        }
    }

    fn with_best_opener(&self, start: &Position) -> Result<Player<'_>> {
        let (openers, progress) = (start.distinct_guesses(), &start.setting.progress);
        let mut best = Err(Error::failed("there is no opener"));
        for (number, &opener) in (1..).zip(&openers) {
            progress.set_detail(format!("trying opener {number} of {}", openers.len()));
            match (self.try_opener(start, opener), &best) {
                (Ok((total, _)), Ok((lowest, _))) if total >= *lowest => {}
                (Err(error), _) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Io) => return Err(error),
                (Err(_), Ok(_)) => {}
                (attempt, _) => best = attempt,
            }
        }
        progress.set_detail(String::new());
        best.map(|(_, player)| player)
    }

    fn try_opener(&self, start: &Position, opener: Code) -> Result<(u64, Player<'_>)> {
        const GAMES_FOR_CHANCE: usize = 100_000;
        let player = Player::new(&*self.strategy, start, Some(opener))?;
        // Trials that no tournament plays, so that a lucky opener does not flatter the estimate.
        let total_of = |trial: usize| {
            start.setting.progress.expect_steps(u64::MAX);
            play_out(&player, &Position { trial: u32::MAX - trial as u32, ..*start }, Scope::ALL)
                .map(|tree| tree.total())
        };
        let first = total_of(0)?;
        let trials =
            if player.is_random(start.setting) { (GAMES_FOR_CHANCE / start.candidates.len()).min(100) } else { 1 };
        let others: Result<u64> = (1..trials).map(total_of).sum();
        Ok((first + others?, player))
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).field("opener", &self.opener).finish_non_exhaustive()
    }
}
