//! The best guess where the candidates differ in weight.
//!
//! Each guess is scored by itself, against 32 candidates at a time. Guesses come in the order of the tie rule, and the
//! first that ties with the lowest cost wins. Where it applies, `filter` first rules out all but a few.
//!
//! Entropy and expected size are lowest when every candidate has a part to itself, and each candidate that joins a
//! part adds to them. The heaviest candidates come first, so most guesses are seen to lose within a few.

use fearless_simd::{Simd, dispatch};

use super::contenders::{Contenders, Costed};
use super::filter::WeightedFilter;
use crate::engine::heuristic::{Partition, Pool, RealCost, Ties, WeightedCost, times_its_log};
use crate::engine::layout::{Columns, GuessMultisets, Tally};
use crate::engine::position::{Query, Symmetry};
use crate::engine::simd::LANES;
use crate::engine::tuning::FastPath;
use crate::game::{Code, ReplyId};
use crate::support::{Result, map_chunks_in_parallel, sort_by};

/// The number of guesses that one thread takes at a time.
const BATCH: usize = 512;
/// So many of the heaviest candidates are scored before any filter, to give it a cutoff.
const SCORED_FIRST: usize = 32;

pub(crate) struct WeightedScan<'a> {
    query: &'a Query<'a>,
    weighted_cost: WeightedCost<'a>,
    /// The heaviest candidate comes first, and the lowest code among equals.
    candidates: Vec<Code>,
    shares: Vec<f64>,
    columns: Columns,
    /// No guess costs less than this, if the cost has such a bound.
    bound: Option<f64>,
    /// For each size, the least entropy that a part loses for each share that joins it, being no heavier than the rest.
    joining: Vec<f64>,
}

/// One guess's parts. It is reused from guess to guess.
struct WeightedParts {
    tally: Tally,
    /// For each reply, its part's share of the weight.
    share_of: Vec<f64>,
    parts: Vec<(ReplyId, u32)>,
    shares: Vec<f64>,
}

impl<'a> WeightedScan<'a> {
    pub fn new(query: &'a Query, weighted_cost: WeightedCost<'a>) -> Self {
        let (rules, mut columns) = (query.board.rules(), Columns::default());
        let mut weighed = Vec::from_iter(query.candidates.iter().copied().zip(rules.chances(query.candidates)));
        sort_by(&mut weighed, |a, b| b.1.total_cmp(&a.1));
        let (candidates, shares): (Vec<Code>, Vec<f64>) = weighed.into_iter().unzip();
        columns.load(rules, &candidates);
        let joining =
            (0..shares.len()).map(|size| times_its_log(size as f64 + 1.0) - times_its_log(size as f64)).collect();
        Self { query, weighted_cost, bound: weighted_cost.bound(&shares), candidates, shares, columns, joining }
    }

    pub fn best_guess(&self) -> Result<Code> {
        let Query { board, known, choice, progress, .. } = *self.query;
        if let Some(contenders) = self.best_of_filtered() {
            return self.winner(&contenders);
        }
        let mut contenders = Contenders::default();
        if choice.ties == Ties::Consistent {
            contenders = self.best_of(&self.candidates, contenders);
        }
        let is_settled =
            choice.ties == Ties::Consistent && (choice.pool == Pool::Consistent || self.is_settled(&contenders));
        if !is_settled {
            let guesses = match (choice.pool, choice.ties) {
                (Pool::Consistent, _) | (_, Ties::Random) => self.in_tie_order(self.query.pool()?),
                _ => self.symmetry().guesses_within(&known.hints(board.rules()), progress),
            };
            contenders = self.best_of(&guesses, contenders);
        }
        self.winner(&contenders)
    }

