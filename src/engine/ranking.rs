//! More than the one best guess: the best few, the best by a second criterion among those that tie, and those that
//! a search must try.

use rustc_hash::FxHashMap;

use super::cost::OVERFLOW;
use super::heuristic::{Comparison, Form, Partition, Wanted};
use super::layout::Columns;
use super::position::Query;
use super::scan::{BestSoFar, ListScan, Scan, TieRank};
use super::weighted::WeightedScan;
use crate::game::Code;
use crate::support::{Result, map_chunks_in_parallel, sort_by};

impl Query<'_> {
    /// Up to `count` guesses with the heuristic's own costs, in the order of the tie rule. Overflows are left out.
    pub fn best_guesses(&self, count: usize) -> Result<Vec<(Code, u64)>> {
        if let Some(weighted_cost) = self.weighted_cost() {
            let best = WeightedScan::new(self, weighted_cost).best_guesses(count)?;
            return Ok(best.into_iter().map(|guess| (guess, self.cost_plainly(guess))).collect());
        }
        let mut best = self.best_guesses_by(count, &|partition| self.heuristic.cost(partition))?;
        best.retain(|&(_, cost)| cost < OVERFLOW);
        // A formula's own costs are rounded more simply than those that choose its guess, and never fail.
        if let (Form::Formula(_), [_, _, ..]) = (self.heuristic.form(), self.candidates) {
            let first = self.best_guess()?;
            best.retain(|&(guess, _)| guess != first);
            best.insert(0, (first, self.cost_plainly(first)));
            best.truncate(count);
        }
        Ok(best)
    }

    /// The `count` guesses with the lowest keys. Mirror images rank too, so no symmetry or bound spares a guess.
    pub fn best_guesses_by<K: Key>(&self, count: usize, key: &KeyOf<K>) -> Result<Vec<(Code, K)>> {
        let (rules, guesses) = (self.board.rules(), self.pool()?);
        if self.known.turn() > 1 || rules.words().is_some() || rules.feedback().is_peg_by_peg() {
            return self.lowest(&guesses, count, key);
        }
        // Openers of one pattern make the same partition.
        let examples: FxHashMap<u64, Code> = guesses.iter().map(|&guess| (guess.pattern_key(), guess)).collect();
        let keys = self.lowest(&Vec::from_iter(examples.into_values()), usize::MAX, key)?;
        let keys: FxHashMap<u64, K> = keys.into_iter().map(|(guess, key)| (guess.pattern_key(), key)).collect();
        let order = BestSoFar::new(self);
        let rank = |guess: Code| order.tie_rank(guess, self.candidates.binary_search(&guess).is_ok().into());
        let rank_batch = |batch: &[Code]| {
            keep_lowest(batch.iter().map(|&guess| (&keys[&guess.pattern_key()], rank(guess))).collect(), count)
        };
        let best = keep_lowest(map_chunks_in_parallel(&guesses, 1 << 16, rank_batch).concat(), count);
        Ok(best.into_iter().map(|(key, (_, guess))| (guess, key.clone())).collect())
    }

    /// Of the guesses of lowest cost, the one with the lowest key. The key must depend on the sizes of the parts alone.
    pub fn best_guess_then<K: Key>(&self, key: &KeyOf<K>) -> Result<Code> {
        let best =
            Query { comparison: Comparison { wanted: Wanted::Ties, ..self.comparison }, ..*self }.best_of_all()?;
        self.lowest(&kept_by(&best), 1, key)?.first().map_or_else(|| best.winner(), |&(guess, _)| Ok(guess))
    }

    /// The lowest cost of any guess, where one that cannot win costs 1 more.
    ///
    /// The heuristic must have bounds. The cost is in their terms, in which a part of one candidate is free.
    pub fn least_cost(&self) -> Result<u64> {
        Ok(self.favouring_a_win(Wanted::Cost)?.cost())
    }

    /// The guesses whose cost in those terms is under `cutoff`, with those costs, and without most that mirror a lower one.
    /// They are in no order, and some may come twice.
    pub fn guesses_under(&self, cutoff: u64) -> Result<Vec<(Code, u64)>> {
        Ok(self.favouring_a_win(Wanted::Under(cutoff))?.with_costs().collect())
    }

    fn favouring_a_win(&self, wanted: Wanted) -> Result<BestSoFar> {
        Query { comparison: Comparison { tolerance: 0, surcharges: [1, 0], wanted }, ..*self }.best_of_all()
    }

    fn lowest<K: Key>(&self, guesses: &[Code], count: usize, key: &KeyOf<K>) -> Result<Vec<(Code, K)>> {
        const BATCH: usize = 1024;
        let mut columns = Columns::default();
        columns.load(self.board.rules(), self.candidates);
        let (scan, order) = (Scan::new(self, &columns), BestSoFar::new(self));
        let rank_batch = |batch: &[Code]| {
            let mut standings = Vec::new();
            ListScan::default().visit(&scan, batch, &mut |guess, partition| {
                standings.push((key(partition), order.tie_rank(guess, partition.can_win().into())));
            });
            keep_lowest(standings, count)
        };
        let best = keep_lowest(map_chunks_in_parallel(guesses, BATCH, rank_batch).concat(), count);
        self.progress.check()?;
        Ok(best.into_iter().map(|(key, (_, guess))| (guess, key)).collect())
    }
}

/// Gives the key of a guess that makes a partition.
type KeyOf<'a, K> = dyn Fn(&Partition) -> K + Sync + 'a;

/// What guesses can be ranked by.
pub(crate) trait Key: Ord + Clone + Send + Sync {}

impl<K: Ord + Clone + Send + Sync> Key for K {}

fn kept_by(best: &BestSoFar) -> Vec<Code> {
    let mut guesses: Vec<Code> = best.tied().map(|(_, guess)| guess).collect();
    guesses.sort_unstable();
    guesses.dedup();
    guesses
}

fn keep_lowest<K: Ord>(mut standings: Vec<(K, TieRank)>, count: usize) -> Vec<(K, TieRank)> {
    sort_by(&mut standings, Ord::cmp);
    standings.truncate(count);
    standings
}
