//! The first position of a search: the choice of its opener, and the tree.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::journal::Journal;
use super::move_order::MoveOrder;
use super::node::Node;
use super::opener_progress::OpenerProgress;
use super::parts::{Part, Parts};
use super::solution::Solution;
use super::solver::Solver;
use super::space::Space;
use super::survey::SMALL;
use super::transpositions::{IMPOSSIBLE, TranspositionTable, Value, key_from};
use super::weighted::Weighted;
use super::{Budget, SearchOptions, Work};
use crate::engine::{Board, Known, Pool};
use crate::game::{Code, Hints, Move};
use crate::support::memory::MEGABYTE;
use crate::support::text::counted;
use crate::support::{Error, ErrorKind, Progress, Result, locked, mix};
use crate::tree::{Growth, Scope, Shard, Tree};

#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub board: &'a Board,
    pub known: Known<'a>,
    pub candidates: &'a [Code],
    pub options: &'a SearchOptions,
    pub opener: Option<Code>,
    /// The games that are wanted. Only with an opener can it be less than all.
    pub shard: Shard,
    pub budget: &'a Budget,
    /// Whether no other search runs beside it, so that the memory and the progress are its own.
    pub is_alone: bool,
    /// The file that holds finished subtrees.
    pub journal: Option<&'a Path>,
    pub progress: &'a Progress,
    /// The cap on its work, if it has one.
    pub work: Option<&'a Work>,
}

impl<'a> Search<'a> {
    /// For all the games from a position, with any opener, beside other searches and with no journal.
    pub fn new(
        board: &'a Board,
        (known, candidates): (Known<'a>, &'a [Code]),
        options: &'a SearchOptions,
        budget: &'a Budget,
        progress: &'a Progress,
    ) -> Self {
        let (opener, shard, journal) = (None, Shard::WHOLE, None);
        Self {
            board,
            known,
            candidates,
            options,
            opener,
            shard,
            budget,
            is_alone: false,
            journal,
            progress,
            work: None,
        }
    }

    pub fn run(&self) -> Result<Tree> {
        self.at_its_depth(|search, solver, root| {
            let Some(&opener) = search.best_openers(solver, root, 1)?.first() else { return Ok(None) };
            search.progress.set_detail(String::new());
            let whole = Growth::against(solver.space.rules, search.candidates, search.progress);
            let scope = Scope { shard: search.shard, ..Scope::ALL };
            let (solution, mut opener) = (Solution { search, solver }, Some(opener));
            let growth = Growth { history: root.moves, scope, ..whole };
            let tree = growth.grow_in_order(&mut |turn| solution.guess(opener.take(), turn))?;
            Ok(Some(tree.starting_after(root.moves)))
        })
    }

    pub fn best_guess(&self) -> Result<Code> {
        self.at_its_depth(|search, solver, root| {
            Ok(search.best_openers(solver, root, 1)?.first().map(|&guess| solver.space.guesses[guess as usize]))
        })
    }

    /// Up to `count` guesses, the lowest total first. Those that leave the same sets as an earlier one are left out.
    pub fn best_guesses(&self, count: usize) -> Result<Vec<Code>> {
        self.at_its_depth(|search, solver, root| {
            let Some(&first) = search.best_openers(solver, root, 1)?.first() else { return Ok(None) };
            let others = search.best_openers(solver, root, count)?.into_iter().filter(|&guess| guess != first);
            let ranked = std::iter::once(first).chain(others).take(count);
            Ok(Some(ranked.map(|guess| solver.space.guesses[guess as usize]).collect()))
        })
    }

