//! Depth-first branch and bound over sets of candidates.
//!
//! The total of a set is its size, since every candidate pays for the next guess, plus the totals of the parts that
//! this guess leaves. The lowest total is the least such sum over the guesses. Every part has a lower bound before it is
//! solved, so a guess is given up as soon as the sum of its bounds reaches the best total so far.
//!
//! For example, let 10 candidates have a best total of 24, and a guess leave parts of 4, 3 and 2 and one that wins. A
//! part of `n` totals at least `2n - 1`, so the guess totals at least 10 + 7 + 5 + 3 = 25, and loses unsearched.
//!
//! Where a position has a `sifter`, it refutes most guesses that pass that test. For the others, a part's bound is
//! raised in steps, each dearer than the last, and only while the guess is still alive:
//!
//! 1. from its size alone (`value_by_size`);
//! 2. from the transposition table, or from its own candidates if it is small (`recall`);
//! 3. from a set that is the same up to relabeling, or else by looking one move ahead (`raise`);
//! 4. by searching it just far enough to prove its share of what the guess lacks to lose (`share_the_proof`);
//! 5. by solving it, under the limit that the other parts leave (`solve`).

use std::sync::{Mutex, PoisonError};

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::journal::Journal;
use super::move_order::MoveOrder;
use super::node::Node;
use super::parts::{Part, Parts};
use super::space::{Space, least_total};
use super::survey::{Appraisal, SMALL};
use super::transpositions::{IMPOSSIBLE, Key, TranspositionTable, Value};
use super::weighted::Weighted;
use crate::engine::{Known, Symmetry};
use crate::game::Move;
use crate::support::{Result, locked};

/// The number of candidates from which threads share a position's guesses.
const SHARED_FROM: usize = 64;
/// Smaller sets are settled by their candidates sooner than they are looked up. Larger ones seldom are at all.
const REMEMBERED_FROM: usize = 9;
/// The largest set whose bound is raised by looking one move ahead. Beyond it such a bound is too loose to pay.
const LARGEST_RAISED: usize = 250;
/// The work, for each candidate, of dividing a set by a guess and looking up its parts.
const WORK_TO_DIVIDE: usize = 200;

pub(super) struct Solver<'a> {
    pub space: &'a Space<'a>,
    pub width: Option<u32>,
    pub table: TranspositionTable,
    pub journal: Option<&'a Journal>,
    /// What was known before the search's first position.
    pub known: Known<'a>,
    /// Under a prior, totals are in its units.
    pub weighted: Option<Weighted<'a>>,
}

/// The best guess so far at one position, and the guesses still to try. Threads share it.
struct Incumbent<'a> {
    order: MoveOrder<'a>,
    started: usize,
    /// Totals from here up are of no interest.
    limit: u64,
    /// The guess that set the limit, after its place in the order.
    best: Option<(usize, u32)>,
}

