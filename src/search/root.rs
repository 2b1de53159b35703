//! The first position of a search: the choice of its opener, and the tree.

use std::ops::Range;

use super::journal::Journal;
use super::memory::{IMPOSSIBLE, Memory};
use super::opener_progress::OpenerProgress;
use super::parts::{Part, Parts};
use super::ranking::Ranking;
use super::solver::{Solver, Task};
use super::space::Space;
use super::survey::SMALL;
use super::{Resources, SearchOptions};
use crate::engine::Known;
use crate::game::{Code, ReplyId, Rules};
use crate::support::files::MEGABYTE;
use crate::support::text::counted;
use crate::support::{Error, Progress, Result};
use crate::tree::{Entry, Tree};

pub(crate) struct Search<'a> {
    pub rules: &'a Rules,
    pub known: Known<'a>,
    pub candidates: &'a [Code],
    pub options: &'a SearchOptions,
    pub opener: Option<Code>,
    /// With an opener, only the subtrees that hold these games, in the tree's order, are wanted.
    pub games: Range<usize>,
    pub resources: &'a Resources,
    pub progress: &'a Progress,
}

impl Search<'_> {
    pub fn run(&self) -> Result<Tree> {
        self.warn_if_hopeless();
        // Ten megabytes are set aside for the program itself, and a tenth of the rest for codes and rankings.
        let megabytes = u64::from(self.resources.megabytes.saturating_sub(10));
        let bytes = usize::try_from(megabytes * MEGABYTE / 10 * 9).unwrap_or(usize::MAX);
        let (space, bytes) = Space::new(self.rules, self.options, self.candidates, self.opener, bytes);
        let memory = Memory::new(bytes);
        let journal = self.resources.journal.as_deref().filter(|_| self.known.turn() == 1);
        let journal = journal.map(|path| Journal::open(path, &memory)).transpose()?;
        let solver = Solver {
            space: &space,
            width: self.options.width,
            memory,
            journal,
            progress: self.progress,
            known: self.known,
        };

        let set: Vec<u32> = (0..self.candidates.len() as u32).collect();
        let key = space.keys.iter().fold(0, |sum: u128, &key| sum.wrapping_add(key));
        let guesses_left =
            self.options.depth.map_or(u32::MAX, |depth| depth.saturating_sub(self.known.turn() as u32 - 1));
        let task =
            Task { set: &set, key, guesses_left, branching: space.win, moves: self.known.moves, may_move_pegs: true };
        let opener = if guesses_left == 0 { None } else { self.best_opener(&solver, task)? };
        let opener = opener.ok_or_else(|| self.impossible())?;
        self.progress.set_detail(String::new());
        let mut entries = Vec::new();
        self.write_tree(&solver, task, 0, opener, &mut entries)?;
        solver.check_journal()?;
        Ok(Tree::new(self.rules.clone(), entries).starting_after(self.known.moves))
    }

    fn best_opener(&self, solver: &Solver, task: Task) -> Result<Option<u32>> {
        let space = solver.space;
        let openers = match space.opener {
            Some(opener) => vec![opener],
            None if task.set.len() <= SMALL || solver.is_quick(space.guesses.len()) => {
                return Ok(solver.solve(task, IMPOSSIBLE).guess);
            }
            None => {
                let (symmetry, mut parts) = (solver.symmetry(&task), Parts::default());
                let mut ranking =
                    Ranking::new(space, task.set, &symmetry, task.branching, task.guesses_left, solver.width);
                std::iter::from_fn(|| ranking.next(IMPOSSIBLE, &mut parts)).collect()
            }
        };
        OpenerProgress::expect_openers(self.progress, openers.len());
        let (mut best, mut limit) = (None, IMPOSSIBLE);
        for (number, &opener) in (1..).zip(&openers) {
            let code = self.rules.format(space.guesses[opener as usize]);
            let label = format!("opener {code} ({number} of {})", openers.len());
            let total = self.try_opener(solver, &task, opener, limit, label);
            if total < limit {
                (best, limit) = (Some(opener), total);
            }
            solver.check_journal()?;
        }
        Ok(best)
    }

    /// The total after `opener` if it is under `limit`, and otherwise some number from `limit` up.
    fn try_opener(&self, solver: &Solver, task: &Task, opener: u32, limit: u64, label: String) -> u64 {
        let mut parts = Parts::default();
        self.divide_first(solver.space, task, opener, &mut parts);
        // Until some opener is done, the total on show has the greedy total for each part that is not.
        let greedy = Solver { width: Some(1), memory: Memory::new(MEGABYTE as usize), journal: None, ..*solver };
        let greedy_total = |part: &Part| {
            let moves = task.moves_to(solver.space, opener, part);
            greedy.solve(Task { moves: &moves, ..task.below(&parts, part) }, IMPOSSIBLE).total
        };
        let is_whole = self.games.len() == task.set.len();
        let estimates = is_whole && limit == IMPOSSIBLE;
        let shown = match estimates {
            true => Some(task.set.len() as u64 + parts.list.iter().map(greedy_total).sum::<u64>()),
            false => is_whole.then_some(limit),
        };
        let progress = OpenerProgress::begin(self.progress, label, &parts.list, shown);
        let total = solver.total_of(task, opener, &parts, &mut Vec::new(), limit, &|part, total| {
            if estimates {
                progress.replace_estimate(greedy_total(part), total);
            }
            progress.finish_part(part);
        });
        progress.finish();
        total
    }

    /// Divides the first position, and keeps the parts that are wanted.
    fn divide_first(&self, space: &Space, task: &Task, guess: u32, parts: &mut Parts) {
        parts.divide(space, task.set, guess);
        let mut end = usize::from(parts.wins);
        parts.list.retain(|part| {
            end += part.size as usize;
            end - (part.size as usize) < self.games.end && self.games.start < end
        });
    }

    /// Whatever memory has dropped is worked out again, to the same guess.
    fn write_tree(
        &self,
        solver: &Solver,
        task: Task,
        reply: ReplyId,
        guess: u32,
        entries: &mut Vec<Entry>,
    ) -> Result<()> {
        let (space, index, mut parts) = (solver.space, entries.len(), Parts::default());
        if index == 0 {
            self.divide_first(space, &task, guess, &mut parts)
        } else {
            parts.divide(space, task.set, guess)
        }
        entries.push(Entry::leaf(reply, self.rules.guess_space().rank(space.guesses[guess as usize]), parts.wins));
        for part in &parts.list {
            let moves = task.moves_to(space, guess, part);
            let below = Task { moves: &moves, may_move_pegs: index == 0, ..task.below(&parts, part) };
            let next = solver.solve(below, IMPOSSIBLE).guess.ok_or_else(|| self.impossible())?;
            self.write_tree(solver, below, part.reply, next, entries)?;
        }
        entries[index].size = (entries.len() - index) as u32;
        Ok(())
    }

    fn impossible(&self) -> Error {
        let guesses = counted(self.options.depth.unwrap_or(u32::MAX), "guess");
        match self.options.width {
            None => Error::impossible(format!(
                "no strategy with these options breaks every secret within {guesses}; raise `depth`"
            )),
            Some(width) => {
                Error::failed(format!("width {width} finds no strategy within {guesses}; raise `width` or `depth`"))
            }
        }
    }

    fn warn_if_hopeless(&self) {
        let (secrets, guesses) = (self.candidates.len() as f64, self.rules.guess_count() as f64);
        // Each level of the tree but the last one and a half tries every guess. 4x8 and Bulls and Cows just pass.
        let levels = secrets.ln() / (0.46 * f64::from(self.rules.reply_ids().win().max(4))).ln();
        let is_hopeless = secrets > 500.0 && ((levels - 1.5) * guesses.ln() > 28.5 || secrets * guesses > 4e7);
        if is_hopeless && self.options.is_exhaustive() {
            self.progress.notify(format!(
                "proving the optimum of {} with {} is unlikely to finish; `optimal:width=10` gives a close upper bound",
                self.rules,
                counted(self.candidates.len(), "secret")
            ));
        }
    }
}
