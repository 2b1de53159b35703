//! A query whose candidates are laid out for the vector code.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::best_so_far::CanWin;
use crate::engine::cost::{Fold, Terms};
use crate::engine::heuristic::{Pool, Ties, Wanted};
use crate::engine::layout::{Columns, ReplyLayout};
use crate::engine::position::Query;
use crate::engine::simd::LANES;
use crate::engine::tuning::Tuning;
use crate::game::{Code, Rules};
use crate::support::text::counted;

/// Threads share a position from this many pairs of a guess and a candidate.
const SHARED_FROM_PAIRS: usize = 1 << 24;
/// A scan of fewer multisets or batches is too short to show progress.
const METERED_FROM: usize = 64;
/// A position with this many candidates takes long enough to be named in the progress.
const NAMED_FROM: usize = 1 << 22;

pub(crate) struct Scan<'a> {
    pub query: &'a Query<'a>,
    pub rules: &'a Rules,
    pub tuning: &'a Tuning,
    /// The heuristic's terms. Without them it has no bounds.
    pub terms: Option<&'a Terms>,
    pub columns: &'a Columns,
    /// Whether the candidates are so few that all of them are scored first, before any other guess.
    pub scores_candidates_first: bool,
}

impl<'a> Scan<'a> {
    pub fn new(query: &'a Query, columns: &'a Columns) -> Self {
        let few = if query.choice.pool == Pool::Consistent { 2 * LANES } else { LANES };
        let Query { board, candidates, .. } = *query;
        let scores_candidates_first = candidates.len() <= few;
        Self {
            query,
            rules: board.rules(),
            tuning: &board.tuning,
            terms: query.terms(),
            columns,
            scores_candidates_first,
        }
    }

    /// Whether a guess that comes after the first candidates may be a candidate that has not been scored.
    #[inline(always)]
    pub fn later_guesses_can_win(&self) -> CanWin {
        (!self.scores_candidates_first).into()
    }

    #[inline(always)]
    pub fn is_cancelled(&self) -> bool {
        self.query.progress.is_cancelled()
    }

    #[inline(always)]
    pub fn is_minimax(&self) -> bool {
        self.terms.is_some_and(|terms| terms.fold == Fold::LargestPart)
    }

    /// Whether to take multisets in ascending order, and not the most promising first.
    ///
    /// In a small position a candidate is nearly the best already, and many guesses tie. In ascending order a tie never
    /// beats the best so far, so it need not be scored. Sums tie less often than maxima.
    pub fn takes_multisets_by_code(&self) -> bool {
        const LARGEST_UNDER_A_SUM: usize = 13;
        self.scores_candidates_first
            && (self.query.candidates.len() <= LARGEST_UNDER_A_SUM || !self.terms.is_some_and(Terms::is_sum))
    }

    /// Whether the pool is all guesses, ties are not random, and only the winner is wanted.
    pub fn wants_the_lowest_of_all_guesses(&self) -> bool {
        let Query { choice, comparison, .. } = self.query;
        choice.pool == Pool::All && choice.ties != Ties::Random && comparison.wanted == Wanted::Winner
    }

    /// No guess is lower than this code, so none wins more ties.
    pub fn lowest_code(&self) -> Code {
        Code::from_fn(self.rules.pegs(), |_| 0)
    }

    #[inline(always)]
    pub fn layout(&self) -> ReplyLayout {
        ReplyLayout::of(self.rules)
    }

    /// One thread's share of so many pieces of work: the indices that it draws from `next`, which all threads count up.
    /// They ascend, and end early if the scan is cancelled.
    pub fn draw_from(&self, next: &AtomicUsize, pieces: usize) -> impl Iterator<Item = usize> {
        let drawn =
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).inspect(move |&index| self.report(index, pieces));
        drawn.take_while(move |&index| index < pieces && !self.is_cancelled())
    }

    /// Reports that the piece of work at `index` has been begun.
    fn report(&self, index: usize, pieces: usize) {
        if let Some(meter) = self.query.meter.filter(|_| pieces >= METERED_FROM) {
            meter.reach(index, pieces);
        }
        if self.query.candidates.len() >= NAMED_FROM {
            let (turn, candidates) = (self.query.known.turn(), counted(self.query.candidates.len(), "candidate"));
            let status = format!("move {turn}, {candidates}, batch {} of {pieces}", pieces.min(index + 1));
            self.query.progress.set_fine_detail(status);
        }
    }

    /// Clears what [`report`](Self::report) has shown.
    pub fn end_report(&self) {
        if self.query.candidates.len() >= NAMED_FROM {
            self.query.progress.set_fine_detail(String::new());
        }
    }
}

impl Query<'_> {
    /// Whether scoring so many guesses against the candidates is worth sharing between threads.
    pub(in crate::engine) fn is_worth_sharing(&self, guesses: usize) -> bool {
        self.board.tuning.pays(self.candidates.len().saturating_mul(guesses), SHARED_FROM_PAIRS)
    }
}