impl Solver<'_> {
    /// The lowest total and its guess, if that total is under `limit`. Otherwise a lower bound of at least `limit`.
    pub fn solve(&self, node: Node, limit: u64) -> Value {
        debug_assert!(node.set.is_sorted() && node.key == self.space.key_of(node.set, node.hints));
        let mut known = self.recall(&node);
        if known.guess.is_none() && node.set.len() >= REMEMBERED_FROM && known.total < limit {
            known = self.by_candidates(&node, known);
        }
        if known.guess.is_some() || known.total >= limit || self.is_stopped() {
            return known;
        }
        if let Some((weighted, each)) = self.weighted.and_then(|all| Some((all, all.shared_weight(node.set)?))) {
            let value = weighted.solve_evenly(node, each, limit);
            return self.keep(&node, None, Value { total: value.total.max(known.total), ..value });
        }
        let canonical_key = self.canonical_key(&node);
        known = self.with_relabeled(canonical_key, known).unwrap_or(known);
        if let Some(weighted) = self.weighted.filter(|_| known.total < limit && limit < IMPOSSIBLE) {
            let total = known.total.max(weighted.by_layers(&node, Some(limit)));
            known = self.keep(&node, canonical_key, Value { total, ..known });
        }
        if known.total >= limit {
            return known;
        }
        let (size, has_depth) = (node.set.len(), node.guesses_left < u32::MAX);
        let most = self.weight(node.set).checked_mul(node.guesses_left.into()).filter(|_| has_depth);
        let most = most.map_or(IMPOSSIBLE, |most| most.min(IMPOSSIBLE));
        self.space.spend(self.space.work_to_scan(size));
        let symmetry = self.symmetry(&node);
        let order = MoveOrder::new(self, &Node { branching: known.branching, ..node }, &symmetry, limit);
        let (branching, floor) = (order.branching, order.floor.max(known.total));
        let node = Node { branching, may_move_pegs: symmetry.moves_pegs(), ..node };
        let incumbent = Mutex::new(Incumbent { order, started: 0, limit: limit.min(most + 1), best: None });
        // The first guess alone, so that the others start with a good limit.
        let is_shared = size >= SHARED_FROM && self.space.threads > 1;
        self.try_guesses(&node, &incumbent, floor, if is_shared { 1 } else { usize::MAX });
        if is_shared {
            (0..self.space.threads)
                .into_par_iter()
                .for_each(|_| self.try_guesses(&node, &incumbent, floor, usize::MAX));
        }
        let Incumbent { limit, best, .. } = incumbent.into_inner().unwrap_or_else(PoisonError::into_inner);
        if self.is_stopped() {
            return known;
        }
        debug_assert!(best.is_none() || limit >= floor, "a lower bound was above a total that a guess reaches");
        let total = match best {
            Some(_) => limit,
            None if limit.max(floor) > most => IMPOSSIBLE,
            None => limit.max(floor).min(IMPOSSIBLE),
        };
        self.keep(
            &node,
            canonical_key,
            Value { total, guess: best.map(|(_, guess)| guess), branching, is_surveyed: true },
        )
    }

    /// Remembers what a search found, unless it was stopped, and near the root also in the journal.
    fn keep(&self, node: &Node, canonical_key: Option<Key>, value: Value) -> Value {
        if !self.is_stopped() {
            self.remember(node, canonical_key, value);
            let is_dear = node.set.len() > SMALL && node.moves.len() <= self.known.moves.len() + 2;
            self.journal.filter(|_| is_dear).inspect(|journal| journal.add(node.table_key(), node.set.len(), value));
        }
        value
    }

    /// What one guess adds to a set's total.
    #[inline]
    fn weight(&self, set: &[u32]) -> u64 {
        self.weighted.map_or(set.len() as u64, |weighted| weighted.weight(set))
    }

    pub fn solve_part(&self, node: &Node, parts: &Parts, part: &Part, limit: u64) -> Value {
        self.solve(Node { moves: &node.moves_to(self.space, parts, part), ..node.below(parts, part) }, limit)
    }

    /// Takes up to `most_guesses` from the order, and keeps any that beats the incumbent. None is below `floor`.
    fn try_guesses(&self, node: &Node, incumbent: &Mutex<Incumbent>, floor: u64, most_guesses: usize) {
        let (mut parts, mut values) = (Parts::default(), Vec::new());
        let mut sifter = locked(incumbent).order.sifter.clone();
        for _ in 0..most_guesses {
            let (Appraisal { guess, bound, .. }, place, limit) = {
                let incumbent = &mut *locked(incumbent);
                let is_open = incumbent.limit > floor && !self.is_stopped();
                let next = if is_open { incumbent.order.next(incumbent.limit, &mut parts) } else { None };
                let Some(next) = next else { return };
                incumbent.started += 1;
                (next, incumbent.started, incumbent.limit)
            };
            self.space.spend(WORK_TO_DIVIDE * node.set.len());
            if let Some(sifter) = &mut sifter {
                if sifter.refutes(&self.space.guesses[guess as usize], limit - bound) {
                    continue;
                }
                parts.divide(self.space, (node.set, node.hints), guess);
            }
            if node.set.len() >= SHARED_FROM && node.moves.len() == self.known.moves.len() + 1 {
                self.space.progress.set_fine_detail(format!("guess {place} for {} candidates", node.set.len()));
            } else if node.set.len() >= REMEMBERED_FROM {
                // Whoever would cancel the search may only get a say here.
                self.space.progress.call_back();
            }
            let total = self.total_of(node, &parts, &mut values, limit, &|_, _| {});
            if total < limit {
                let mut incumbent = locked(incumbent);
                // A tie goes to the earlier guess, whichever thread finishes first.
                if incumbent.best.is_none_or(|(best_place, _)| (total, place) < (incumbent.limit, best_place)) {
                    (incumbent.limit, incumbent.best) = (total, Some((place, guess)));
                }
            }
        }
    }

    /// The total after the guess that made `parts` if it is under `limit`, and otherwise some number from `limit` up.
    ///
    /// All the parts' bounds are raised by cheap means before any part is solved: most guesses lose on the way.
    /// `solved` is told of each part that is done.
    pub fn total_of(
        &self,
        node: &Node,
        parts: &Parts,
        values: &mut Vec<(Part, Value)>,
        limit: u64,
        solved: &(dyn Fn(&Part, u64) + Sync),
    ) -> u64 {
        let mut total = self.weight(node.set);
        values.clear();
        for part in &parts.list {
            let value = self.value_by_size(&node.below(parts, part));
            total = total.saturating_add(value.total);
            values.extend(value.guess.is_none().then_some((*part, value)));
        }
        values.sort_unstable_by_key(|(part, _)| (part.size, part.reply));
        for look_ahead in [false, true] {
            for (part, value) in values.iter_mut().rev().filter(|(_, value)| value.guess.is_none()) {
                if total >= limit {
                    return total;
                }
                let below = node.below(parts, part);
                let better = if look_ahead {
                    self.raise(&below, *value, || node.moves_to(self.space, parts, part))
                } else {
                    self.recall(&below)
                };
                total = total - value.total + better.total;
                *value = better;
            }
        }
        // With no limit to pass from part to part, they can be solved side by side. The largest start first.
        if node.set.len() >= SHARED_FROM && limit >= IMPOSSIBLE && total < IMPOSSIBLE && self.space.threads > 1 {
            let solve = |(part, _): &(Part, Value)| {
                let value = self.solve_part(node, parts, part, limit);
                solved(part, value.total);
                value.total
            };
            let bounds: u64 = values.iter().map(|(_, value)| value.total).sum();
            return values
                .iter()
                .rev()
                .par_bridge()
                .map(solve)
                .reduce(|| 0, u64::saturating_add)
                .saturating_add(total - bounds);
        }
        if limit < IMPOSSIBLE {
            total = self.share_the_proof(node, parts, values, total, limit);
        }
        // Small parts first, so that the costliest search has the tightest limit.
        for (part, value) in values {
            if total >= limit {
                break;
            }
            if value.guess.is_none() {
                total -= value.total;
                *value = self.solve_part(node, parts, part, if limit >= IMPOSSIBLE { limit } else { limit - total });
                total += value.total;
            }
            solved(part, value.total);
        }
        total
    }

    /// Tries to raise `total` to `limit` by asking each part for its share of the difference, and returns the new total.
    ///
    /// A bound takes ever longer to prove as it nears the true total. So a guess that loses by some margin is refuted
    /// sooner by a modest bound on every part than by solving some of them.
    fn share_the_proof(
        &self,
        node: &Node,
        parts: &Parts,
        values: &mut [(Part, Value)],
        mut total: u64,
        limit: u64,
    ) -> u64 {
        let is_open = |(_, value): &&mut (Part, Value)| value.guess.is_none();
        let weight = |part: &Part| self.weight(parts.members(part));
        let mut unasked: u64 = values.iter_mut().filter(is_open).map(|(part, _)| weight(part)).sum();
        for (part, value) in values.iter_mut().filter(is_open) {
            let Some(lacking @ 1..) = limit.checked_sub(total) else { break };
            // A fifth more than is due, since some parts will have less to give.
            let share = ((1.2 * lacking as f64 * weight(part) as f64 / unasked as f64).ceil() as u64).min(lacking);
            total -= value.total;
            *value = self.solve_part(node, parts, part, value.total + share);
            (total, unasked) = (total + value.total, unasked - weight(part));
        }
        total
    }

    /// Whether the search must end. Every value from then on is unfinished, and is neither kept nor used.
    #[inline]
    fn is_stopped(&self) -> bool {
        self.space.progress.is_cancelled() || self.journal.is_some_and(Journal::has_failed)
    }

    /// Why the search was stopped, if it was.
    pub fn check(&self) -> Result<()> {
        self.space.progress.check()?;
        self.journal.map_or(Ok(()), Journal::check)
    }

    /// Whether a search among so many codes is over too soon for its progress to matter.
    pub fn is_quick(&self, codes: usize) -> bool {
        // With fewer kinds of reply than four pegs have, even a small board is slow.
        codes <= 1500 && self.space.win >= 14
    }

    /// What follows from a set's size alone.
    #[inline]
    fn value_by_size(&self, node: &Node) -> Value {
        if let Some(weighted) = self.weighted {
            return weighted.value_by_ranks(node);
        }
        let total = least_total(node.set.len(), node.branching, node.guesses_left);
        let is_settled = node.set.len() <= 2 && total < IMPOSSIBLE;
        Value {
            total,
            guess: is_settled.then(|| self.space.as_guess[node.set[0] as usize]),
            branching: node.branching,
            is_surveyed: false,
        }
    }

    /// What is known without scanning the guesses.
    fn recall(&self, node: &Node) -> Value {
        let mut known = self.value_by_size(node);
        if known.guess.is_some() || known.total >= IMPOSSIBLE {
            return known;
        }
        if node.set.len() < REMEMBERED_FROM {
            known = self.by_candidates(node, known);
        }
        match known.guess.is_none().then(|| self.table.get(node.table_key())).flatten() {
            Some(value) => Value { total: value.total.max(known.total), ..value },
            None => known,
        }
    }

    /// A candidate that tells the others apart gives `2n - 1`. Failing that nothing beats `2n`, which a candidate gives
    /// if it leaves one pair.
    fn by_candidates(&self, node: &Node, known: Value) -> Value {
        if let Some(weighted) = self.weighted {
            return weighted.by_candidates(node, known);
        }
        let (twice, mut with_a_pair) = (2 * node.set.len() as u64, None);
        if known.total > twice || node.set.len() > SMALL.min(node.branching as usize + 2) {
            return known;
        }
        dispatch!(self.space.level, _simd => {
            for &secret in node.set {
                let guess = self.space.as_guess[secret as usize];
                match self.space.collisions(guess, node.set) {
                    0 => return Value { total: twice - 1, guess: Some(guess), ..known },
                    1 if node.guesses_left >= 3 => with_a_pair = with_a_pair.or(Some(guess)),
                    _ => {}
                }
            }
            Value { total: twice.max(known.total), guess: with_a_pair, ..known }
        })
    }

    /// All that is known of a set without a search.
    pub fn look_ahead(&self, node: &Node) -> Value {
        let known = self.recall(node);
        if known.guess.is_some() { known } else { self.raise(node, known, || node.moves.to_vec()) }
    }

    /// Looks one move ahead, unless that has been done.
    fn raise(&self, node: &Node, known: Value, moves: impl Fn() -> Vec<Move>) -> Value {
        let largest = if self.width.is_some() { SMALL } else { LARGEST_RAISED };
        if known.is_surveyed || node.set.len() > largest || known.total >= IMPOSSIBLE {
            return known;
        }
        let canonical_key = self.canonical_key(node);
        if let Some(value) = self.with_relabeled(canonical_key, known) {
            self.remember(node, None, value);
            return value;
        }
        self.space.spend(self.space.work_to_look_ahead(node.set.len()));
        let (total, branching) = match (self.weighted, &self.space.look_ahead) {
            (Some(weighted), _) => (weighted.by_layers(&Node { moves: &moves(), ..*node }, None), known.branching),
            (_, Some(engine)) => engine.bound(self.space, node, self.known, moves),
            _ => self.space.one_move_bound(node.set, node.hints, node.set.len() < REMEMBERED_FROM),
        };
        if self.is_stopped() {
            return known;
        }
        let branching = branching.min(known.branching);
        let total = total.max(known.total).max(self.value_by_size(&Node { branching, ..*node }).total);
        let value = Value { total, guess: None, branching, is_surveyed: true };
        self.remember(node, canonical_key, value);
        value
    }

    fn canonical_key(&self, node: &Node) -> Option<Key> {
        let may_share = self.weighted.is_none() || self.space.is_symmetric;
        let key = (may_share && node.set.len() >= REMEMBERED_FROM).then(|| self.space.canonical_key(node.set))??;
        Some(Node { key, ..*node }.table_key())
    }

    /// Adds what is known of a set that is the same up to relabeling. Its guess has other labels, so only bounds carry
    /// over.
    fn with_relabeled(&self, canonical_key: Option<Key>, known: Value) -> Option<Value> {
        let other = self.table.get(canonical_key?)?;
        Some(Value {
            total: other.total.max(known.total),
            guess: None,
            branching: other.branching.min(known.branching),
            is_surveyed: true,
        })
    }

    fn remember(&self, node: &Node, canonical_key: Option<Key>, value: Value) {
        self.table.put(node.table_key(), node.set.len(), value);
        if let Some(key) = canonical_key {
            self.table.put(key, node.set.len(), value);
        }
    }

    pub fn known_at<'b>(&'b self, node: &Node<'b>) -> Known<'b> {
        Known { moves: node.moves, ..self.known }
    }

    pub fn symmetry(&self, node: &Node) -> Symmetry<'_> {
        let known = self.known_at(node);
        let symmetry = Symmetry::of_colors(self.space.rules, known, &self.space.codes(node.set));
        match self.space.is_symmetric {
            false => symmetry.under_any_prior(),
            true if node.may_move_pegs => symmetry.with_pegs(known),
            true => symmetry,
        }
    }
}
