//! Picks the quickest way to the best guess of one position.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::bounds::{Prospect, find_prospects};
use super::choice::Leader;
use super::families::Families;
use super::family_scan::FamilyScan;
use super::lanes::{LANES, word_of};
use super::list_scan::ListScan;
use super::query::Context;
use super::{Columns, Pool, Query, Symmetry, Ties};
use crate::game::Code;
use crate::support::Result;

/// The number of guess-and-candidate pairs from which threads share one position.
const SHARED_FROM_PAIRS: usize = 1 << 24;
/// The number of guesses that a list scan takes at a time.
const BATCH: usize = 256;

/// Memory that one thread reuses from position to position.
#[derive(Default)]
struct Scratch {
    columns: Columns,
    peg_words: Vec<u32>,
    prospects: Vec<Prospect>,
    list_scan: ListScan,
    family_scan: FamilyScan,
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
        // Either of two candidates tells them apart, and nothing convex costs less than that.
        let is_obvious = self.choice.ties == Ties::Consistent && self.heuristic.convex().is_some();
        match *self.candidates {
            [only] => Ok(only),
            [first, _] if is_obvious => Ok(first),
            _ => Scratch::lend(|scratch| self.search(scratch)).winner(),
        }
    }

    fn search(&self, scratch: &mut Scratch) -> Leader {
        let (rules, size) = (self.board.rules(), self.candidates.len());
        let (convex, consistent_only) = (self.heuristic.convex(), self.choice.pool == Pool::Consistent);
        scratch.columns.load(rules, self.candidates);
        let candidates_seen = size <= if consistent_only { 2 * LANES } else { LANES };
        let context =
            Context { query: self, rules, convex, columns: &scratch.columns, peg_words: &[], candidates_seen };

        // Candidates are good guesses, and the cost of one prunes the rest. In a small position one is often perfect.
        let mut leader = Leader::new(self.choice.ties, self.seed);
        if candidates_seen {
            let _ = scratch.list_scan.run(&context, self.candidates, true, &mut leader);
            if consistent_only || (convex.is_some() && leader.limit(Code::from_fn(rules.pegs(), |_| 0), false) == 0) {
                return leader;
            }
        } else {
            let _ =
                scratch.list_scan.run(&context, &[1, 2, 3].map(|n| self.candidates[n * size / 4]), true, &mut leader);
        }

        let symmetry = self.symmetry();
        let list = match consistent_only {
            true => Some(self.candidates.iter().copied().filter(|&code| symmetry.keeps(code)).collect()),
            false => symmetry.moves_pegs().then(|| symmetry.guesses()),
        };
        // Anagrams are rare, so families of words pay only through their bounds.
        if rules.feedback().is_peg_by_peg() || (rules.words().is_some() && convex.is_none()) {
            return context.scan_lists(list, &symmetry, &mut scratch.list_scan, leader);
        }
        let listed = list.map(|list| Families::of_list(rules, list.into_iter()));
        let families = listed.as_ref().unwrap_or_else(|| self.board.families());
        scratch.peg_words.clear();
        for code in self.candidates {
            scratch.peg_words.extend(code.pegs().iter().map(|&color| word_of(color)));
        }
        let context = Context { peg_words: &scratch.peg_words, ..context };
        find_prospects(&context, families, &symmetry, &leader, &mut scratch.prospects);
        context.scan_families(families, &scratch.prospects, &mut scratch.family_scan, leader)
    }

    fn symmetry(&self) -> Symmetry<'_> {
        let rules = self.board.rules();
        if self.choice.ties == Ties::Random {
            return Symmetry::none(rules);
        }
        let symmetry = Symmetry::of_colors(rules, self.known, self.candidates);
        // Listing the distinct guesses pays once scoring a guess costs more than checking it.
        let pays_from = match (rules.feedback().is_peg_by_peg(), self.heuristic.convex().is_some()) {
            // The heuristic may read the marks.
            (true, false) => usize::MAX,
            // The unit tests play small boards, and must reach this path too.
            _ if self.known.moves.is_empty() || cfg!(test) => 0,
            (true, true) => 200,
            (false, false) => 500,
            (false, true) => 20_000,
        };
        if self.candidates.len() >= pays_from { symmetry.with_pegs(self.known) } else { symmetry }
    }
}

impl Context<'_> {
    fn is_shared(&self, guesses: usize) -> bool {
        self.query.candidates.len().saturating_mul(guesses) >= SHARED_FROM_PAIRS && rayon::current_num_threads() > 1
    }

    /// Scans `list`, or else every guess that symmetry keeps.
    fn scan_lists(
        &self,
        list: Option<Vec<Code>>,
        symmetry: &Symmetry,
        scan: &mut ListScan,
        mut leader: Leader,
    ) -> Leader {
        let may_win = !self.candidates_seen;
        let is_large = self.query.candidates.len() > BATCH && self.is_shared(self.rules.guess_count() as usize);
        if is_large {
            let scan_batch = |mut leader: Leader, batch: &[Code]| {
                let _ = Scratch::lend(|scratch| scratch.list_scan.run(self, batch, may_win, &mut leader));
                leader
            };
            let list = list.unwrap_or_else(|| symmetry.guesses());
            return list.par_chunks(LANES).fold(|| leader, scan_batch).reduce(|| leader, Leader::merge);
        }
        let mut rest = Vec::new();
        if list.is_none() {
            let _ = symmetry.visit_guesses(&mut |guess| {
                rest.push(guess);
                if rest.len() == BATCH {
                    let flow = scan.run(self, &rest, may_win, &mut leader);
                    rest.clear();
                    return flow;
                }
                ControlFlow::Continue(())
            });
        }
        let _ = scan.run(self, &list.unwrap_or(rest), may_win, &mut leader);
        leader
    }

    fn scan_families(
        &self,
        families: &Families,
        prospects: &[Prospect],
        scan: &mut FamilyScan,
        leader: Leader,
    ) -> Leader {
        // Threads draw from one queue and share the lowest cost, so the best prospects still come first.
        let (next, lowest_cost) = (AtomicUsize::new(0), AtomicU64::new(leader.cost()));
        if !self.is_shared(families.block_count() * LANES) {
            return scan.run(self, families, &mut prospects.iter(), &lowest_cost, leader);
        }
        let take_part = |_| {
            let mut queue = std::iter::from_fn(|| prospects.get(next.fetch_add(1, Relaxed)));
            Scratch::lend(|scratch| scratch.family_scan.run(self, families, &mut queue, &lowest_cost, leader))
        };
        (0..rayon::current_num_threads()).into_par_iter().map(take_part).reduce(|| leader, Leader::merge)
    }
}
