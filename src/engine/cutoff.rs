//! What the guesses of one family after another must beat to take the lead.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::arrangements::Arrangements;
use super::bounds::Prospect;
use super::families::{Families, Family};
use super::leader::Leader;
use super::query::Scan;
use super::terms::Allowance;
use crate::game::Code;

pub(super) struct Cutoff<'a> {
    pub scan: &'a Scan<'a>,
    pub families: &'a Families,
    pub prospect: Prospect,
    pub leader: Leader,
    /// The lowest cost that any thread has found.
    lowest_cost: &'a AtomicU64,
    /// The cost that the family's remaining guesses must stay under.
    pub limit: u64,
    /// The same in a screen's terms.
    pub allowance: Option<Allowance>,
}

impl<'a> Cutoff<'a> {
    pub fn new(scan: &'a Scan, families: &'a Families, leader: Leader, lowest_cost: &'a AtomicU64) -> Self {
        Self { scan, families, prospect: Prospect::default(), leader, lowest_cost, limit: 0, allowance: None }
    }

    /// Goes on to a family, and returns it unless its bound rules it out.
    #[inline(always)]
    pub fn take_up(&mut self, prospect: Prospect) -> Option<&'a Family> {
        let family = &self.families.list[prospect.family as usize];
        self.prospect = prospect;
        self.limit_from(family.lowest);
        self.admits(prospect.bound).then_some(family)
    }

    /// Goes on to a block of guesses. They ascend, so they may have passed the leader, and lose ties from here on.
    #[inline(always)]
    pub fn reach(&mut self, guesses: Arrangements, pegs: usize, block: usize) {
        if block > 0 && self.limit > self.leader.cost() {
            self.limit_from(guesses.guess(pegs, block, 0));
        }
    }

    #[inline(always)]
    fn limit_from(&mut self, lowest: Code) {
        let limit = self.leader.limit_beside(self.lowest_cost.load(Relaxed), lowest, self.prospect.may_win);
        if std::mem::replace(&mut self.limit, limit) != limit {
            self.allowance = self.scan.terms.and_then(|terms| terms.allowance(limit));
        }
    }

    /// Whether a guess of this cost is worth offering. At the highest cost, the limit cannot tell.
    #[inline(always)]
    pub fn admits(&self, cost: u64) -> bool {
        cost < self.limit || self.limit == u64::MAX
    }

    /// No guess of the family that is lower than `code` is still to come, but for repeats in a block's spare lanes.
    pub fn offer(&mut self, code: Code, cost: u64, can_win: bool) {
        let before = self.leader.cost();
        self.leader.offer(code, cost, can_win);
        if self.leader.cost() < before {
            self.lowest_cost.fetch_min(self.leader.cost(), Relaxed);
        }
        self.limit_from(code);
    }
}