    /// Scores only the guesses that pass the filter. Gives nothing for a position that the filter does not suit.
    fn best_of_filtered(&self) -> Option<Contenders> {
        let (Query { board, known, choice, .. }, count) = (*self.query, self.candidates.len());
        let (rules, bound) = (board.rules(), self.bound?);
        // Anagrams are rare among words, so their multisets would leave the vectors nearly empty.
        let suits = board.tuning.uses(FastPath::WeightedFilter)
            && rules.feedback().counts_exact_pegs()
            && rules.words().is_none()
            && known.hints(rules).is_empty()
            && (choice.pool == Pool::All || count > SCORED_FIRST);
        let heaviest =
            suits.then(|| self.best_of(&self.candidates[..count.min(SCORED_FIRST)], Contenders::default()))?;
        let known_cost = heaviest.cutoff();
        let earlier = if choice.ties == Ties::Consistent { heaviest } else { Contenders::default() };
        if self.is_settled(&earlier) {
            return Some(earlier);
        }
        let listed =
            (choice.pool == Pool::Consistent).then(|| GuessMultisets::of_list(rules, self.candidates.iter().copied()));
        let multisets = listed.as_ref().unwrap_or_else(|| board.multisets());
        let candidates = (&self.candidates[..], &self.shares[..], &self.columns);
        let filter = WeightedFilter::new(self.query, self.weighted_cost, multisets, self.symmetry(), candidates);
        // Where the rest of the tie rule goes by code, the filter stops at the lowest guess that seems perfect. If that
        // guess only merges candidates too light for the filter to see, it runs again to the end.
        let goes_by_code = choice.ties == Ties::Lowest || choice.ties == Ties::Consistent && count <= SCORED_FIRST;
        [Some(bound).filter(|_| goes_by_code && multisets.ascend), None].into_iter().find_map(|least| {
            let survivors = filter.run(known_cost, least);
            let contenders = self.best_of(&self.in_tie_order(survivors.guesses()), earlier.clone());
            (survivors.last.is_none() || self.is_settled(&contenders)).then_some(contenders)
        })
    }

