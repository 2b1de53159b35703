use super::convex::ConvexCost;
use super::{Board, Choice, Columns, Heuristic, Known, Partition};
use crate::game::{Code, Feedback, ReplyId, Rules};

/// One position, and what to look for in it.
pub(crate) struct Query<'a> {
    pub board: &'a Board,
    pub known: Known<'a>,
    /// Ascending, and never empty.
    pub candidates: &'a [Code],
    pub heuristic: &'a dyn Heuristic,
    pub choice: Choice,
    /// Breaks random ties.
    pub seed: u64,
}

/// A query, with its candidates laid out for the scans.
pub(super) struct Context<'a> {
    pub query: &'a Query<'a>,
    pub rules: &'a Rules,
    pub convex: Option<&'a ConvexCost>,
    pub columns: &'a Columns,
    /// Each peg of each candidate as a word of four equal bytes. Only family scans have it.
    pub peg_words: &'a [u32],
    /// Whether every candidate has been offered to the leader already.
    pub candidates_seen: bool,
}

impl Query<'_> {
    /// The heuristic's own cost for these parts, which ascend by reply.
    #[inline]
    pub(super) fn cost_of(&self, parts: &[(ReplyId, u32)]) -> u64 {
        self.heuristic.cost(&Partition { ids: self.board.rules().reply_ids(), turn: self.known.turn(), parts })
    }
}

impl Context<'_> {
    /// How many exact counts go with this many matches. Under `black-only`, all go with none.
    #[inline(always)]
    pub fn exact_values(&self, matches: usize) -> usize {
        1 + if self.rules.feedback() == Feedback::BlackOnly { self.rules.pegs() } else { matches }
    }

    /// The matches of a winning reply.
    #[inline(always)]
    pub fn most_matches(&self) -> usize {
        if self.rules.feedback() == Feedback::BlackOnly { 0 } else { self.rules.pegs() }
    }
}
