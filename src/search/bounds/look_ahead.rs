//! Looks one move ahead by the engine, which rules out most guesses without scoring them.
//!
//! A guess totals at least the set's size plus the least total of each part's size. That is a convex cost, like a
//! heuristic's. So the engine can find its lowest value, which bounds the set, and the guesses that keep it under a
//! cutoff, which are all that are worth a try.

use std::sync::OnceLock;

use super::by_size::least_total;
use super::one_move::{OneMoveBound, SMALL};
use crate::engine::simd::BYTE_RUN;
use crate::engine::{Choice, MostParts, Query, SumOverParts, WIN_COUNTS_TWICE};
use crate::game::Move;
use crate::search::space::{Node, Space};
use crate::search::table::Branching;

pub(crate) struct LookAhead<'a> {
    space: &'a Space<'a>,
    pub most_parts: Option<MostParts<'a>>,
    /// The least total of a part as a heuristic, by the most parts and then by how far the highest score is above that.
    costs: Vec<[OnceLock<SumOverParts>; 3]>,
}

impl<'a> LookAhead<'a> {
    pub fn new(space: &'a Space) -> Option<Self> {
        space.uses_the_engine.then(|| Self {
            space,
            most_parts: MostParts::new(space.board, space.secrets),
            costs: vec![Default::default(); space.rules.reply_ids().count()],
        })
    }

    /// The lowest bound of any guess. `moves` lists those that lead to the node.
    pub fn bound(&self, node: &Node, moves: &dyn Fn() -> Vec<Move>) -> OneMoveBound {
        if let Some(most_parts) = self.most_parts.as_ref().filter(|_| node.set.len() <= SMALL) {
            let score = most_parts.of(node.set, WIN_COUNTS_TWICE);
            // No guess makes more parts than its score.
            let branching = self.space.branching(score.into(), score.into());
            return OneMoveBound { total: 3 * node.set.len() as u64 - u64::from(score), branching };
        }
        let most_parts = self.most_parts.as_ref().filter(|_| node.set.len() <= BYTE_RUN);
        let branching = most_parts.map_or(node.branching, |most_parts| {
            let [parts, score] = [0, WIN_COUNTS_TWICE].map(|for_a_win| most_parts.of(node.set, for_a_win).into());
            node.branching.min(self.space.branching(parts, score))
        });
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

    /// The guesses of a small set that have this score, ascending.
    pub fn guesses_scoring(&self, set: &[u32], score: u8) -> Vec<u32> {
        let guesses = self.most_parts.iter().flat_map(|own| own.guesses_making(set, WIN_COUNTS_TWICE, score));
        let codes = self.space.rules.guess_space();
        let mut guesses = Vec::from_iter(guesses.map(|guess| codes.rank(guess)));
        guesses.sort_unstable();
        guesses
    }

    /// The engine fails only when the run is cancelled, and then nothing that the search finds is kept.
    fn ask<T>(&self, node: &Node, question: impl FnOnce(&Query) -> T) -> T {
        let (space, parts) = (self.space, node.branching.parts.max(2));
        // The engine takes a part of one to be free, and so needs a score that lets a pair total 3.
        let branching = Branching { parts, score: node.branching.score.clamp(parts.max(3), parts + 2) };
        let cost = || SumOverParts::new(move |size| least_total(size as usize, branching, u32::MAX));
        let heuristic = self.costs[parts as usize][(branching.score - parts) as usize].get_or_init(cost);
        let candidates = space.codes(node.set);
        question(&Query::new(space.board, node.known(space), &candidates, heuristic, Choice::new(), space.progress))
    }
}

/// The total of a candidate that tells all the others apart, which costs nothing in the engine's terms. A guess that
/// cannot win totals one more, which `Query::least_cost` adds.
fn total_at_no_cost(node: &Node) -> u64 {
    2 * node.set.len() as u64 - 1
}
