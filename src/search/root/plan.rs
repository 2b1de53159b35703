//! Splits the top of a search into subproblems. The split depends on the board and the options alone, so every shard and
//! every resumed run makes the same one.
//!
//! On 5x7 each of the seven openers is split into the positions that it leaves, and each large position into a few hundred
//! guesses. A word list has thousands of openers and no symmetry, so there only the most promising opener is split, and each
//! of the others is one subproblem.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::attempt::Attempt;
use crate::engine::{Choice, Known, Query, SumOverParts};
use crate::game::{Hints, Move};
use crate::search::bounds::SMALL;
use crate::search::solver::MoveOrder;
use crate::search::space::{Node, Part, Parts};
use crate::search::table::IMPOSSIBLE;
use crate::support::{Result, map_in_parallel, sort_by_key};
use crate::tree::{Growth, Turn};

/// With no more openers than this, all of them are split.
const FEW_OPENERS: usize = 32;
/// A position is split from this many candidates on, if it also has a fiftieth of them all.
const SPLIT_FROM: usize = 100;
/// The power of its size by which a position shares in the slack. It is above 1, since a bound costs more for each candidate
/// in a larger position.
const SLACK_BY_SIZE: f64 = 1.3;

pub(super) struct Plan {
    /// Every opener, in the move order.
    pub openers: Vec<u32>,
    /// The first few of those, in the order of their estimates.
    pub split: Vec<SplitOpener>,
}

pub(super) struct SplitOpener {
    /// Its place among the openers.
    pub place: usize,
    /// The smallest comes first.
    pub positions: Vec<Position>,
    /// The total of a greedy tree after it.
    pub estimate: u64,
    /// Whether that tree stays within the depth, so that its total is an upper bound.
    pub is_in_time: bool,
}

/// A position that an opener leaves.
pub(super) struct Position {
    pub set: Vec<u32>,
    hints: Hints,
    pub moves: Vec<Move>,
    branching: u32,
    /// Its guesses in the move order, if it is split into them.
    pub guesses: Vec<u32>,
    /// The total of a greedy tree from here.
    pub estimate: u64,
    is_in_time: bool,
}