    /// Runs `solve`, which finds nothing if the depth is too small, at each depth that the options allow.
    pub(super) fn at_its_depth<T>(&self, solve: impl Fn(&Search, &Solver, Node) -> Result<Option<T>>) -> Result<T> {
        self.warn_if_hopeless();
        let claim = self.budget.claim(self.is_alone);
        let (secrets, weights) = (self.secrets_that_count(), self.board.rules().weights_among(self.candidates));
        let bytes = if self.work.is_some() { Work::BYTES } else { claim.bytes };
        let (space, bytes) = Space::new(self, &secrets, weights, usize::try_from(bytes).unwrap_or(usize::MAX));
        self.progress.check()?;
        let new_solver = || Solver {
            space: &space,
            width: self.options.width,
            table: TranspositionTable::new(if weights.is_some() { bytes / 2 } else { bytes }),
            journal: None,
            known: self.known,
            weighted: None,
        };
        let (plain, solver) = (weights.map(|_| new_solver()), new_solver());
        let journal = self.journal.filter(|_| self.known.turn() == 1);
        let journal = journal.map(|path| Journal::open(path, &solver.table)).transpose()?;
        let weighted = plain.as_ref().map(|plain| Weighted { units: &space.units, plain });
        let solver = Solver { journal: journal.as_ref(), weighted, ..solver };

        let set: Vec<u32> = (0..secrets.len() as u32).collect();
        let (mut options, hints) = (self.options.clone(), self.known.hints(space.rules));
        if options.finds_its_depth {
            options.depth = Some(self.known.turn() as u32);
        }
        options.depth = options.limit.or(options.depth);
        loop {
            let search = Search { options: &options, ..*self };
            let root = search.node(&space, (&set, &hints), self.known.moves);
            let found = if root.guesses_left == 0 { None } else { solve(&search, &solver, root)? };
            solver.check()?;
            match found {
                Some(found) => return Ok(found),
                None if options.finds_its_depth => options.depth = options.depth.map(|depth| depth + 1),
                None if options.limit.is_none() || options.under.is_some() => return Err(search.impossible()),
                None if self.shard != Shard::WHOLE => {
                    let cause = "no tree with this opener stays within the limit, which the other shards cannot know";
                    return Err(Error::failed(format!("{cause}; drop the `limit`, or run the search whole")));
                }
                None => (options.depth, options.limit) = (self.options.depth, None),
            }
        }
    }

