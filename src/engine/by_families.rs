//! Runs a plan whose kernel takes the guesses a family at a time: bounds them, and scans those that are left.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::bit_scan::{BitLayout, BitScan};
use super::bounds::{Prospect, find_prospects};
use super::convex_bound::ConvexBound;
use super::cutoff::Cutoff;
use super::families::Families;
use super::family_scan::FamilyScan;
use super::lanes::{DOUBLE_LANES, word_of};
use super::leader::Leader;
use super::mixes::Mixes;
use super::plan::{Guesses, Kernel, Plan};
use super::query::Scan;
use crate::game::MAX_PEGS;

/// In a small position an early family often has a perfect guess. So only so many blocks of families are bounded at
/// first, and then ever more.
const BOUNDED_AT_FIRST: usize = 2;
/// The most promising few families give a leader that rules out most of the others, which then need no sorting.
const SCANNED_AT_FIRST: usize = 4;

/// Memory that is reused from position to position.
#[derive(Default)]
pub(super) struct ByFamilies {
    mixes: Mixes,
    peg_words: Vec<u32>,
    bits: BitLayout,
    prospects: Vec<Prospect>,
    kernels: Kernels,
}

#[derive(Default)]
struct Kernels {
    family_scan: FamilyScan,
    bit_scan: BitScan,
}

impl ByFamilies {
    pub fn run(&mut self, scan: Scan, plan: Plan, mut leader: Leader) -> Leader {
        let board = scan.query.board;
        let listed = match plan.guesses {
            Guesses::Unlisted => None,
            Guesses::Listed(guesses) => Some(Arc::new(Families::of_list(scan.rules, guesses.into_iter()))),
            Guesses::SharedWithSiblings => match board.families_up_to(&plan.symmetry, scan.query.progress) {
                None => return leader,
                shared => shared,
            },
        };
        let families = listed.as_deref().unwrap_or_else(|| board.families());
        self.lay_out(&scan, plan.kernel);
        let convex_bound = ConvexBound::new(&scan);
        // Only a scan that rules out single guesses gains by twins, and only whole families have every mirror image.
        let is_by_guess = plan.kernel == Kernel::Bits || convex_bound.is_some();
        let uses_twins =
            is_by_guess && listed.is_none() && scan.rules.words().is_none() && scan.wants_the_lowest_of_all_guesses();
        let twins = if uses_twins { scan.query.known.twins(scan.rules.pegs()) } else { Vec::new() };
        let scan = Scan { peg_words: &self.peg_words, convex_bound: convex_bound.as_ref(), twins: &twins, ..scan };
        let bits = (plan.kernel == Kernel::Bits).then_some(&self.bits);
        let (blocks, may_end_early) = (
            families.list.len().div_ceil(DOUBLE_LANES),
            scan.takes_families_by_code() && scan.terms.is_some() && families.ascend,
        );
        let (mut first, mut step) = (0, if may_end_early { BOUNDED_AT_FIRST } else { blocks });
        while first < blocks {
            let is_over = may_end_early && leader.limit(families.list[first * DOUBLE_LANES].lowest, false) == 0;
            if is_over || scan.is_cancelled() {
                break;
            }
            let some = (families, first..blocks.min(first + step));
            (first, step) = (first + step, 3 * step);
            find_prospects(&scan, some, (&plan.symmetry, &self.mixes), &leader, &mut self.prospects);
            let mut scan_all = |some: &[Prospect], leader| self.kernels.scan(&scan, (families, bits), some, leader);
            if !scan.takes_families_by_code() {
                if scan.terms.is_some() && self.prospects.len() > 4 * SCANNED_AT_FIRST {
                    leader = scan_all(self.prospects.select_nth_unstable_by_key(SCANNED_AT_FIRST, promise).0, leader);
                    let limit = leader.limit(scan.lowest_code(), !scan.candidates_seen);
                    self.prospects.drain(..SCANNED_AT_FIRST);
                    self.prospects.retain(|prospect| prospect.bound < limit || limit == u64::MAX);
                }
                self.prospects.sort_unstable_by_key(promise);
            }
            leader = scan_all(&self.prospects, leader);
        }
        leader
    }

    fn lay_out(&mut self, scan: &Scan, kernel: Kernel) {
        let candidates = scan.query.candidates;
        self.mixes.load(scan.rules, if scan.terms.is_some() { candidates } else { &[] });
        if kernel == Kernel::Bits {
            return self.bits.load(scan, &self.mixes);
        }
        // A fixed length is quicker to write, and the next candidate overwrites the padding.
        let pegs = scan.rules.pegs();
        self.peg_words.resize(self.peg_words.len().max(candidates.len() * pegs + MAX_PEGS), 0);
        for (index, code) in candidates.iter().enumerate() {
            self.peg_words[index * pegs..][..MAX_PEGS].copy_from_slice(&code.padded().map(word_of));
        }
    }
}

/// Orders families by their bounds, and then ascending. It is one number, which compares without a branch.
fn promise(prospect: &Prospect) -> u128 {
    u128::from(prospect.bound) << 32 | u128::from(prospect.family)
}

impl Kernels {
    /// Scans families in their order, on all threads if the position is large.
    fn scan(
        &mut self,
        scan: &Scan,
        (families, bits): (&Families, Option<&BitLayout>),
        prospects: &[Prospect],
        leader: Leader,
    ) -> Leader {
        let lowest_cost = AtomicU64::new(leader.cost());
        let cutoff = |leader| Cutoff::new(scan, families, leader, &lowest_cost);
        match prospects {
            [] => leader,
            _ if scan.candidates_seen || !scan.is_large(families.lanes_in(prospects.len())) => {
                self.run(bits, cutoff(leader), &mut prospects.iter())
            }
            _ => on_every_thread(scan, prospects, |queue| {
                Box::<Self>::default().run(bits, cutoff(leader.clone()), queue)
            }),
        }
    }

    /// Runs the bit scan if the candidates are laid out for it, and otherwise the family scan.
    fn run(
        &mut self,
        bits: Option<&BitLayout>,
        mut cutoff: Cutoff,
        prospects: &mut dyn Iterator<Item = &Prospect>,
    ) -> Leader {
        match bits {
            Some(bits) => self.bit_scan.run(bits, &mut cutoff, prospects),
            None => self.family_scan.run(&mut cutoff, prospects),
        }
        cutoff.leader
    }
}

/// Threads draw from one queue and share the lowest cost, so the best prospects still come first.
fn on_every_thread(
    scan: &Scan,
    prospects: &[Prospect],
    run: impl Fn(&mut dyn Iterator<Item = &Prospect>) -> Leader + Sync,
) -> Leader {
    let next = AtomicUsize::new(0);
    let take_part = |_| {
        run(&mut std::iter::from_fn(|| {
            let index = next.fetch_add(1, Relaxed);
            scan.report(index, prospects.len());
            prospects.get(index).filter(|_| !scan.is_cancelled())
        }))
    };
    let leaders = (0..rayon::current_num_threads()).into_par_iter().map(take_part);
    leaders.reduce_with(Leader::merge).unwrap_or_else(|| Leader::new(scan.query))
}
