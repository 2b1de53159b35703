//! Greedy play, whose trees are mostly within a hundredth or two of the optimum. It guides the search, and proves nothing.

use std::sync::LazyLock;

use super::codes::Space;
use super::node::Node;
use crate::engine::{Choice, Known, Query, SumOverParts};
use crate::game::Code;
use crate::support::Result;
use crate::tree::{Growth, Turn};

/// The sum of each size to the power 1.5.
static HEURISTIC: LazyLock<SumOverParts> =
    LazyLock::new(|| SumOverParts::new(|size| (u128::from(size).pow(3) << 28).isqrt() as u64));

impl Space<'_> {
    pub fn greedy_guess(&self, known: Known, candidates: &[Code]) -> Result<Code> {
        let choice = Choice::new().with_pool(self.pool);
        Query::new(self.board, known, candidates, &*HEURISTIC, choice, self.progress).best_guess()
    }

    /// The total of the greedy tree, and whether that stays within the depth.
    pub fn play_greedily(&self, node: &Node) -> Result<(u64, bool)> {
        let candidates = &self.codes(node.set);
        let guess = |turn: Turn| self.greedy_guess(Known { moves: turn.history, ..self.known }, turn.candidates);
        let whole = Growth::against(self.rules, candidates, self.progress);
        let tree = Growth { history: node.moves, plays_the_last_candidate: true, ..whole }.grow(&guess)?;
        Ok((tree.root().total_by(self.weights), tree.distribution().len() <= node.guesses_left as usize))
    }
}
