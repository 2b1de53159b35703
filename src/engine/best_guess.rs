//! The best guess of one position: the engine's entry point.
//!
//! Take Knuth's strategy after 1122 got no peg at all, which leaves 256 candidates. Three of them are scored first, and
//! the lowest of their largest parts becomes the cutoff. The guesses are then taken a color multiset at a time.
//! Those that mirror lower ones, as 4456 mirrors 3345, are skipped, and most others are ruled out by a bound without any
//! of their guesses being scored. What is left is 3345, whose largest part is 46.

use std::cell::RefCell;

use super::heuristic::{Form, Pool, Ties};
use super::layout::Columns;
use super::multisets::MultisetSearch;
use super::position::Query;
use super::scan::{BestSoFar, CanWin, Kernel, ListScan, Plan, Scan};
use super::small::{ClassSearch, LowestGuesses};
use super::weighted::WeightedScan;
use crate::game::Code;
use crate::support::Result;

impl Query<'_> {
    pub fn best_guess(&self) -> Result<Code> {
        debug_assert!(!self.candidates.is_empty() && self.candidates.is_sorted());
        if let Some(cost) = self.weighted_cost() {
            return WeightedScan::new(self, cost).best_guess();
        }
        let favours_a_win =
            self.choice.ties == Ties::Consistent && self.comparison.surcharges[CanWin::Yes as usize] == 0;
        match (self.candidates, self.heuristic.form()) {
            (&[only], _) => Ok(only),
            // Either of two candidates tells them apart, and nothing costs less than that.
            (&[first, _], Form::Terms(terms)) if favours_a_win && terms.frees_single_candidates() => Ok(first),
            // A formula's real costs are made whole numbers, and the query comes back here with those.
            (_, Form::Formula(formula)) => self.best_under(formula, |query| query.best_guess()),
            _ => self.best_of_all()?.winner(),
        }
    }

    /// Considers every guess of the pool, under a heuristic whose costs are whole numbers.
    pub(super) fn best_of_all(&self) -> Result<BestSoFar> {
        let best = Scratch::lend(|scratch| self.run_steps(scratch));
        // A cancelled scan stops short, so its best guess means nothing.
        self.progress.check()?;
        Ok(best)
    }

    fn run_steps(&self, scratch: &mut Scratch) -> BestSoFar {
        let Scratch { columns, list_scan, class_search, multiset_search } = scratch;

        // Step 1. Lay the candidates out for the vector code.
        columns.load(self.board.rules(), self.candidates);
        let scan = &Scan::new(self, columns);

        // Step 2. Score some candidates. They are good guesses, so they set a tight cutoff for the rest.
        let mut best = best_of_some_candidates(scan, list_scan);

        // Step 3. Stop if one of them cannot be beaten, as happens in most small positions.
        if cannot_be_beaten(scan, &best) || scan.is_cancelled() {
            return best;
        }

        // Step 4. In a small position of many anagrams, try the few classes of guesses that differ there. In a tiny one, look
        // for a perfect guess among the lowest.
        if ClassSearch::suits(scan) && class_search.settle(scan, list_scan, &mut best) {
            return best;
        }
        if LowestGuesses::new(scan).is_some_and(|lowest| lowest.settle(scan, list_scan, &mut best)) {
            return best;
        }

        // Step 5. Choose a kernel, and the symmetry by which it may skip guesses that mirror a lower one.
        let plan = Plan::new(scan);

        // Step 6. Score the guesses: by multiset where replies count pegs, and otherwise one at a time.
        let best = match plan.kernel {
            _ if scan.is_cancelled() => best,
            Kernel::Bytes | Kernel::Bits => multiset_search.run(scan, plan, best),
            Kernel::List => list_scan.run_plan(scan, plan, best),
        };
        scan.end_report();
        best
    }
}

/// Scores all the candidates of a small position, and three of a large one.
fn best_of_some_candidates(scan: &Scan, list_scan: &mut ListScan) -> BestSoFar {
    let (candidates, mut best) = (scan.query.candidates, BestSoFar::new(scan.query));
    let quartiles = [1, 2, 3].map(|n| candidates[n * candidates.len() / 4]);
    let guesses = if scan.scores_candidates_first { candidates } else { &quartiles };
    let _ = list_scan.run(scan, guesses, CanWin::Yes, &mut best);
    best
}

/// Whether no guess that is still to be scored could beat the best candidate.
///
/// That holds once every candidate has been scored, if only candidates may be played. It also holds if even the lowest
/// code, which wins the most ties, would lose at the least cost that any guess can have.
fn cannot_be_beaten(scan: &Scan, best: &BestSoFar) -> bool {
    let least_cost = scan.terms.map(|terms| terms.bounds.of_position(scan.query.candidates.len()));
    let is_perfect = || least_cost.is_some_and(|least| best.cutoff(scan.lowest_code(), CanWin::No) <= least);
    scan.scores_candidates_first && (scan.query.choice.pool == Pool::Consistent || is_perfect())
}

/// Memory that one thread reuses from position to position.
#[derive(Default)]
struct Scratch {
    columns: Columns,
    list_scan: ListScan,
    class_search: ClassSearch,
    multiset_search: MultisetSearch,
}

impl Scratch {
    fn lend<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        // The spares are a stack, because a thread that waits for others takes up further positions meanwhile.
        type Spares = Vec<Box<Scratch>>;
        thread_local!(static SPARES: RefCell<Spares> = const { RefCell::new(Vec::new()) });
        /// The memory of a position with more chunks of candidates is given back, since few positions need so much.
        const LARGEST_KEPT: usize = 1 << 10;
        let mut scratch = SPARES.with_borrow_mut(Vec::pop).unwrap_or_default();
        let result = work(&mut scratch);
        if scratch.columns.chunks() <= LARGEST_KEPT {
            SPARES.with_borrow_mut(|spares| spares.push(scratch));
        }
        result
    }
}
