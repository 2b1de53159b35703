use std::fmt;
use std::sync::Arc;

use super::{Basis, Method, OPENERS_BY_PATTERN, Opener, Position, Prepared, Recipe, RunContext, STEPS_A_GAME, Spec};
use super::{Shortlist, Strategy, opener, whole_games};
use crate::engine::{Board, Known, Symmetry};
use crate::game::{Code, Move, Rules};
use crate::player::{Player, Series};
use crate::search::{Aims, Budget};
use crate::support::text::quoted;
use crate::support::{Error, Origin, Progress, Result, bail, ensure};
use crate::tree::{Scope, Shard, Tree};

/// A strategy with a name and an opener. Cloning one is cheap.
///
/// The built-in ones are parsed from the text that the command line takes: the name of a
/// [`BuiltIn`](crate::BuiltIn) or a [`Formula`](crate::Formula), and then any `:KEY=VALUE` options.
///
/// | key | values |
/// |---|---|
/// | `opener` | a code, `best` or `each`: see [`Opener`] |
/// | `shortlist` | a number or `all`: see [`Shortlist`] |
/// | `name` | what results call it |
/// | `pool` | `all` or `consistent`: see [`Pool`](crate::Pool) |
/// | `ties` | `consistent`, `lowest` or `random`: see [`Ties`](crate::Ties); not for `optimal` |
/// | `depth`, `width`, `under` | for `optimal`: see [`SearchOptions`](crate::SearchOptions) |
/// | `weights` | for `weighted-entropy` and `staged-entropy` |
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
    /// What the name was made from, if it is a built-in strategy's.
    spec: Option<Spec>,
    is_built_in: bool,
    /// What it is, in words that change when it does.
    definition: Option<String>,
    strategy: Arc<dyn Strategy>,
    pub(crate) method: Method,
    /// If there is one, it plays in place of the strategy.
    pub(crate) player: Option<Arc<dyn Player>>,
    opener: Opener,
    shortlist: Option<Shortlist>,
    /// Whether its opener is one of the distinct ones that `opener=each` stood for.
    is_one_of_each: bool,
    progress: Progress,
    megabytes: Option<u32>,
}

impl Entrant {
    /// An entrant that results will call `name`.
    pub fn new(name: impl Into<String>, strategy: impl Strategy + 'static) -> Self {
        let searches = matches!(strategy.basis(), Basis::Proven | Basis::UpperBound);
        let method = if searches { Method::Searches(Aims::default()) } else { Method::Unknown };
        Self::from_recipe(name.into(), Recipe::new(strategy, method))
    }

    pub(crate) fn from_recipe(name: String, Recipe { strategy, method }: Recipe) -> Self {
        Self {
            name,
            spec: None,
            is_built_in: false,
            definition: None,
            strategy,
            method,
            player: None,
            opener: Opener::Own,
            shortlist: None,
            is_one_of_each: false,
            progress: Progress::new(),
            megabytes: None,
        }
    }

    pub(crate) fn from_spec(spec: Spec) -> Result<Self> {
        let entrant = Self::from_recipe(spec.name(), spec.build()?).with_definition(spec.definition());
        Ok(Self { opener: spec.opener(), shortlist: spec.shortlist()?, spec: Some(spec), is_built_in: true, ..entrant })
    }

    /// Sets how the first guess is chosen. A built-in strategy's name changes to say so; any other name stays.
    #[must_use]
    pub fn with_opener(self, opener: Opener) -> Self {
        let spec = self.spec.map(|spec| spec.with_opener(&opener));
        let shortlist = self.shortlist.filter(|_| matches!(opener, Opener::Best | Opener::Each));
        Self { name: spec.as_ref().map_or(self.name, Spec::name), spec, opener, shortlist, ..self }
    }

    /// Sets the openers that it tries, at least one. It keeps the best of them, unless its opener is [`Opener::Each`].
    #[must_use]
    pub fn with_shortlist(self, shortlist: Shortlist) -> Self {
        let shortlist = if shortlist == Shortlist::Best(0) { Shortlist::Best(1) } else { shortlist };
        let entrant = if self.opener == Opener::Each { self } else { self.with_opener(Opener::Best) };
        let (spec, shortlist) = (entrant.spec.map(|spec| spec.with_shortlist(shortlist)), Some(shortlist));
        Self { name: spec.as_ref().map_or(entrant.name, Spec::name), spec, shortlist, ..entrant }
    }