impl Attempt<'_> {
    /// The plan for finding the `count` best openers.
    pub(super) fn plan(&self, root: &Node, count: usize) -> Result<Plan> {
        let space = self.solver.space;
        let openers = match space.opener {
            Some(opener) => vec![opener],
            None if root.set.len() == 1 => vec![space.as_guess[0]],
            None => self.guesses_in_order(root).0,
        };
        let to_split = match openers.len() {
            // Splitting serves threads, and a search under a cap on its work has only one.
            _ if self.search.work.is_some() => 0,
            all @ ..=FEW_OPENERS => all,
            all => all.min(count),
        };
        let split = map_in_parallel(to_split, |place| self.split_opener(root, place, openers[place]));
        let mut split: Vec<SplitOpener> = split.into_iter().collect::<Result<_>>()?;
        sort_by_key(&mut split, |opener| (!opener.is_in_time, opener.estimate));
        self.check()?;
        Ok(Plan { openers, split })
    }

    fn split_opener(&self, root: &Node, place: usize, opener: u32) -> Result<SplitOpener> {
        let (space, mut parts) = (self.solver.space, Parts::default());
        parts.divide(space, root.set, root.hints, opener);
        sort_by_key(&mut parts.list, |part| part.size);
        let position = |part: &Part| {
            let moves = root.moves_to(space, &parts, part);
            let node = Node { moves: &moves, ..root.below(&parts, part) };
            let (guesses, branching) = match self.is_worth_splitting(&node, root) {
                true => self.guesses_in_order(&node),
                false => (Vec::new(), node.branching),
            };
            let (estimate, is_in_time) = self.play_greedily(&node)?;
            Ok(Position { set: node.set.to_vec(), hints: *node.hints, moves, branching, guesses, estimate, is_in_time })
        };
        let positions = map_in_parallel(parts.list.len(), |index| position(&parts.list[index]));
        let positions: Vec<Position> = positions.into_iter().collect::<Result<_>>()?;
        let estimate = self.solver.measure.weight(root.set) + positions.iter().map(|own| own.estimate).sum::<u64>();
        Ok(SplitOpener { place, estimate, is_in_time: positions.iter().all(|own| own.is_in_time), positions })
    }

    /// Whether a position takes long, and has few enough guesses for a row each.
    fn is_worth_splitting(&self, node: &Node, root: &Node) -> bool {
        let (space, size) = (self.solver.space, node.set.len());
        let is_slow = !self.is_quick(root) && size >= SPLIT_FROM.max(root.set.len() / 50);
        let has_few_guesses = || {
            self.solver.width.is_some() || self.distinct_guesses(node).len() as u128 <= space.rules.guess_count() / 4
        };
        size > 2 && node.guesses_left > 0 && (!space.board.tuning.has_thresholds() || is_slow && has_few_guesses())
    }

    /// Whether the whole search takes a moment. With fewer kinds of reply than four pegs have, even a small board is slow.
    pub(super) fn is_quick(&self, root: &Node) -> bool {
        let space = self.solver.space;
        !space.is_weighted() && (root.set.len() <= SMALL || space.guesses.len() <= 1500 && space.win >= 14)
    }

    /// The guesses of a position, the most promising first, and its branching.
    fn guesses_in_order(&self, node: &Node) -> (Vec<u32>, u32) {
        let (solver, space, mut parts) = (self.solver, self.solver.space, Parts::default());
        let symmetry = solver.symmetry(node);
        let rated = solver.guesses(node, &symmetry, IMPOSSIBLE);
        let branching = rated.branching;
        let mut order = MoveOrder::new(space, *node, &symmetry, solver.width, rated);
        let mut guesses = Vec::from_iter(std::iter::from_fn(|| order.next(IMPOSSIBLE, &mut parts)));

        // The solver plays a candidate that settles a small set before it looks at any other guess, and so must win a tie here.
        let by_size = solver.measure.bound_by_size(node);
        if let Some(settling) = by_size.guess.or_else(|| solver.measure.bound_by_candidates(node, by_size).guess) {
            guesses.retain(|&guess| guess != settling);
            guesses.insert(0, settling);
        }

        // The move order leaves out guesses that a bound or an earlier guess settles. A proof needs rows for those too.
        if solver.width.is_none() && self.search.known.turn() == 1 {
            let ordered = FxHashSet::from_iter(guesses.iter().copied());
            let tells_something = |&guess: &u32| {
                parts.divide(space, node.set, node.hints, guess);
                parts.wins || parts.list.len() > 1
            };
            guesses.extend(
                self.distinct_guesses(node).into_iter().filter(|own| !ordered.contains(own)).filter(tells_something),
            );
        }
        (guesses, branching)
    }

    fn distinct_guesses(&self, node: &Node) -> Vec<u32> {
        let (space, symmetry) = (self.solver.space, self.solver.symmetry(node));
        space
            .playable(node.set, node.hints)
            .iter()
            .filter(|&guess| symmetry.keeps(space.guesses[guess as usize]))
            .collect()
    }

    /// The total of a tree that a heuristic builds, and whether that stays within the depth. It is mostly within a
    /// hundredth or two of the optimum, and takes a moment.
    fn play_greedily(&self, node: &Node) -> Result<(u64, bool)> {
        /// The sum of each size to the power 1.5, which does a little better than entropy on the boards that can be solved.
        static HEURISTIC: LazyLock<SumOverParts> =
            LazyLock::new(|| SumOverParts::new(|size| (u128::from(size).pow(3) << 28).isqrt() as u64));
        let (space, candidates) = (self.solver.space, &self.solver.space.codes(node.set));
        let guess = |Turn { history, candidates, .. }: Turn| {
            let (known, choice) = (Known { moves: history, ..space.known }, Choice::new().with_pool(space.pool));
            Query::new(space.board, known, candidates, &*HEURISTIC, choice, space.progress).best_guess()
        };
        let whole = Growth::against(space.rules, candidates, space.progress);
        let tree = Growth { history: node.moves, plays_the_last_candidate: true, ..whole }.grow(&guess)?;
        let total = tree.root().total_by(space.rules.weights_among(self.search.candidates));
        Ok((total, tree.distribution().len() <= node.guesses_left as usize))
    }

    /// The part of `total` that one of these positions must prove. Each has its estimate, less its share of the slack.
    pub(super) fn share_of(&self, total: u64, position: &Position, among: &[Position]) -> u64 {
        let claim = |position: &Position| libm::pow(self.solver.measure.weight(&position.set) as f64, SLACK_BY_SIZE);
        let Some(slack) = among.iter().map(|own| own.estimate).sum::<u64>().checked_sub(total) else { return total };
        let share = claim(position) / among.iter().map(claim).sum::<f64>();
        if among.len() == 1 { total } else { position.estimate.saturating_sub((share * slack as f64) as u64) }
    }

    pub(super) fn node_of<'b>(&self, position: &'b Position) -> Node<'b> {
        Node { branching: position.branching, ..self.node(&position.set, &position.hints, &position.moves) }
    }
}
