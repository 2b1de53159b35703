//! Scores guesses one at a time, each against 32 candidates at once. It serves every kind of feedback.

use std::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};

use super::Tally;
use super::choice::Leader;
use super::convex::{ConvexCost, TABULATED};
use super::lanes::level;
use super::query::Context;
use crate::game::{Code, ReplyId};

#[derive(Default)]
pub(super) struct ListScan {
    tally: Tally,
    parts: Vec<(ReplyId, u32)>,
}

impl ListScan {
    /// Offers ascending `guesses` to the leader. Breaks once no higher code could take the lead.
    pub fn run(&mut self, context: &Context, guesses: &[Code], may_win: bool, leader: &mut Leader) -> ControlFlow<()> {
        self.tally.prepare(context.rules, context.columns);
        dispatch!(level(), simd => self.scan(simd, context, guesses, may_win, leader))
    }

    #[inline(always)]
    fn scan<S: Simd>(
        &mut self,
        simd: S,
        context: &Context,
        guesses: &[Code],
        may_win: bool,
        leader: &mut Leader,
    ) -> ControlFlow<()> {
        let win = context.rules.reply_ids().win();
        for &guess in guesses {
            let cost = match (context.convex, leader.limit(guess, may_win)) {
                (Some(_), 0) => return ControlFlow::Break(()),
                (Some(convex), limit) if context.query.candidates.len() < TABULATED => {
                    self.cost_under(simd, context, &guess, convex, limit)
                }
                _ => Some(self.full_cost(simd, context, &guess)),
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
    fn cost_under<S: Simd>(
        &mut self,
        simd: S,
        context: &Context,
        guess: &Code,
        convex: &ConvexCost,
        limit: u64,
    ) -> Option<u64> {
        let mut cost = 0;
        for chunk in 0..context.columns.chunks() {
            for &reply in &context.columns.replies(simd, chunk, guess)[..context.columns.filled(chunk)] {
                let size = self.tally.count(reply) as usize;
                let term = convex.terms[size];
                cost = if convex.is_sum { cost + (term - convex.terms[size - 1]) } else { term.max(cost) };
                if cost >= limit {
                    return None;
                }
            }
        }
        Some(cost)
    }

    #[inline(always)]
    fn full_cost<S: Simd>(&mut self, simd: S, context: &Context, guess: &Code) -> u64 {
        self.tally.count_all(simd, context.columns, guess);
        if let Some(convex) = context.convex {
            return convex.of(self.tally.parts().map(|(_, size)| size));
        }
        self.tally.sort();
        self.parts.clear();
        self.parts.extend(self.tally.parts());
        context.query.cost_of(&self.parts)
    }
}
