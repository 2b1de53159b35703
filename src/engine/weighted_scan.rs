//! The best guess where the candidates differ in weight.
//!
//! Weights break the symmetry and the bounds that the other scans rest on, so each guess is scored by itself, against
//! 32 candidates at a time. Guesses come in the order of the tie rule, and one takes the lead only by costing less.
//!
//! Entropy and expected size are lowest when every candidate has a part to itself, and each candidate that joins a
//! part adds to them. The heaviest candidates come first, so most guesses are seen to lose within a few.

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use super::lanes::LANES;
use super::weighing::{Cost, Weighing, times_its_log};
use super::{Columns, Partition, Pool, Query, Symmetry, Tally, Ties};
use crate::game::{Code, ReplyId};
use crate::support::Result;

/// The guesses that one thread takes at a time.
const BATCH: usize = 512;

pub(super) struct WeightedScan<'a> {
    query: &'a Query<'a>,
    weighing: Weighing<'a>,
    /// The heaviest first, and the lowest code among equals.
    candidates: Vec<Code>,
    shares: Vec<f64>,
    columns: Columns,
    floor: Option<f64>,
    /// For each size, the least entropy that a part loses for each share that joins it, being no heavier than the rest.
    joining: Vec<f64>,
}

/// One guess's parts. It is reused from guess to guess.
struct Scales {
    tally: Tally,
    /// By reply.
    share_of: Vec<f64>,
    parts: Vec<(ReplyId, u32)>,
    shares: Vec<f64>,
}

type Costed = (Code, Cost);

impl<'a> Query<'a> {
    /// The cost to go by, if the prior has a say here.
    #[inline]
    pub(super) fn weighing(&self) -> Option<Weighing<'a>> {
        let rules = self.board.rules();
        rules
            .weights()
            .and_then(|_| self.heuristic.weighing())
            .filter(|_| rules.weights_among(self.candidates).is_some())
    }
}

impl<'a> WeightedScan<'a> {
    pub fn new(query: &'a Query, weighing: Weighing<'a>) -> Self {
        let (rules, mut columns) = (query.board.rules(), Columns::default());
        let mut weighed = Vec::from_iter(query.candidates.iter().copied().zip(rules.chances(query.candidates)));
        weighed.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (candidates, shares): (Vec<Code>, Vec<f64>) = weighed.into_iter().unzip();
        columns.load(rules, &candidates);
        let joining =
            (0..shares.len()).map(|size| times_its_log(size as f64 + 1.0) - times_its_log(size as f64)).collect();
        Self { query, weighing, floor: weighing.floor(&shares), candidates, shares, columns, joining }
    }

    pub fn best_guess(&self) -> Result<Code> {
        let Query { board, known, candidates, choice, progress, .. } = *self.query;
        let mut leader = (self.candidates[0], Cost::NONE);
        if choice.ties == Ties::Consistent {
            leader = self.best_of(&self.candidates, leader);
        }
        let is_settled =
            choice.ties == Ties::Consistent && (choice.pool == Pool::Consistent || self.is_perfect(leader));
        if !is_settled {
            let symmetry = Symmetry::of_colors(board.rules(), known, candidates).under_any_prior();
            let guesses = match (choice.pool, choice.ties) {
                (Pool::Consistent, _) | (_, Ties::Random) => self.in_tie_order()?,
                _ => symmetry.guesses_within(&known.hints(board.rules()), progress),
            };
            leader = self.best_of(&guesses, leader);
        }
        self.winner(leader)
    }

    /// Scores every guess against every candidate, with no vectors, bounds or symmetry.
    pub fn best_guess_plainly(&self) -> Result<Code> {
        let costs = self.in_tie_order()?.into_iter().filter_map(|guess| {
            let splits = |partition: &Partition| partition.sizes().len() > 1;
            self.query.with_partition(guess, |parts| splits(parts).then(|| (guess, self.weighing.cost(parts))))
        });
        self.winner(costs.fold((self.candidates[0], Cost::NONE), better))
    }

