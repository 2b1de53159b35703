//! Looks one move ahead by the engine, which rules out most guesses without scoring them.
//!
//! A guess totals at least the set's size plus the least total of each part's size. That is a convex cost, like a
//! heuristic's. So the engine can find its lowest value, which bounds the set, and the guesses that keep it under a
//! cutoff, which are all that are worth a try.

use std::sync::OnceLock;

use super::by_size::least_total;
use super::one_move::{OneMoveBound, SMALL};
use crate::engine::simd::BYTE_RUN;
use crate::engine::{Choice, MostParts, Query, SumOverParts};
use crate::game::Move;
use crate::search::space::{Node, Space};

pub(crate) struct LookAhead<'a> {
    space: &'a Space<'a>,
    pub most_parts: Option<MostParts<'a>>,
    /// For each branching, the least total of a part, as a heuristic.
    costs: Vec<OnceLock<SumOverParts>>,
}

impl<'a> LookAhead<'a> {
    pub fn new(space: &'a Space) -> Option<Self> {
        space.uses_the_engine.then(|| Self {
            space,
            most_parts: MostParts::new(space.board, space.secrets),
            costs: vec![OnceLock::new(); space.rules.reply_ids().count()],
        })
    }

    /// The lowest bound of any guess. `moves` lists those that lead to the node.
    pub fn bound(&self, node: &Node, moves: &dyn Fn() -> Vec<Move>) -> OneMoveBound {
        if let Some(most_parts) = self.most_parts.as_ref().filter(|_| node.set.len() <= SMALL) {
            const WIN_COUNTS_TWICE: u8 = 2;
            let score = most_parts.of(node.set, WIN_COUNTS_TWICE);
            return OneMoveBound { total: 3 * node.set.len() as u64 - u64::from(score), branching: score.into() };
        }
        let most_parts = self.most_parts.as_ref().filter(|_| node.set.len() <= BYTE_RUN);
        let branching =
            most_parts.map_or(node.branching, |most_parts| node.branching.min(most_parts.of(node.set, 0).into()));
        let cost = self.ask(&Node { branching, moves: &moves(), ..*node }, |query| query.least_cost());
        OneMoveBound { total: total_at_no_cost(node) + cost.unwrap_or(0), branching }
    }

    /// The guesses whose totals may be under `cutoff`, each after its bound. The lowest bound comes last.
    pub fn guesses_under(&self, node: &Node, cutoff: u64) -> Vec<(u64, u32)> {
        let (base, codes) = (total_at_no_cost(node), self.space.rules.guess_space());
        let guesses = self.ask(node, |query| query.guesses_under(cutoff.saturating_sub(base))).unwrap_or_default();
        // One number sorts without a branch.
        let mut keys =
            Vec::from_iter(guesses.into_iter().map(|(guess, cost)| cost << 32 | u64::from(codes.rank(guess))));
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().rev().map(|key| (base + (key >> 32), key as u32)).collect()
    }

    /// The engine fails only when the run is cancelled, and then nothing that the search finds is kept.
    fn ask<T>(&self, node: &Node, question: impl FnOnce(&Query) -> T) -> T {
        let (space, branching) = (self.space, node.branching.max(2));
        let cost = || SumOverParts::new(move |size| least_total(size as usize, branching, u32::MAX));
        let (candidates, heuristic) = (space.codes(node.set), self.costs[branching as usize].get_or_init(cost));
        question(&Query::new(space.board, node.known(space), &candidates, heuristic, Choice::new(), space.progress))
    }
}

/// The total of a candidate that tells all the others apart, which costs nothing in the engine's terms. A guess that
/// cannot win totals one more, which `Query::least_cost` adds.
fn total_at_no_cost(node: &Node) -> u64 {
    2 * node.set.len() as u64 - 1
}
