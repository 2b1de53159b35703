use fearless_simd::Level;

use super::choice::{Margins, Wanted};
use super::convex_bound::ConvexBound;
use super::terms::{Fold, Terms};
use super::{Board, Choice, Columns, Form, Heuristic, Known, Partition, Pool, Ties};
use crate::game::{Code, Feedback, ReplyId, Rules};
use crate::support::{Meter, Progress, Result};

/// One position, and what to look for in it.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub board: &'a Board,
    pub known: Known<'a>,
    /// Ascending, and never empty.
    pub candidates: &'a [Code],
    pub heuristic: &'a dyn Heuristic,
    /// A number that no other heuristic has, if costs may be remembered from one position to the next.
    pub heuristic_id: Option<u64>,
    pub choice: Choice,
    pub margins: Margins,
    /// Breaks random ties.
    pub seed: u64,
    pub progress: &'a Progress,
    /// Where a long scan says how far it has come.
    pub meter: Option<&'a Meter<'a>>,
}

/// A query, with its candidates laid out for the scans.
pub(super) struct Scan<'a> {
    pub query: &'a Query<'a>,
    pub rules: &'a Rules,
    /// Without them, the heuristic has no bounds.
    pub terms: Option<&'a Terms>,
    pub columns: &'a Columns,
    /// Each peg of each candidate as a word of four equal bytes. Only family scans have it.
    pub peg_words: &'a [u32],
    /// Only scans by families have it, under a sum.
    pub convex_bound: Option<&'a ConvexBound>,
    /// Pairs of pegs that are interchangeable, so that no guess whose colors descend over them need be scored.
    pub twins: &'a [[usize; 2]],
    /// Whether every candidate has been offered to the leader already.
    pub candidates_seen: bool,
}

impl<'a> Query<'a> {
    /// One whose costs are not remembered, and that shows no progress of its own.
    pub fn new(
        board: &'a Board,
        known: Known<'a>,
        candidates: &'a [Code],
        heuristic: &'a dyn Heuristic,
        choice: Choice,
        progress: &'a Progress,
    ) -> Self {
        let (heuristic_id, margins, meter) = (None, Margins::default(), None);
        Self { board, known, candidates, heuristic, heuristic_id, choice, margins, seed: 0, progress, meter }
    }

    #[inline]
    pub(super) fn terms(&self) -> Option<&'a Terms> {
        match self.heuristic.form() {
            Form::Terms(terms) if terms.are_bounded_for(self.candidates.len()) => Some(terms),
            Form::Terms(_) | Form::Opaque | Form::Formula(_) => None,
        }
    }

    /// Every guess that may be chosen, ascending.
    pub(super) fn pool(&self) -> Result<Vec<Code>> {
        let (rules, hints) = (self.board.rules(), self.known.hints(self.board.rules()));
        let mut guesses =
            if self.choice.pool == Pool::Consistent { self.candidates.to_vec() } else { rules.guesses()? };
        guesses.retain(|&guess| hints.allow(guess));
        Ok(guesses)
    }

    /// Parts that ascend by reply, as a heuristic sees them.
    #[inline]
    pub(super) fn partition<'b>(&self, parts: &'b [(ReplyId, u32)]) -> Partition<'b> {
        Partition { ids: self.board.rules().reply_ids(), turn: self.known.turn(), parts, shares: &[] }
    }

    /// The heuristic's own cost for these parts, which ascend by reply.
    #[inline]
    pub(super) fn cost_of(&self, parts: &[(ReplyId, u32)]) -> u64 {
        self.heuristic.cost(&self.partition(parts))
    }
}

impl<'a> Scan<'a> {
    pub fn new(query: &'a Query, columns: &'a Columns) -> Self {
        let (rules, terms) = (query.board.rules(), query.terms());
        Self { query, rules, terms, columns, peg_words: &[], convex_bound: None, twins: &[], candidates_seen: false }
    }

    #[inline(always)]
    pub fn level(&self) -> Level {
        self.query.board.tuning.level
    }

    #[inline(always)]
    pub fn is_cancelled(&self) -> bool {
        self.query.progress.is_cancelled()
    }

    #[inline(always)]
    pub fn is_minimax(&self) -> bool {
        self.terms.is_some_and(|terms| terms.fold == Fold::LargestPart)
    }

    /// Whether to take families in ascending order, and not the most promising first. A small position has a good leader
    /// already, and then wins its ties unscanned. Sums tie less often than maxima.
    pub fn takes_families_by_code(&self) -> bool {
        const LARGEST_UNDER_A_SUM: usize = 13;
        self.candidates_seen
            && (self.query.candidates.len() <= LARGEST_UNDER_A_SUM || !self.terms.is_some_and(Terms::is_sum))
    }

    /// Whether the pool is all guesses, ties are not random, and only the winner is wanted.
    pub fn wants_the_lowest_of_all_guesses(&self) -> bool {
        let Query { choice, margins, .. } = self.query;
        choice.pool == Pool::All && choice.ties != Ties::Random && margins.wanted == Wanted::Winner
    }

    /// No guess is lower, so none wins more ties by its code.
    pub fn lowest_code(&self) -> Code {
        Code::from_fn(self.rules.pegs(), |_| 0)
    }

    #[inline(always)]
    pub fn layout(&self) -> ReplyLayout {
        ReplyLayout { pegs: self.rules.pegs(), is_black_only: self.rules.feedback() == Feedback::BlackOnly }
    }
}

/// How the replies that count pegs are laid out. It is passed by value, so that `pegs` can become a constant.
#[derive(Clone, Copy)]
pub(super) struct ReplyLayout {
    pub pegs: usize,
    /// Then every reply counts as having no matches.
    pub is_black_only: bool,
}

impl ReplyLayout {
    /// How many exact counts go with this many matches.
    #[inline(always)]
    pub fn exact_values(self, matches: usize) -> usize {
        1 + if self.is_black_only { self.pegs } else { matches }
    }

    /// The matches of a winning reply.
    #[inline(always)]
    pub fn most_matches(self) -> usize {
        if self.is_black_only { 0 } else { self.pegs }
    }
}
