//! Looks one move ahead by the engine, which rules out most guesses without scoring them.
//!
//! A guess totals at least the set's size plus the least total of each part's size. That is a convex cost, like a
//! heuristic's. So the engine can find its lowest value, which bounds the set, and the guesses that keep it under a
//! limit, which are all that are worth a try.

use std::sync::OnceLock;

use super::node::Node;
use super::playable::Playable;
use super::space::{Space, least_total};
use super::survey::SMALL;
use crate::engine::lanes::BYTE_RUN;
use crate::engine::{Board, Choice, Known, MostParts, Query, SumOverParts};
use crate::game::{Code, Move};

pub(super) struct LookAhead<'a> {
    board: &'a Board,
    pub most_parts: Option<MostParts<'a>>,
    /// For each branching, the least total of a part.
    costs: Vec<OnceLock<SumOverParts>>,
}

impl<'a> LookAhead<'a> {
    /// `None` where the engine has no families to rule out, or the board is so small that a plain survey is quicker.
    pub fn new(board: &'a Board, secrets: &[Code]) -> Option<Self> {
        let rules = board.rules();
        let pays = rules.feedback().has_two_counts() && rules.words().is_none() && board.looks_ahead_for(secrets.len());
        pays.then(|| Self {
            board,
            most_parts: MostParts::new(board, secrets),
            costs: vec![OnceLock::new(); rules.reply_ids().count()],
        })
    }

    /// A lower bound on a set's total, and its branching.
    pub fn bound(&self, space: &Space, node: &Node, earlier: Known, moves: impl Fn() -> Vec<Move>) -> (u64, u32) {
        let size = node.set.len() as u64;
        if let Some(most_parts) = self.most_parts.as_ref().filter(|_| node.set.len() <= SMALL) {
            let score = most_parts.of(node.set, 2);
            return (3 * size - u64::from(score), score.into());
        }
        let branching = self.branching(node);
        let cost = self
            .ask(space, &Node { branching, ..*node }, Known { moves: &moves(), ..earlier }, |query| query.least_cost());
        (total_at_no_cost(node) + cost.unwrap_or(0), branching)
    }

    /// The guesses whose totals may be under `limit`.
    pub fn guesses_under(&self, space: &Space, node: &Node, known: Known, limit: u64) -> Playable {
        let guesses =
            self.ask(space, node, known, |query| query.guesses_under(limit.saturating_sub(total_at_no_cost(node))));
        Playable::Listed(
            guesses.unwrap_or_default().into_iter().map(|guess| space.rules.guess_space().rank(guess)).collect(),
        )
    }

    fn branching(&self, node: &Node) -> u32 {
        let most_parts = self.most_parts.as_ref().filter(|_| node.set.len() <= BYTE_RUN);
        most_parts.map_or(node.branching, |most_parts| node.branching.min(most_parts.of(node.set, 0).into()))
    }

    /// The engine fails only when the run is cancelled, and then nothing that the search finds is kept.
    fn ask<T>(&self, space: &Space, node: &Node, known: Known, question: impl FnOnce(&Query) -> T) -> T {
        let branching = node.branching.max(2);
        let cost = || SumOverParts::new(move |size| least_total(size as usize, branching, u32::MAX));
        let (candidates, heuristic) = (space.codes(node.set), self.costs[branching as usize].get_or_init(cost));
        question(&Query::new(self.board, known, &candidates, heuristic, Choice::new(), space.progress))
    }
}

/// That of a candidate that tells all the others apart, which costs nothing in the engine's terms.
fn total_at_no_cost(node: &Node) -> u64 {
    2 * node.set.len() as u64 - 1
}
