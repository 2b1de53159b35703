//! Plays a strategy on many secrets at once, by growing its decision tree.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Player, Position, Shard};
use crate::engine::Known;
use crate::game::{Code, Move, ReplyId, Split};
use crate::support::{Error, Result};
use crate::tree::{Entry, MOST_IDLE_GUESSES, Tree};

/// The number of candidates from which threads share a position's subtrees.
const SHARED_FROM: usize = 48;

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
}

pub(crate) fn play_out(player: &Player, start: &Position, scope: Scope) -> Result<Tree> {
    let root = Branch { reply: 0, candidates: start.candidates, sample: scope.sample, first_game: 0 };
    let own_games = scope.shard.range(root.games().len());
    let playout = Playout { player, start, own_games, first_failure: AtomicUsize::new(usize::MAX) };
    Ok(Tree::new(start.rules().clone(), playout.grow_apart(root, start.history().to_vec())?))
}

struct Playout<'a> {
    player: &'a Player<'a>,
    start: &'a Position<'a>,
    own_games: Range<usize>,
    /// Later games are abandoned and earlier ones finished, so threads cannot change which failure is reported.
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
}

impl Branch<'_> {
    fn games(&self) -> Range<usize> {
        self.first_game..self.first_game + self.sample.unwrap_or(self.candidates).len()
    }
}

impl Playout<'_> {
    fn own_games_in(&self, branch: &Branch) -> usize {
        (branch.games().start.max(self.own_games.start)..branch.games().end.min(self.own_games.end)).len()
    }

    /// Grows a subtree into a list of its own, as a thread does.
    fn grow_apart(&self, branch: Branch, mut history: Vec<Move>) -> Result<Vec<Entry>> {
        let mut entries = Vec::with_capacity(branch.games().len().min(SHARED_FROM) * 3 / 2);
        self.grow(branch, &mut history, &mut entries)?;
        // A larger branch is counted through its own win and its parts.
        if branch.candidates.len() < SHARED_FROM {
            self.start.setting.progress.advance(self.own_games_in(&branch) as u64);
        }
        Ok(entries)
    }

    fn grow(&self, mut branch: Branch, history: &mut Vec<Move>, entries: &mut Vec<Entry>) -> Result<()> {
        let (rules, first_entry, moves) = (self.start.rules(), entries.len(), history.len());
        let ids = rules.reply_ids();
        // A loop, because recursion through idle guesses could go very deep.
        for idle in 0..MOST_IDLE_GUESSES {
            let guess = self.ask(&branch, history)?;
            let wins = branch.sample.unwrap_or(branch.candidates).binary_search(&guess).is_ok();
            let wins_here = wins && self.own_games.contains(&branch.first_game);
            entries.push(Entry::leaf(branch.reply, rules.guess_space().rank(guess), wins_here));
            if wins_here && branch.candidates.len() >= SHARED_FROM {
                self.start.setting.progress.advance(1);
            }
            if !wins || branch.games().len() > 1 {
                let split = Split::new(rules, guess, branch.candidates);
                if let (1, Some((reply, _))) = (split.parts().len(), split.parts().next()) {
                    history.push(Move { guess, reply: ids.reply(reply) });
                    branch.reply = reply;
                    continue;
                }
                let rest = Branch { first_game: branch.first_game + usize::from(wins), ..branch };
                self.grow_parts(rest, guess, &split, history, entries)?;
            }
            for index in first_entry..=first_entry + idle {
                entries[index].size = (entries.len() - index) as u32;
            }
            history.truncate(moves);
            return Ok(());
        }
        self.first_failure.fetch_min(branch.first_game, Relaxed);
        let cause = format!("never finishes: {MOST_IDLE_GUESSES} guesses in a row ruled nothing out");
        Err(Error::failed(cause).at(rules.place(&history[..moves])))
    }

    fn ask(&self, branch: &Branch, history: &[Move]) -> Result<Code> {
        if self.first_failure.load(Relaxed) < branch.first_game {
            return Err(Error::failed("an earlier game failed"));
        }
        let known = Known { moves: history, ..self.start.known };
        let guess = self.player.guess(&Position { known, candidates: branch.candidates, ..*self.start });
        guess.inspect_err(|_| _ = self.first_failure.fetch_min(branch.first_game, Relaxed))
    }

    fn grow_parts(
        &self,
        parent: Branch,
        guess: Code,
        split: &Split,
        history: &mut Vec<Move>,
        entries: &mut Vec<Entry>,
    ) -> Result<()> {
        let rules = self.start.rules();
        let sample = parent.sample.map(|sample| Split::new(rules, guess, sample));
        let mut next_game = parent.first_game;
        let branches =
            split.parts().filter(|&(reply, _)| reply != rules.reply_ids().win()).filter_map(|(reply, candidates)| {
                let sample = sample.as_ref().map(|sample| sample.giving(reply));
                let branch = Branch { reply, candidates, sample, first_game: next_game };
                next_game = branch.games().end;
                (self.own_games_in(&branch) > 0).then_some(branch)
            });
        let move_to = |branch: &Branch| Move { guess, reply: rules.reply_ids().reply(branch.reply) };
        if parent.candidates.len() < SHARED_FROM {
            for branch in branches {
                history.push(move_to(&branch));
                self.grow(branch, history, entries)?;
                history.pop();
            }
            return Ok(());
        }
        let grow = |branch: Branch| self.grow_apart(branch, [&history[..], &[move_to(&branch)]].concat());
        let subtrees: Vec<_> = branches.collect::<Vec<_>>().into_par_iter().with_max_len(1).map(grow).collect();
        entries.reserve_exact(subtrees.iter().flatten().map(Vec::len).sum());
        subtrees.into_iter().try_for_each(|subtree| subtree.map(|subtree| entries.extend(subtree)))
    }
}