    /// Those that weigh 0 cannot change the mean, unless they must be solved within a depth or are needed as guesses.
    pub(super) fn secrets_that_count(&self) -> Cow<'_, [Code]> {
        let SearchOptions { pool, depth, finds_its_depth, limit, .. } = *self.options;
        match self.board.rules().weights_among(self.candidates) {
            Some(weights) if pool == Pool::All && depth.or(limit).is_none() && !finds_its_depth => {
                self.candidates.iter().copied().filter(|&secret| weights.units(secret) > 0).collect()
            }
            _ => self.candidates.into(),
        }
    }

    pub(super) fn node<'b>(&self, space: &Space, (set, hints): (&'b [u32], &'b Hints), moves: &'b [Move]) -> Node<'b> {
        let played = (self.known.partial_clues.len() + moves.len()) as u32;
        let guesses_left = self.options.depth.map_or(u32::MAX, |depth| depth.saturating_sub(played));
        let may_move_pegs = moves.len() <= self.known.moves.len() + 1;
        Node { set, hints, key: space.key_of(set, hints), guesses_left, branching: space.win, moves, may_move_pegs }
    }

    /// The `count` openers of lowest total that meet the depth.
    fn best_openers(&self, solver: &Solver, node: Node, count: usize) -> Result<Vec<u32>> {
        let is_small = node.set.len() <= SMALL || solver.is_quick(solver.space.guesses.len());
        let (space, wanted) = (solver.space, self.options.under.map_or(IMPOSSIBLE, |total| total.min(IMPOSSIBLE)));
        let openers = match space.opener {
            Some(opener) => vec![opener],
            None if node.set.len() == 1 => vec![space.as_guess[0]],
            None if count == 1 && (!self.is_alone || is_small && solver.weighted.is_none()) => {
                let best = solver.solve(node, wanted);
                return Ok(Vec::from_iter(best.guess.filter(|_| best.total < wanted)));
            }
            None => {
                let (symmetry, mut parts) = (solver.symmetry(&node), Parts::default());
                let mut order = MoveOrder::new(solver, &node, &symmetry, IMPOSSIBLE);
                std::iter::from_fn(|| Some(order.next(IMPOSSIBLE, &mut parts)?.guess)).collect()
            }
        };
        OpenerProgress::expect_openers(self.progress, openers.len());
        // Totals, each with the place of its opener. They start in order, so a tie goes to the earlier one.
        let (best, begun) = (Mutex::new(Vec::<(u64, usize)>::new()), AtomicUsize::new(0));
        let try_next = || {
            let (place, limit) = {
                let best = locked(&best);
                (begun.fetch_add(1, Relaxed), best.get(count.wrapping_sub(1)).map_or(wanted, |&(total, _)| total))
            };
            let &opener = openers.get(place).filter(|_| solver.check().is_ok())?;
            let code = space.rules.format(space.guesses[opener as usize]);
            let total = self.try_opener(
                solver,
                &node,
                opener,
                limit,
                format!("opener {code} ({} of {})", place + 1, openers.len()),
            );
            let mut best = locked(&best);
            best.extend((total < limit).then_some((total, place)));
            best.sort_unstable();
            best.truncate(count);
            Some(())
        };
        try_next();
        // Under a width, a position has too few guesses to keep every thread busy.
        let side_by_side = if solver.width.is_some() { space.threads } else { 1 };
        (0..side_by_side).into_par_iter().for_each(|_| while try_next().is_some() {});
        solver.check()?;
        Ok(locked(&best).iter().map(|&(_, place)| openers[place]).collect())
    }

    /// The total after `opener` if it is under `limit`, and otherwise some number from `limit` up.
    fn try_opener(&self, solver: &Solver, node: &Node, opener: u32, limit: u64, label: String) -> u64 {
        // Its verdict is kept as that of a set of its own, since the bounds that it rests on may be too many to save.
        let key = node.table_key().wrapping_add(key_from(|half| mix(7 + half, opener.into())));
        if let Some(lost) = solver.table.get(key).filter(|earlier| earlier.total >= limit) {
            OpenerProgress::begin(self.progress, label, &[], None).finish();
            return lost.total;
        }
        let mut parts = Parts::default();
        self.divide_first(solver.space, node, opener, &mut parts);
        // Until some opener is done, the total on show has the greedy total for each part that is not.
        let greedy =
            Solver { width: Some(1), table: TranspositionTable::new(MEGABYTE as usize), journal: None, ..*solver };
        let greedy_total = |part: &Part| greedy.solve_part(node, &parts, part, IMPOSSIBLE).total;
        // A weighted total would tell a person nothing.
        let is_whole = solver.weighted.is_none() && self.shard.range(node.set.len()).len() == node.set.len();
        let estimates = is_whole && limit == IMPOSSIBLE && self.work.is_none();
        let shown = match estimates {
            true => Some(node.set.len() as u64 + parts.list.par_iter().map(greedy_total).sum::<u64>()),
            false => (is_whole && Some(limit) != self.options.under).then_some(limit),
        };
        let progress = OpenerProgress::begin(self.progress, label, &parts.list, shown);
        let total = solver.total_of(node, &parts, &mut Vec::new(), limit, &|part, total| {
            if estimates {
                progress.replace_estimate(greedy_total(part), total);
            }
            progress.finish_part(part);
        });
        progress.finish();
        if let Some(journal) = solver.journal.filter(|_| solver.space.opener.is_none() && solver.check().is_ok()) {
            journal.add(
                key,
                node.set.len(),
                Value { total, guess: None, branching: node.branching, is_surveyed: true },
            );
        }
        total
    }

    /// Divides the first position, and keeps the parts that are wanted.
    fn divide_first(&self, space: &Space, node: &Node, guess: u32, parts: &mut Parts) {
        parts.divide(space, (node.set, node.hints), guess);
        let (mut end, games) = (usize::from(parts.wins), self.shard.range(node.set.len()));
        parts.list.retain(|part| {
            end += part.size as usize;
            end - (part.size as usize) < games.end && games.start < end
        });
    }

    pub(super) fn impossible(&self) -> Error {
        let guesses = counted(self.options.depth.unwrap_or(u32::MAX), "guess");
        let (goal, setting) = match (self.options.under, self.known.turn() - 1) {
            (Some(total), _) if self.options.depth.is_some() => {
                (format!("totals less than {total} within {guesses}"), "`under` or `depth`")
            }
            (Some(total), _) => (format!("totals less than {total}"), "`under`"),
            (None, 0) => (format!("breaks every secret within {guesses}"), "`depth`"),
            (None, played) => (
                format!("breaks every secret that is left within {guesses} in all, counting the {played} played"),
                "`depth`",
            ),
        };
        let setting = if self.options.limit.is_some() { setting.replace("depth", "limit") } else { setting.to_owned() };
        match self.options.width {
            None => {
                Error::new(ErrorKind::Impossible, format!("no strategy with these options {goal}; raise {setting}"))
            }
            Some(width) => {
                Error::failed(format!("width {width} finds no strategy that {goal}; raise `width` or {setting}"))
            }
        }
    }
}