    /// Sets what results call it.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), spec: None, ..self }
    }

    /// Says what it is, such as by a version number or by its parameters. A run never mixes results of one name and two
    /// definitions. Without one, a run tells two versions apart only by asking about some positions again.
    #[must_use]
    pub fn with_definition(self, definition: impl Into<String>) -> Self {
        Self { definition: Some(definition.into()), ..self }
    }

    /// Reports to `progress` when it plays alone. In a tournament it reports to the tournament's.
    #[must_use]
    pub fn with_progress(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }

    /// Sets the megabytes that a search may use when it plays alone, which are 2,048 otherwise.
    #[must_use]
    pub fn with_memory(self, megabytes: u32) -> Self {
        Self { megabytes: Some(megabytes), ..self }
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
        let (board, scope) = (Board::new(rules)?, Scope { sample, ..Scope::ALL });
        let games = scope.games(rules.secret_count() as usize).len() as u64;
        let context = self.context_alone(&board, seed, rules.secret_count(), self.memory_to_play(rules, games))?;
        let secrets = rules.secrets()?;
        if let Some(player) = &self.player {
            let series = Series::new(&**player, &self.name, rules, &self.progress);
            return whole_games::play_into_a_tree(&series, sample.unwrap_or(&secrets), seed);
        }
        let start = context.position(Known::default(), &secrets);
        if self.tries_openers_by_pattern(rules) {
            self.progress.notify(OPENERS_BY_PATTERN.to_owned());
        }
        let prepared = self.prepare(&start, Shard::WHOLE)?;
        self.progress.expect_steps(games * STEPS_A_GAME);
        prepared.play(&start, scope)
    }

    /// The context in which it plays outside a tournament, if it can and if `bytes` of memory are to be had.
    pub(crate) fn context_alone<'a>(
        &'a self,
        board: &'a Board,
        seed: u64,
        candidates: u128,
        bytes: u64,
    ) -> Result<RunContext<'a>> {
        let rules = board.rules();
        self.check(rules, self.megabytes, bytes)?;
        rules.require_memory(bytes, format_args!("{} under", self.name))?;
        self.warning_of_time(rules, candidates).into_iter().for_each(|warning| self.progress.notify(warning));
        self.progress.begin_stage(format!("{rules} {}", self.name), 0.0, 1.0);
        Ok(RunContext { budget: self.budget(self.megabytes, bytes), ..RunContext::new(board, seed, &self.progress) })
    }

    /// What its searches may use under a cap of `megabytes`, when all else that it needs takes `bytes`.
    pub(crate) fn budget(&self, megabytes: Option<u32>, bytes: u64) -> Budget {
        let may_search = matches!(self.method, Method::Searches(_) | Method::Unknown);
        if may_search { Budget::new(megabytes, bytes) } else { Budget::none() }
    }

    /// The text that, parsed, gives it back; if there is any.
    pub(crate) fn as_text(&self) -> Option<String> {
        self.spec.as_ref().map(Spec::to_string)
    }

    pub(crate) fn origin(&self) -> Origin {
        if self.is_built_in { Origin::BuiltIn } else { self.strategy.origin() }
    }

    /// What it is, with its opener, as far as words can say.
    pub(crate) fn definition(&self) -> Option<String> {
        let mut definition = self.definition.clone().or_else(|| match self.origin() {
            Origin::Tree(hash) => Some(format!("tree {hash}")),
            Origin::Program(words) => shlex::try_join(words.iter().map(String::as_str)).ok(),
            Origin::BuiltIn | Origin::Heuristic | Origin::Code => None,
        })?;
        definition.extend(self.opener.as_option().map(|opener| format!(":opener={opener}")));
        definition.extend(self.shortlist.map(|shortlist| format!(":shortlist={shortlist}")));
        Some(definition)
    }

    pub(crate) fn is_random(&self) -> bool {
        self.strategy.is_random()
    }

    pub(crate) fn basis(&self) -> Basis {
        self.strategy.basis()
    }

    /// Whether it looks for the optimum before it plays.
    fn searches(&self) -> bool {
        matches!(self.method, Method::Searches(_))
    }

    /// Whether its options rule out strategies that a search for the optimum would otherwise consider.
    pub(crate) fn is_restricted(&self) -> bool {
        let limits_openers =
            matches!((&self.opener, self.shortlist), (Opener::Code(_), _) | (_, Some(Shortlist::Best(_))));
        limits_openers || self.aims().is_restricted
    }

    /// Whether [`OPENERS_BY_PATTERN`] holds for it. The optimum and chance treat all of a pattern alike.
    pub(crate) fn tries_openers_by_pattern(&self, rules: &Rules) -> bool {
        let tries_several =
            self.is_one_of_each || matches!(self.opener, Opener::Best | Opener::Each) && self.shortlist.is_none();
        tries_several && rules.is_symmetric() && self.basis() != Basis::Proven && !self.is_random()
    }

    fn aims(&self) -> Aims {
        if let Method::Searches(aims) = self.method { aims } else { Aims::default() }
    }

    /// Refuses a search that every shard would have to repeat, or that none can judge alone.
    pub(crate) fn check_shardable(&self) -> Result<()> {
        ensure!(
            !self.aims().has_a_total_to_beat,
            "no shard can tell whether {} beats its total; drop `under`, or run it whole",
            quoted(&self.name)
        );
        let remedy = if self.aims().finds_its_depth { "give its `depth` as a number" } else { "give it an `opener`" };
        let is_divisible = !self.searches() || matches!(self.opener, Opener::Code(_)) && !self.aims().finds_its_depth;
        ensure!(is_divisible, "every shard would repeat the search of {}; {remedy}", quoted(&self.name));
        Ok(())
    }

    /// Refuses rules that it cannot play under, and a cap on a search that is below the `bytes` that it must have.
    pub(crate) fn check(&self, rules: &Rules, megabytes: Option<u32>, bytes: u64) -> Result<()> {
        Budget::check(megabytes, if self.searches() { bytes } else { 0 }, rules)?;
        let has_own_opener = self.player.is_none() || self.opener == Opener::Own;
        ensure!(has_own_opener, "{} is a player, and chooses its own opener; give it none", quoted(&self.name));
        let checked = self.opener.fixed(rules).and_then(|_| self.strategy.check(rules));
        checked.map_err(|error| error.at(format_args!("{} cannot play {rules}", quoted(&self.name))))
    }

    /// The entrants that it stands for: itself, or one for each opener that it tries.
    pub(crate) fn expand(&self, rules: &Rules, seed: u64, progress: &Progress) -> Result<Vec<Self>> {
        if self.opener != Opener::Each {
            return Ok(vec![self.clone()]);
        }
        let openers = if self.shortlist.is_some() {
            let bytes = self.memory_to_play(rules, 0);
            self.check(rules, None, bytes)?;
            rules.require_memory(bytes, format_args!("{} under", self.name))?;
            let (board, secrets) = (Board::new(rules)?, rules.secrets()?);
            let openers = self.openers(&RunContext::new(&board, seed, progress).position(Known::default(), &secrets));
            openers.map_err(|error| error.at(format_args!("the shortlist of {}", quoted(&self.name))))?
        } else {
            Symmetry::at_start(rules).guesses(&Progress::new())
        };
        let with_code = |code: Code| {
            let opener = Opener::Code(rules.format(code));
            let name = format!("{}:opener={}", self.name, opener.as_option().unwrap_or_default());
            let spec = self.spec.clone().filter(|spec| !spec.is_named());
            Self { name, spec, is_one_of_each: self.shortlist.is_none(), ..self.clone() }.with_opener(opener)
        };
        Ok(openers.into_iter().map(with_code).collect())
    }

    /// The name that `opener=each` would give it, if its opener is a code.
    pub(crate) fn name_among_each(&self, rules: &Rules) -> Option<String> {
        let code = self.opener.fixed(rules).ok()??;
        Some(self.clone().with_opener(Opener::Code(rules.format(code))).name)
    }

    /// The openers that it chooses among.
    fn openers(&self, start: &Position) -> Result<Vec<Code>> {
        // A search would have to play every opener to rank them.
        let ranker = (!self.searches()).then_some(&*self.strategy);
        match self.shortlist {
            Some(shortlist) => shortlist.openers(ranker, self.strategy.basis() == Basis::Proven, start),
            None => Ok(start.distinct_guesses()),
        }
    }

    /// Settles the opener, and lets the strategy prepare for `shard` of the games from `start`.
    pub(crate) fn prepare(&self, start: &Position, shard: Shard) -> Result<Prepared<'_>> {
        let opener = match self.opener {
            _ if start.turn() > 1 || start.candidates.len() == 1 => None,
            Opener::Best => {
                return opener::best_of(&self.openers(start)?, &*self.strategy, self.aims().finds_its_depth, start);
            }
            Opener::Each => bail!("`opener=each` stands for several strategies; give a code, or `best`"),
            _ => self.opener.fixed(start.rules())?,
        };
        Prepared::new(&*self.strategy, start, opener, shard)
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).field("opener", &self.opener).finish_non_exhaustive()
    }
}
