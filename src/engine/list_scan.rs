//! Scores guesses one at a time, each against 32 candidates at once. It serves every kind of feedback.

use std::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};

use super::choice::Leader;
use super::convex::{ConvexCost, TABULATED};
use super::lanes::level;
use super::query::Context;
use crate::game::{Code, ReplyId};

#[derive(Default)]
pub(super) struct ListScan {
    /// The size of each reply's part; all 0 between guesses.
    sizes: Vec<u32>,
    /// The replies met so far, at its start.
    replies: Vec<ReplyId>,
    reply_count: usize,
    parts: Vec<(ReplyId, u32)>,
}

impl ListScan {
    /// Offers ascending `guesses` to the leader. Breaks once no higher code could take the lead.
    pub fn run(&mut self, context: &Context, guesses: &[Code], may_win: bool, leader: &mut Leader) -> ControlFlow<()> {
        let kinds = context.rules.reply_ids().count();
        if self.sizes.len() < kinds {
            self.sizes = vec![0; kinds];
        }
        self.replies.resize(kinds.min(context.query.candidates.len()) + 1, 0);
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
        let win = context.rules.reply_ids().win() as usize;
        for &guess in guesses {
            let cost = match (context.convex, leader.limit(guess, may_win)) {
                (Some(_), 0) => return ControlFlow::Break(()),
                (Some(convex), limit) if context.query.candidates.len() < TABULATED => {
                    self.cost_under(simd, context, &guess, convex, limit)
                }
                _ => Some(self.full_cost(simd, context, &guess)),
            };
            if let Some(cost) = cost {
                leader.offer(guess, cost, self.sizes[win] > 0);
            }
            for &reply in &self.replies[..std::mem::take(&mut self.reply_count)] {
                self.sizes[reply as usize] = 0;
            }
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
                let size = self.count(reply) as usize;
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
        for chunk in 0..context.columns.chunks() {
            for &reply in &context.columns.replies(simd, chunk, guess)[..context.columns.filled(chunk)] {
                self.count(reply);
            }
        }
        let replies = &mut self.replies[..self.reply_count];
        if let Some(convex) = context.convex {
            return convex.of(replies.iter().map(|&reply| self.sizes[reply as usize]));
        }
        replies.sort_unstable();
        self.parts.clear();
        self.parts.extend(replies.iter().map(|&reply| (reply, self.sizes[reply as usize])));
        context.query.cost_of(&self.parts)
    }

    /// Adds a candidate to a part, and returns its new size.
    #[inline(always)]
    fn count(&mut self, reply: ReplyId) -> u32 {
        let size = &mut self.sizes[reply as usize];
        // Written always and kept if new, because a branch here could not be predicted.
        self.replies[self.reply_count] = reply;
        self.reply_count += usize::from(*size == 0);
        *size += 1;
        *size
    }
}
