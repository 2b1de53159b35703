//! The best guess so far, and the cutoff that it sets for the others.
//!
//! Guesses are ordered by cost and then by the tie rule, so the order in which they are offered cannot change the winner.
//! If 1344 leads with a cost of 7, a higher code must cost less than 7, and a lower one less than 8.

use crate::engine::cost::OVERFLOW;
use crate::engine::heuristic::{Comparison, Ties, Wanted};
use crate::engine::position::Query;
use crate::game::Code;
use crate::support::{Error, Result, map_in_parallel};

/// Whether a guess is a candidate. Of guesses that are still to be scored: whether one of them may be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum CanWin {
    #[default]
    No,
    Yes,
}

impl From<bool> for CanWin {
    #[inline(always)]
    fn from(can_win: bool) -> Self {
        if can_win { Self::Yes } else { Self::No }
    }
}

/// A guess's place among those of equal cost.
pub(crate) type TieRank = (u64, Code);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    cost: u64,
    rank: TieRank,
}

#[derive(Clone)]
pub(crate) struct BestSoFar {
    ties: Ties,
    seed: u64,
    comparison: Comparison,
    best: Option<Standing>,
    /// The other guesses that are still needed, which depends on what is [`Wanted`]:
    ///
    /// - for the winner, those within the tolerance of the best that would win a tie against it;
    /// - for the ties, all that have the lowest cost;
    /// - for the guesses under some cost, all of those, and then there is no `best`.
    rivals: Vec<Standing>,
}

impl BestSoFar {
    pub fn new(query: &Query) -> Self {
        Self { ties: query.choice.ties, seed: query.seed, comparison: query.comparison, best: None, rivals: Vec::new() }
    }

    #[inline]
    pub fn offer(&mut self, code: Code, cost: u64, can_win: CanWin) {
        let cost = cost.saturating_add(self.comparison.surcharges[can_win as usize]);
        self.consider(Standing { cost, rank: self.tie_rank(code, can_win) });
    }

    /// Lets each thread improve a copy, and gathers what they find.
    pub fn improved_by_every_thread(&self, improve: &(dyn Fn(Self) -> Self + Sync)) -> Self {
        let copies = map_in_parallel(rayon::current_num_threads(), |_| improve(self.clone()));
        copies.into_iter().reduce(Self::merge).unwrap_or_else(|| self.clone())
    }

    fn merge(mut self, other: Self) -> Self {
        other.best.into_iter().chain(other.rivals).for_each(|standing| self.consider(standing));
        self
    }

    /// The best guess. Fails if every cost has overflowed, since such guesses only seem to tie.
    #[inline]
    pub fn winner(&self) -> Result<Code> {
        let winner = self.tied().min().map(|(_, code)| code);
        winner.ok_or_else(|| Error::failed("every guess costs `u64::MAX`, as on an overflow; scale the costs down"))
    }

    /// The guesses that it has kept as ties for the lowest cost. Some may come twice.
    pub fn tied(&self) -> impl Iterator<Item = TieRank> {
        self.best.iter().chain(&self.rivals).filter(|tied| tied.cost < OVERFLOW).map(|tied| tied.rank)
    }

    /// The guesses that it has kept, with their costs.
    pub fn with_costs(&self) -> impl Iterator<Item = (Code, u64)> {
        self.best.iter().chain(&self.rivals).map(|kept| (kept.rank.1, kept.cost))
    }

    #[inline]
    pub fn cost(&self) -> u64 {
        self.best.map_or(u64::MAX, |best| best.cost)
    }

    /// The cost that codes from `lowest` up must stay under to matter.
    #[inline(always)]
    pub fn cutoff(&self, lowest: Code, may_win: CanWin) -> u64 {
        self.cutoff_beside(u64::MAX, lowest, may_win)
    }

    /// The cutoff when another thread has found a guess of the cost `elsewhere`.
    #[inline(always)]
    pub fn cutoff_beside(&self, elsewhere: u64, lowest: Code, may_win: CanWin) -> u64 {
        let if_it_wins = if may_win == CanWin::Yes { self.cutoff_if(elsewhere, lowest, CanWin::Yes) } else { 0 };
        self.cutoff_if(elsewhere, lowest, CanWin::No).max(if_it_wins)
    }

    #[inline(always)]
    fn cutoff_if(&self, elsewhere: u64, lowest: Code, can_win: CanWin) -> u64 {
        let Comparison { tolerance, surcharges, wanted } = self.comparison;
        let cutoff = match (wanted, &self.best) {
            (Wanted::Under(cutoff), _) => cutoff,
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
        cutoff.saturating_sub(surcharges[can_win as usize])
    }

    #[inline]
    fn consider(&mut self, standing: Standing) {
        if let Wanted::Under(cutoff) = self.comparison.wanted {
            return self.rivals.extend((standing.cost < cutoff).then_some(standing));
        }
        let Some(earlier) = self.best.replace(standing) else { return };
        let (best, other) = (earlier.min(standing), earlier.max(standing));
        let (tolerance, keeps_ties) = (self.comparison.tolerance, self.comparison.wanted == Wanted::Ties);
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
    pub fn tie_rank(&self, code: Code, can_win: CanWin) -> TieRank {
        let first = match self.ties {
            Ties::Consistent => u64::from(can_win == CanWin::No),
            Ties::Lowest => 0,
            Ties::Random => code.mix_into(self.seed),
        };
        (first, code)
    }
}
