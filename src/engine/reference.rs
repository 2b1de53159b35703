//! The plain definition of the best guess, which the tests and benchmarks compare the engine with.

use super::leader::Leader;
use super::weighted_scan::WeightedScan;
use super::{Form, Partition, Query};
use crate::game::{Code, ReplyId, Split};
use crate::support::Result;

impl Query<'_> {
    /// Scores every guess against every candidate, with no vectors, bounds or symmetry.
    pub fn best_guess_plainly(&self) -> Result<Code> {
        if let Some(weighing) = self.weighing() {
            return WeightedScan::new(self, weighing).best_guess_plainly();
        }
        if let (Form::Formula(formula), [_, _, ..]) = (self.heuristic.form(), self.candidates) {
            return self.best_under(formula, |query| query.best_guess_plainly());
        }
        if let [only] = *self.candidates {
            return Ok(only);
        }
        let mut leader = Leader::new(self);
        for guess in self.pool()? {
            leader.offer(guess, self.cost_plainly(guess), self.candidates.binary_search(&guess).is_ok());
        }
        leader.winner()
    }

    pub fn cost_plainly(&self, guess: Code) -> u64 {
        self.with_partition(guess, |partition| self.heuristic.cost(partition))
    }

    pub fn with_partition<T>(&self, guess: Code, look_at: impl FnOnce(&Partition) -> T) -> T {
        let (rules, mut split) = (self.board.rules(), Split::default());
        let replies = Vec::from_iter(self.candidates.iter().map(|&secret| rules.score(guess, secret).id()));
        split.regroup(self.candidates, &replies, rules.reply_ids().count());
        let parts: Vec<(ReplyId, u32)> = split.parts().map(|(reply, codes)| (reply, codes.len() as u32)).collect();
        let shares = self.weighing().map(|_| rules.chances_of_parts(guess, self.candidates));
        look_at(&Partition { shares: &shares.unwrap_or_default(), ..self.partition(&parts) })
    }
}