    /// Under random ties, mirror images must each have their chance of being drawn.
    fn symmetry(&self) -> Symmetry<'a> {
        let Query { board, known, candidates, choice, .. } = *self.query;
        match choice.ties {
            Ties::Random => Symmetry::none(board.rules()),
            _ => Symmetry::of_colors(board.rules(), known, candidates).under_any_prior(),
        }
    }

    /// Scores every guess against every candidate, with no vectors, bounds or symmetry.
    pub fn best_guess_plainly(&self) -> Result<Code> {
        let costs = self.in_tie_order(self.query.pool()?).into_iter().filter_map(|guess| {
            let splits = |partition: &Partition| partition.sizes().len() > 1;
            self.query.with_partition(guess, |parts| splits(parts).then(|| (guess, self.weighted_cost.cost(parts))))
        });
        let mut contenders = Contenders::default();
        costs.for_each(|(guess, cost)| contenders.offer(guess, cost));
        self.winner(&contenders)
    }

    /// Up to `count` guesses, the best first.
    pub fn best_guesses(&self, count: usize) -> Result<Vec<Code>> {
        let (first, guesses) = (self.best_guess()?, self.in_tie_order(self.query.pool()?));
        let costs_of = |batch: &[Code]| {
            let (mut weighted_parts, mut costs) = (self.weighted_parts(), Vec::new());
            dispatch!(self.query.board.tuning.level, simd => for guess in batch.iter().take_while(|_| !self.query.progress.is_cancelled()) {
                let cost = self.cost_under(simd, &mut weighted_parts, guess, f64::INFINITY);
                costs.extend(cost.map(|cost| Costed { guess: *guess, cost }));
            });
            costs
        };
        let costed: Vec<Costed> = map_chunks_in_parallel(&guesses, BATCH, costs_of).concat();
        self.query.progress.check()?;
        let mut places = Vec::from_iter(0..costed.len());
        sort_by(&mut places, |&a, &b| costed[a].cost.value.total_cmp(&costed[b].cost.value));
        // Those that tie with the lowest cost go back into the order of the tie rule, and so on with the rest.
        let mut rest = &mut places[..];
        while let Some(&lowest) = rest.first() {
            let ties = rest[1..].iter().take_while(|&&place| costed[place].cost.ties_with(costed[lowest].cost)).count();
            let tied;
            (tied, rest) = rest.split_at_mut(1 + ties);
            sort_by(tied, usize::cmp);
        }
        let others = places.into_iter().map(|place| costed[place].guess).filter(|&guess| guess != first);
        Ok([first].into_iter().chain(others).take(count).collect())
    }

    /// Puts guesses that ascend into the order of the tie rule.
    fn in_tie_order(&self, mut guesses: Vec<Code>) -> Vec<Code> {
        match self.query.choice.ties {
            Ties::Lowest => {}
            Ties::Random => guesses.sort_by_cached_key(|guess| guess.mix_into(self.query.seed)),
            Ties::Consistent => {
                let first = Vec::from_iter(self.candidates.iter().filter(|code| guesses.binary_search(code).is_ok()));
                guesses.retain(|guess| self.query.candidates.binary_search(guess).is_err());
                guesses.splice(..0, first.into_iter().copied());
            }
        }
        guesses
    }

    fn winner(&self, contenders: &Contenders) -> Result<Code> {
        self.query.progress.check()?;
        let guess = contenders.best().map_or(self.candidates[0], |best| best.guess);
        if let WeightedCost::Formula(formula) = self.weighted_cost {
            self.query.magnitude(formula, guess)?;
        }
        Ok(guess)
    }

    /// Whether the best guess would tie even with a guess that told all the candidates apart, so that no later one can win.
    fn is_settled(&self, contenders: &Contenders) -> bool {
        let ties_with =
            |value| contenders.best().is_some_and(|Costed { cost, .. }| cost.ties_with(RealCost { value, ..cost }));
        self.bound.is_some_and(ties_with)
    }

    fn best_of(&self, guesses: &[Code], earlier: Contenders) -> Contenders {
        if !self.query.is_worth_sharing(guesses.len()) {
            return self.best_of_batch(guesses, earlier, &|contenders| self.is_settled(contenders));
        }
        // A batch cannot stop early, since its lowest cost decides which guesses of the batches before it tie.
        let of_batch = |batch: &[Code]| self.best_of_batch(batch, earlier.clone(), &|_| false);
        let by_batch = map_chunks_in_parallel(guesses, BATCH, of_batch);
        by_batch.into_iter().fold(earlier, Contenders::followed_by)
    }

    fn best_of_batch(
        &self,
        guesses: &[Code],
        mut contenders: Contenders,
        is_done: &dyn Fn(&Contenders) -> bool,
    ) -> Contenders {
        let mut weighted_parts = self.weighted_parts();
        self.query.progress.call_back();
        dispatch!(self.query.board.tuning.level, simd => for guess in guesses {
            if self.query.progress.is_cancelled() {
                break;
            }
            if let Some(cost) = self.cost_under(simd, &mut weighted_parts, guess, contenders.cutoff()) {
                contenders.offer(*guess, cost);
                if is_done(&contenders) {
                    break;
                }
            }
        });
        contenders
    }

    fn weighted_parts(&self) -> WeightedParts {
        let (rules, mut tally) = (self.query.board.rules(), Tally::default());
        tally.prepare(rules, &self.columns);
        WeightedParts { tally, share_of: vec![0.0; rules.reply_ids().count()], parts: Vec::new(), shares: Vec::new() }
    }

    /// The cost of a guess, or nothing if it rules no candidate out, or is seen to cost `cutoff` or more.
    #[inline(always)]
    fn cost_under<S: Simd>(
        &self,
        simd: S,
        weighted_parts: &mut WeightedParts,
        guess: &Code,
        cutoff: f64,
    ) -> Option<RealCost> {
        let WeightedParts { tally, share_of, parts, shares } = weighted_parts;
        tally.parts().for_each(|(reply, _)| share_of[reply as usize] = 0.0);
        tally.clear();
        let mut room = self.bound.map_or(f64::INFINITY, |bound| cutoff - bound);
        for (chunk, shares) in self.shares.chunks(LANES).enumerate() {
            for (&reply, &share) in self.columns.replies(simd, chunk, guess).iter().zip(shares) {
                let (others, of_others) = (tally.count(reply) - 1, &mut share_of[reply as usize]);
                room -= match self.weighted_cost {
                    WeightedCost::ExpectedSize => *of_others + share * f64::from(others),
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
        (parts.len() > 1).then(|| self.weighted_cost.cost(&Partition { shares, ..self.query.partition(parts) }))
    }
}
