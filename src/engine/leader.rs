//! The best guess so far. The order in which guesses are offered cannot change the winner.

use super::choice::{Margins, OVERFLOW, Wanted};
use super::{Query, Ties};
use crate::game::Code;
use crate::support::{Error, Result};

/// A guess's place among those of equal cost.
pub(super) type TieRank = (u64, Code);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    cost: u64,
    rank: TieRank,
}

#[derive(Clone)]
pub(super) struct Leader {
    ties: Ties,
    seed: u64,
    margins: Margins,
    best: Option<Standing>,
    /// The others that tie with it, as far as they matter: those within the tolerance that would win the tie, or all of
    /// them if ties are wanted. If all the guesses under some cost are wanted, they stand here, and there is no best.
    rivals: Vec<Standing>,
}

impl Leader {
    pub fn new(query: &Query) -> Self {
        Self { ties: query.choice.ties, seed: query.seed, margins: query.margins, best: None, rivals: Vec::new() }
    }

    #[inline]
    pub fn offer(&mut self, code: Code, cost: u64, can_win: bool) {
        let cost = cost.saturating_add(self.margins.surcharges[usize::from(can_win)]);
        self.consider(Standing { cost, rank: self.tie_rank(code, can_win) });
    }

    pub fn merge(mut self, other: Self) -> Self {
        other.best.into_iter().chain(other.rivals).for_each(|standing| self.consider(standing));
        self
    }

    /// Guesses whose costs have all overflowed only seem to tie, so none of them wins.
    #[inline]
    pub fn winner(&self) -> Result<Code> {
        let winner = self.tied().min().map(|(_, code)| code);
        winner.ok_or_else(|| Error::failed("every guess costs `u64::MAX`, as on an overflow; scale the costs down"))
    }

    /// The guesses of the lowest cost that it has kept, some perhaps twice.
    pub fn tied(&self) -> impl Iterator<Item = TieRank> {
        self.best.iter().chain(&self.rivals).filter(|tied| tied.cost < OVERFLOW).map(|tied| tied.rank)
    }

    #[inline]
    pub fn cost(&self) -> u64 {
        self.best.map_or(u64::MAX, |best| best.cost)
    }

    /// The cost that codes from `lowest` up must stay under to matter.
    #[inline(always)]
    pub fn limit(&self, lowest: Code, may_win: bool) -> u64 {
        self.limit_beside(u64::MAX, lowest, may_win)
    }

    /// The same, when another thread has a leader of the cost `elsewhere`.
    #[inline(always)]
    pub fn limit_beside(&self, elsewhere: u64, lowest: Code, may_win: bool) -> u64 {
        let if_it_wins = if may_win { self.limit_if(elsewhere, lowest, true) } else { 0 };
        self.limit_if(elsewhere, lowest, false).max(if_it_wins)
    }

    #[inline(always)]
    fn limit_if(&self, elsewhere: u64, lowest: Code, can_win: bool) -> u64 {
        let Margins { tolerance, surcharges, wanted } = self.margins;
        let limit = match (wanted, &self.best) {
            (Wanted::Under(limit), _) => limit,
            (_, None) => return u64::MAX,
            (Wanted::Cost, Some(best)) => best.cost.min(elsewhere),
            (_, Some(best)) => {
                let past_the_ties = best.cost.min(elsewhere).saturating_add(tolerance + 1);
                let is_open = wanted == Wanted::Ties || self.ties == Ties::Random;
                if is_open || self.tie_rank(lowest, can_win) < best.rank {
                    past_the_ties
                } else {
                    past_the_ties.min(best.cost)
                }
            }
        };
        limit.saturating_sub(surcharges[usize::from(can_win)])
    }

    #[inline]
    fn consider(&mut self, standing: Standing) {
        if let Wanted::Under(limit) = self.margins.wanted {
            return self.rivals.extend((standing.cost < limit).then_some(standing));
        }
        let Some(earlier) = self.best.replace(standing) else { return };
        let (best, other) = (earlier.min(standing), earlier.max(standing));
        let (tolerance, keeps_ties) = (self.margins.tolerance, self.margins.wanted == Wanted::Ties);
        let matters = |rival: &Standing| rival.cost - best.cost <= tolerance && (keeps_ties || rival.rank < best.rank);
        if best.cost < earlier.cost || !keeps_ties {
            self.rivals.retain(matters);
        }
        let outdoes_it = |rival: &Standing| rival.cost <= other.cost && rival.rank <= other.rank;
        if matters(&other) && (keeps_ties || !self.rivals.iter().any(outdoes_it)) {
            self.rivals.push(other);
        }
        self.best = Some(best);
    }

    #[inline(always)]
    pub fn tie_rank(&self, code: Code, can_win: bool) -> TieRank {
        let first = match self.ties {
            Ties::Consistent => u64::from(!can_win),
            Ties::Lowest => 0,
            Ties::Random => code.mix_into(self.seed),
        };
        (first, code)
    }
}
