//! The best guess of one position, in three steps: score a few candidates to have a leader to beat, choose a
//! [`Plan`] for the other guesses, and run it. A small position is often settled before it needs a plan: see `by_mixes`
//! and `lowest_guesses`.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::by_families::ByFamilies;
use super::by_mixes::ByMixes;
use super::lanes::LANES;
use super::leader::Leader;
use super::list_scan::ListScan;
use super::lowest_guesses::LowestGuesses;
use super::plan::{Guesses, Kernel, Plan};
use super::query::Scan;
use super::round_robin::RoundRobin;
use super::weighted_scan::WeightedScan;
use super::{Columns, Form, Pool, Query, Ties};
use crate::game::Code;
use crate::support::Result;
use crate::support::text::counted;

/// The number of guesses that a list scan takes at a time.
const BATCH: usize = 256;
/// A scan of fewer families or batches is too short to show progress.
const METERED_FROM: usize = 64;
/// A position with this many candidates takes long enough to be named in the progress.
const NAMED_FROM: usize = 1 << 22;

/// Memory that one thread reuses from position to position.
#[derive(Default)]
struct Scratch {
    columns: Columns,
    list_scan: ListScan,
    by_mixes: ByMixes,
    by_families: ByFamilies,
}

impl Scratch {
    fn lend<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        // A stack, because a thread that waits for others takes up further positions meanwhile.
        type Spares = Vec<Box<Scratch>>;
        thread_local!(static SPARES: RefCell<Spares> = const { RefCell::new(Vec::new()) });
        const LARGEST_KEPT: usize = 1 << 10;
        let mut scratch = SPARES.with_borrow_mut(Vec::pop).unwrap_or_default();
        let result = work(&mut scratch);
        if scratch.columns.chunks() <= LARGEST_KEPT {
            SPARES.with_borrow_mut(|spares| spares.push(scratch));
        }
        result
    }
}

impl Query<'_> {
    pub fn best_guess(&self) -> Result<Code> {
        debug_assert!(!self.candidates.is_empty() && self.candidates.is_sorted());
        if let Some(weighing) = self.weighing() {
            return WeightedScan::new(self, weighing).best_guess();
        }
        // Either of two candidates tells them apart, and nothing costs less than that.
        let is_obvious = self.choice.ties == Ties::Consistent && self.margins.surcharges[1] == 0;
        match (self.candidates, self.heuristic.form()) {
            (&[only], _) => Ok(only),
            (&[first, _], Form::Terms(terms)) if is_obvious && terms.frees_single_candidates() => Ok(first),
            (_, Form::Formula(formula)) => self.best_under(formula, |query| query.best_guess()),
            _ => self.final_leader()?.winner(),
        }
    }

    pub(super) fn final_leader(&self) -> Result<Leader> {
        let leader = Scratch::lend(|scratch| self.find_leader(scratch));
        if self.candidates.len() >= NAMED_FROM {
            self.progress.set_fine_detail(String::new());
        }
        // A cancelled scan stops short, so its leader means nothing.
        self.progress.check()?;
        Ok(leader)
    }

    fn find_leader(&self, scratch: &mut Scratch) -> Leader {
        let Scratch { columns, list_scan, by_mixes, by_families } = scratch;
        columns.load(self.board.rules(), self.candidates);
        let few = if self.choice.pool == Pool::Consistent { 2 * LANES } else { LANES };
        let scan = Scan { candidates_seen: self.candidates.len() <= few, ..Scan::new(self, columns) };
        let mut leader = scan.best_of_some_candidates(list_scan);
        if scan.is_settled_by(&leader) || scan.is_cancelled() {
            return leader;
        }
        if ByMixes::suit(&scan) && by_mixes.settle(&scan, list_scan, &mut leader) {
            return leader;
        }
        if LowestGuesses::suit(&scan) && self.board.lowest_guesses().settle(&scan, list_scan, &mut leader) {
            return leader;
        }
        let plan = Plan::for_query(self);
        match plan.kernel {
            _ if scan.is_cancelled() => leader,
            Kernel::List => scan.by_list(plan, list_scan, leader),
            Kernel::Family | Kernel::Bits => by_families.run(scan, plan, leader),
        }
    }
}