    /// Up to `count` guesses, the best first.
    pub fn best_guesses(&self, count: usize) -> Result<Vec<Code>> {
        let (first, guesses) = (self.best_guess()?, self.in_tie_order()?);
        let costs_of = |batch: &[Code]| {
            let (mut scales, mut costs) = (self.scales(), Vec::new());
            dispatch!(self.query.board.tuning.level, simd => for guess in batch {
                costs.extend(self.cost_under(simd, &mut scales, guess, f64::INFINITY).map(|cost| (*guess, cost)));
            });
            costs
        };
        let batches = guesses.par_chunks(BATCH).filter(|_| !self.query.progress.is_cancelled());
        let mut ranked: Vec<Costed> = batches.flat_map_iter(costs_of).filter(|&(guess, _)| guess != first).collect();
        self.query.progress.check()?;
        // Sorted twice, so that those that tie keep their order.
        let mut places = Vec::from_iter(0..ranked.len());
        places.sort_by(|&a, &b| ranked[a].1.value.total_cmp(&ranked[b].1.value));
        places.chunk_by_mut(|&a, &b| !ranked[a].1.beats(ranked[b].1)).for_each(<[usize]>::sort_unstable);
        ranked = places.into_iter().take(count).map(|place| ranked[place]).collect();
        Ok([first].into_iter().chain(ranked.into_iter().map(|(guess, _)| guess)).take(count).collect())
    }

    /// Every guess that may be chosen.
    fn in_tie_order(&self) -> Result<Vec<Code>> {
        let mut guesses = self.query.pool()?;
        match self.query.choice.ties {
            Ties::Lowest => {}
            Ties::Random => guesses.sort_by_cached_key(|guess| guess.mix_into(self.query.seed)),
            Ties::Consistent => {
                guesses.retain(|guess| self.query.candidates.binary_search(guess).is_err());
                guesses.splice(..0, self.candidates.iter().copied());
            }
        }
        Ok(guesses)
    }

    fn winner(&self, (guess, _): Costed) -> Result<Code> {
        self.query.progress.check()?;
        if let Weighing::Formula(formula) = self.weighing {
            self.query.magnitude(formula, guess)?;
        }
        Ok(guess)
    }

    fn is_perfect(&self, (_, cost): Costed) -> bool {
        self.floor.is_some_and(|floor| floor >= cost.limit())
    }

    /// Batches start from one leader and are compared in their order, so threads cannot change the winner.
    fn best_of(&self, guesses: &[Code], leader: Costed) -> Costed {
        if guesses.len().saturating_mul(self.candidates.len()) < self.query.board.tuning.shared_from_pairs {
            return self.best_of_batch(guesses, leader);
        }
        let leaders: Vec<Costed> = guesses.par_chunks(BATCH).map(|batch| self.best_of_batch(batch, leader)).collect();
        leaders.into_iter().fold(leader, better)
    }

    fn best_of_batch(&self, guesses: &[Code], mut leader: Costed) -> Costed {
        let mut scales = self.scales();
        self.query.progress.call_back();
        dispatch!(self.query.board.tuning.level, simd => for guess in guesses {
            if self.is_perfect(leader) || self.query.progress.is_cancelled() {
                break;
            }
            if let Some(cost) = self.cost_under(simd, &mut scales, guess, leader.1.limit()) {
                leader = better(leader, (*guess, cost));
            }
        });
        leader
    }

    fn scales(&self) -> Scales {
        let (rules, mut tally) = (self.query.board.rules(), Tally::default());
        tally.prepare(rules, &self.columns);
        Scales { tally, share_of: vec![0.0; rules.reply_ids().count()], parts: Vec::new(), shares: Vec::new() }
    }

    /// Nothing if the guess rules no candidate out, or is seen to cost `limit` or more.
    #[inline(always)]
    fn cost_under<S: Simd>(&self, simd: S, scales: &mut Scales, guess: &Code, limit: f64) -> Option<Cost> {
        let Scales { tally, share_of, parts, shares } = scales;
        tally.parts().for_each(|(reply, _)| share_of[reply as usize] = 0.0);
        tally.clear();
        let mut room = self.floor.map_or(f64::INFINITY, |floor| limit - floor);
        for (chunk, shares) in self.shares.chunks(LANES).enumerate() {
            for (&reply, &share) in self.columns.replies(simd, chunk, guess).iter().zip(shares) {
                let (others, of_others) = (tally.count(reply) - 1, &mut share_of[reply as usize]);
                room -= match self.weighing {
                    Weighing::ExpectedSize => *of_others + share * f64::from(others),
                    _ => share * self.joining[others as usize],
                };
                *of_others += share;
                if room <= 0.0 {
                    return None;
                }
            }
        }
        parts.clear();
        parts.extend(tally.parts());
        shares.clear();
        shares.extend(parts.iter().map(|&(reply, _)| share_of[reply as usize]));
        (parts.len() > 1).then(|| self.weighing.cost(&Partition { shares, ..self.query.partition(parts) }))
    }
}

fn better(leader: Costed, later: Costed) -> Costed {
    if later.1.beats(leader.1) { later } else { leader }
}
