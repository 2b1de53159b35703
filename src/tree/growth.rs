//! The one routine that builds a decision tree: ask for a guess, divide the candidates by it, and go on in each part.
//!
//! The caller gives the guesses: from a strategy, a tree file, a list of games or a finished search.
//!
//! The games are numbered in the order of the tree, so each position holds a range of them. A shard is such a range too,
//! and skips the positions that lie outside it.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::decision_tree::{Entry, Tree};
use super::shard::Shard;
use crate::game::{Code, Move, ReplyId, Rules, Split};
use crate::support::{Error, Meter, Progress, Result, locked};

/// A strategy fails after this many guesses in a row that rule nothing out.
const MOST_IDLE_GUESSES: usize = 100;
/// The number of candidates from which threads share a position's subtrees.
const SHARED_FROM: usize = 48;
/// The number of candidates from which one guess may take long enough to need progress of its own.
const METERED_FROM: usize = 1 << 12;

/// A position in which a guess is due.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    pub history: &'a [Move],
    /// Ascending, and never empty.
    pub candidates: &'a [Code],
    /// Where a slow guess can report how far it has got.
    pub meter: Option<&'a Meter<'a>>,
}

/// A function that gives a legal guess for each position.
type Guesser<'a> = dyn Fn(Turn) -> Result<Code> + Sync + 'a;

/// Which games to play. Positions that none of them reaches are never visited.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    /// Ascending; all the candidates if `None`.
    pub sample: Option<&'a [Code]>,
    /// A stretch of those games in the tree's own order, so that shards share few positions.
    pub shard: Shard,
}

impl Scope<'_> {
    pub const ALL: Self = Self { sample: None, shard: Shard::WHOLE };

    /// The games among so many candidates, by their places in the tree.
    pub fn games(&self, candidates: usize) -> Range<usize> {
        self.shard.range(self.sample.map_or(candidates, <[_]>::len))
    }
}

/// A tree to be built.
#[derive(Clone, Copy)]
pub(crate) struct Growth<'a> {
    pub rules: &'a Rules,
    /// The moves that lead to its root.
    pub history: &'a [Move],
    /// Ascending, and never empty.
    pub candidates: &'a [Code],
    pub scope: Scope<'a>,
    pub progress: &'a Progress,
    /// The steps by which the whole tree advances `progress`.
    pub steps: u64,
    /// Whether the guesser is known to play a last candidate, and so need not be asked. Most positions are of that kind.
    pub plays_the_last_candidate: bool,
}

impl<'a> Growth<'a> {
    /// The games against all of `secrets`, which count for no progress.
    pub fn against(rules: &'a Rules, secrets: &'a [Code], progress: &'a Progress) -> Self {
        Self {
            rules,
            history: &[],
            candidates: secrets,
            scope: Scope::ALL,
            progress,
            steps: 0,
            plays_the_last_candidate: false,
        }
    }

    /// Asks about the positions from several threads, and so in any order.
    pub fn grow(self, guesser: &Guesser) -> Result<Tree> {
        self.grow_sharing_from(SHARED_FROM, guesser)
    }

    /// Asks about one position at a time, depth first.
    pub fn grow_in_order(self, guesser: &mut (dyn FnMut(Turn) -> Result<Code> + Send)) -> Result<Tree> {
        let guesser = Mutex::new(guesser);
        self.grow_sharing_from(usize::MAX, &|turn| locked(&guesser)(turn))
    }

    fn grow_sharing_from(self, shared_from: usize, guesser: &Guesser) -> Result<Tree> {
        let Self { rules, history, candidates, scope, progress, steps, plays_the_last_candidate } = self;
        let (own_games, first_failure) = (scope.games(candidates.len()), AtomicUsize::new(usize::MAX));
        let grower =
            Grower { guesser, rules, progress, shared_from, plays_the_last_candidate, own_games, first_failure };
        let root = Branch { reply: 0, candidates, sample: scope.sample, first_game: 0, steps };
        Ok(Tree::new(rules.clone(), grower.grow_apart(root, history.to_vec())?))
    }
}

struct Grower<'a> {
    guesser: &'a Guesser<'a>,
    rules: &'a Rules,
    progress: &'a Progress,
    shared_from: usize,
    plays_the_last_candidate: bool,
    /// The numbers of the shard's games.
    own_games: Range<usize>,
    /// The number of the first game known to fail. Later games are abandoned and earlier ones finished, so threads
    /// cannot change which failure is reported.
    first_failure: AtomicUsize,
}

/// A position still to be played.
#[derive(Clone, Copy)]
struct Branch<'a> {
    reply: ReplyId,
    candidates: &'a [Code],
    sample: Option<&'a [Code]>,
    /// The number of games that come before it in the tree.
    first_game: usize,
    /// The steps of progress that it stands for.
    steps: u64,
}

impl Branch<'_> {
    fn secrets(&self) -> &[Code] {
        self.sample.unwrap_or(self.candidates)
    }

    fn games(&self) -> Range<usize> {
        self.first_game..self.first_game + self.secrets().len()
    }
}

