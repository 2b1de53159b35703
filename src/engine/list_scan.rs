//! Scores guesses one at a time, each against 32 candidates at once. It serves every kind of feedback.
//!
//! The vector code gives 32 replies, and each adds one candidate to a part. A cost with bounds only grows as candidates
//! are added, so a guess is dropped as soon as its cost so far reaches the leader's. For example, if the leader's
//! largest part is 3 and it wins ties, a guess is dropped at the first reply that comes up a third time. Most guesses
//! lose within a few candidates.

use std::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};

use super::leader::Leader;
use super::query::Scan;
use super::terms::Terms;
use super::{Partition, Tally};
use crate::game::{Code, ReplyId};

#[derive(Default)]
pub(super) struct ListScan {
    tally: Tally,
    parts: Vec<(ReplyId, u32)>,
}

impl ListScan {
    /// Offers ascending `guesses` to the leader. Breaks once no higher code could take the lead.
    pub fn run(&mut self, scan: &Scan, guesses: &[Code], may_win: bool, leader: &mut Leader) -> ControlFlow<()> {
        debug_assert!(guesses.is_sorted());
        if scan.is_cancelled() {
            return ControlFlow::Break(());
        }
        self.tally.prepare(scan.rules, scan.columns);
        dispatch!(scan.level(), simd => self.offer_each(simd, scan, guesses, may_win, leader))
    }

    /// Calls `visit` with each guess and its partition.
    pub fn visit(&mut self, scan: &Scan, guesses: &[Code], visit: &mut dyn FnMut(Code, &Partition)) {
        self.tally.prepare(scan.rules, scan.columns);
        dispatch!(scan.level(), simd => for guess in guesses.iter().take_while(|_| !scan.is_cancelled()) {
            self.tally.count_all(simd, scan.columns, guess);
            visit(*guess, &scan.query.partition(self.sorted_parts()));
            self.tally.clear();
        });
    }

    #[inline(always)]
    fn offer_each<S: Simd>(
        &mut self,
        simd: S,
        scan: &Scan,
        guesses: &[Code],
        may_win: bool,
        leader: &mut Leader,
    ) -> ControlFlow<()> {
        let win = scan.rules.reply_ids().win();
        for &guess in guesses {
            let cost = match (scan.terms, leader.limit(guess, may_win)) {
                (Some(_), 0) => return ControlFlow::Break(()),
                (Some(terms), limit) if terms.covers(scan.query.candidates.len()) => match terms.only_row() {
                    Some(row) => self.cost_under(simd, scan, &guess, (terms, |_| row), limit),
                    None => self.cost_under(simd, scan, &guess, (terms, |reply| terms.row(reply)), limit),
                },
                _ if scan.is_cancelled() => return ControlFlow::Break(()),
                _ => Some(self.full_cost(simd, scan, &guess)),
            };
            if let Some(cost) = cost {
                leader.offer(guess, cost, self.tally.size_of(win) > 0);
            }
            self.tally.clear();
        }
        ControlFlow::Continue(())
    }

    /// Gives up as soon as the candidates seen so far cost `limit`.
    #[inline(always)]
    fn cost_under<'a, S: Simd>(
        &mut self,
        simd: S,
        scan: &Scan,
        guess: &Code,
        (terms, row_of): (&Terms, impl Fn(ReplyId) -> &'a [u64]),
        limit: u64,
    ) -> Option<u64> {
        let (mut cost, is_sum) = (0, terms.is_sum());
        for chunk in 0..scan.columns.chunks() {
            let replies = &scan.columns.replies(simd, chunk, guess)[..scan.columns.filled(chunk)];
            let is_under = self.tally.count_while(replies, |reply, size| {
                let (row, size) = (row_of(reply), size as usize);
                cost = if is_sum { cost + (row[size] - row[size - 1]) } else { row[size].max(cost) };
                cost < limit
            });
            if !is_under {
                return None;
            }
        }
        Some(cost)
    }

    #[inline(always)]
    fn full_cost<S: Simd>(&mut self, simd: S, scan: &Scan, guess: &Code) -> u64 {
        self.tally.count_all(simd, scan.columns, guess);
        match scan.terms {
            Some(terms) => terms.of(self.tally.parts()),
            None => scan.query.cost_of(self.sorted_parts()),
        }
    }

    /// The parts that were counted, ascending by reply.
    #[inline(always)]
    fn sorted_parts(&mut self) -> &[(ReplyId, u32)] {
        self.tally.sort();
        self.parts.clear();
        self.parts.extend(self.tally.parts());
        &self.parts
    }
}