impl Scan<'_> {
    /// Candidates are good guesses, and the cost of one prunes the rest.
    fn best_of_some_candidates(&self, list_scan: &mut ListScan) -> Leader {
        let (candidates, mut leader) = (self.query.candidates, Leader::new(self.query));
        if let Some(round_robin) = RoundRobin::play(self) {
            round_robin.offer_the_best(self, list_scan, &mut leader);
            return leader;
        }
        let quartiles = [1, 2, 3].map(|n| candidates[n * candidates.len() / 4]);
        let _ = list_scan.run(self, if self.candidates_seen { candidates } else { &quartiles }, true, &mut leader);
        leader
    }

    /// Whether no guess that is still to be scored could take the lead.
    ///
    /// In a small position a candidate often tells all the others apart, and so costs as little as any guess can. The
    /// rival to fear then is the lowest code of all, which cannot win: if even at that cost it would lose the tie, so
    /// would every other.
    fn is_settled_by(&self, leader: &Leader) -> bool {
        let floor = self.terms.map(|terms| terms.floors.of_position(self.query.candidates.len()));
        let is_perfect = || floor.is_some_and(|floor| leader.limit(self.lowest_code(), false) <= floor);
        self.candidates_seen && (self.query.choice.pool == Pool::Consistent || is_perfect())
    }

    pub(super) fn is_large(&self, guesses: usize) -> bool {
        self.query.candidates.len().saturating_mul(guesses) >= self.query.board.tuning.shared_from_pairs
    }

    /// Says that the piece of work at `index` has been taken up.
    pub(super) fn report(&self, index: usize, pieces: usize) {
        if let Some(meter) = self.query.meter.filter(|_| pieces >= METERED_FROM) {
            meter.reach(index, pieces);
        }
        if self.query.candidates.len() >= NAMED_FROM {
            let (turn, candidates) = (self.query.known.turn(), counted(self.query.candidates.len(), "candidate"));
            let status = format!("move {turn}, {candidates}, batch {} of {pieces}", pieces.min(index + 1));
            self.query.progress.set_fine_detail(status);
        }
    }

    fn by_list(&self, plan: Plan, list_scan: &mut ListScan, mut leader: Leader) -> Leader {
        let may_win = !self.candidates_seen;
        let listed = match plan.guesses {
            Guesses::Listed(guesses) => Some(guesses),
            Guesses::Unlisted | Guesses::SharedWithSiblings => None,
        };
        if self.query.candidates.len() > BATCH && self.is_large(self.rules.guess_count() as usize) {
            let (guesses, begun) =
                (listed.unwrap_or_else(|| plan.symmetry.guesses(self.query.progress)), AtomicUsize::new(0));
            let scan_batch = |mut leader: Leader, batch: &[Code]| {
                self.report(begun.fetch_add(1, Relaxed), guesses.len().div_ceil(LANES));
                let _ = Scratch::lend(|scratch| scratch.list_scan.run(self, batch, may_win, &mut leader));
                leader
            };
            return guesses
                .par_chunks(LANES)
                .fold(|| leader.clone(), scan_batch)
                .reduce(|| leader.clone(), Leader::merge);
        }
        // Guesses are generated a batch at a time, since a perfect one ends the scan.
        let mut batch = Vec::new();
        if listed.is_none() {
            let _ = plan.symmetry.visit_guesses(&mut |guess| {
                batch.push(guess);
                if batch.len() == BATCH {
                    let flow = list_scan.run(self, &batch, may_win, &mut leader);
                    batch.clear();
                    return flow;
                }
                ControlFlow::Continue(())
            });
        }
        let _ = listed
            .unwrap_or(batch)
            .chunks(BATCH)
            .try_for_each(|batch| list_scan.run(self, batch, may_win, &mut leader));
        leader
    }
}