impl Grower<'_> {
    fn own_games_in(&self, branch: &Branch) -> usize {
        (branch.games().start.max(self.own_games.start)..branch.games().end.min(self.own_games.end)).len()
    }

    /// Grows a subtree into a list of its own, as a thread does.
    fn grow_apart(&self, branch: Branch, mut history: Vec<Move>) -> Result<Vec<Entry>> {
        let mut entries = Vec::with_capacity(branch.games().len().min(SHARED_FROM) * 3 / 2);
        let steps_left = self.grow(branch, &mut history, &mut entries)?;
        self.progress.advance(steps_left);
        Ok(entries)
    }

    /// Appends a subtree. Returns those of its steps that are not yet counted as done.
    fn grow(&self, mut branch: Branch, history: &mut Vec<Move>, entries: &mut Vec<Entry>) -> Result<u64> {
        let (rules, first_entry, moves) = (self.rules, entries.len(), history.len());
        // A guess that rules nothing out has one branch. A loop follows those, since recursion could go very deep.
        for idle in 0..MOST_IDLE_GUESSES {
            let guess = self.ask(&mut branch, history)?;
            let wins = branch.secrets().binary_search(&guess).is_ok();
            let wins_here = wins && self.own_games.contains(&branch.first_game);
            entries.push(Entry::leaf(branch.reply, rules.guess_space().rank(guess), wins_here));
            if !wins || branch.games().len() > 1 {
                self.progress.check()?;
                let split = Split::new(rules, guess, branch.candidates);
                if split.parts().len() == 1 {
                    branch.reply = split.part(0).0;
                    history.push(Move { guess, reply: rules.reply_ids().reply(branch.reply) });
                    continue;
                }
                let rest = Branch { first_game: branch.first_game + usize::from(wins), ..branch };
                branch.steps = self.grow_parts(rest, guess, &split, history, entries)?;
            }
            for index in first_entry..=first_entry + idle {
                entries[index].size = (entries.len() - index) as u32;
            }
            history.truncate(moves);
            return Ok(branch.steps);
        }
        let cause = format!(
            "never finishes: {MOST_IDLE_GUESSES} guesses in a row ruled nothing out. If it goes by a cost, the lowest \
             is played: check the sign, or set `pool=consistent`"
        );
        Err(self.fail(&branch, Error::failed(cause).at(rules.place(&history[..moves]))))
    }

    fn ask(&self, branch: &mut Branch, history: &[Move]) -> Result<Code> {
        self.progress.check()?;
        if self.first_failure.load(Relaxed) < branch.first_game {
            return Err(Error::failed("an earlier game failed"));
        }
        let meter = (branch.candidates.len() >= METERED_FROM).then(|| {
            // Each level below costs about as much as this position, until the games have all parted.
            let levels = 1.2 + f64::from(self.own_games_in(branch).max(1).ilog2()) / 3.0;
            Meter::new(self.progress, (branch.steps as f64 / levels) as u64)
        });
        let guess = (self.guesser)(Turn { history, candidates: branch.candidates, meter: meter.as_ref() });
        branch.steps -= meter.map_or(0, |meter| meter.earned());
        guess.map_err(|error| self.fail(branch, error))
    }

    fn fail(&self, branch: &Branch, error: Error) -> Error {
        self.first_failure.fetch_min(branch.first_game, Relaxed);
        error
    }

    /// Appends the subtrees after a guess. Returns those of the parent's steps that are not yet counted as done.
    fn grow_parts(
        &self,
        parent: Branch,
        guess: Code,
        split: &Split,
        history: &mut Vec<Move>,
        entries: &mut Vec<Entry>,
    ) -> Result<u64> {
        let ids = self.rules.reply_ids();
        let sample = parent.sample.map(|sample| Split::new(self.rules, guess, sample));
        let mut next_game = parent.first_game;
        let branches = split.parts().filter(|&(reply, _)| reply != ids.win()).filter_map(|(reply, candidates)| {
            let sample = sample.as_ref().map(|sample| sample.giving(reply));
            let branch = Branch { reply, candidates, sample, first_game: next_game, steps: 0 };
            next_game = branch.games().end;
            (self.own_games_in(&branch) > 0).then_some(branch)
        });
        let move_to = |branch: &Branch| Move { guess, reply: ids.reply(branch.reply) };
        // Anagrams are tried in a chain of hundreds of guesses, and sharing each link would use up a thread's stack.
        let is_chain = || split.parts().filter(|&(reply, _)| reply != ids.win()).count() == 1;
        if parent.candidates.len() < self.shared_from || is_chain() {
            for branch in branches {
                if let ([last], true) = (branch.candidates, self.plays_the_last_candidate) {
                    entries.push(Entry::leaf(branch.reply, self.rules.guess_space().rank(*last), true));
                    continue;
                }
                history.push(move_to(&branch));
                self.grow(branch, history, entries)?;
                history.pop();
            }
            return Ok(parent.steps);
        }
        let mut branches: Vec<Branch> = branches.collect();
        let steps_left = self.share_out(parent.steps, &mut branches);
        let grow = |branch: Branch| self.grow_apart(branch, [&history[..], &[move_to(&branch)]].concat());
        let subtrees: Vec<_> = branches.into_par_iter().with_max_len(1).map(grow).collect();
        entries.reserve_exact(subtrees.iter().flatten().map(Vec::len).sum());
        subtrees.into_iter().try_for_each(|subtree| subtree.map(|subtree| entries.extend(subtree)))?;
        Ok(steps_left)
    }

    /// Gives each branch steps in proportion to its candidates, as far as its games are ours. Returns the remainder.
    fn share_out(&self, steps: u64, branches: &mut [Branch]) -> u64 {
        let weight = |branch: &Branch| {
            branch.candidates.len() as u64 * self.own_games_in(branch) as u64 / branch.games().len() as u64
        };
        let all = u128::from(branches.iter().map(weight).sum::<u64>().max(1));
        for branch in branches.iter_mut() {
            branch.steps = (u128::from(steps) * u128::from(weight(branch)) / all) as u64;
        }
        steps - branches.iter().map(|branch| branch.steps).sum::<u64>()
    }
}
