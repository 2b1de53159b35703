//! Screens the lowest guesses in ascending order, 256 at a time, for a position of very few candidates.
//!
//! There, many guesses are perfect and the lowest one wins. Families find it late, since each has codes from all over
//! the board. In ascending order the first perfect guess ends the scan, and it mostly comes within a few thousand.
//!
//! A reply stays the same when guess and secret change places. So the guesses are laid out as `candidate_bits` lays out
//! candidates, and each candidate picks the rows whose sums are its exact counts and its matches with 256 of them.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::candidate_bits::{CandidateBits, Rows};
use super::lanes::dispatch_by_pegs;
use super::leader::Leader;
use super::list_scan::ListScan;
use super::query::Scan;
use super::slices::{Bits, Counter, Slices, WIDTH, is_zero};
use super::terms::{Allowance, Terms};
use crate::game::{Feedback, Rules};

/// The work grows with the square of the candidates, so families are quicker for more; and sooner if they are small.
const MOST_CANDIDATES: usize = 7;
/// Their rows stay in the cache.
const MOST_GUESSES: usize = 1 << 15;
/// If more guesses pass the screen, it is too loose for this cost.
const MOST_OFFERS: usize = 12;

pub(super) struct LowestGuesses {
    bits: CandidateBits,
    count: usize,
}

impl LowestGuesses {
    pub fn new(rules: &Rules) -> Self {
        let (count, mut bits) = (rules.guess_count().min(MOST_GUESSES as _) as usize, CandidateBits::default());
        bits.load(rules, rules.guess_space().lowest(count as u32));
        Self { bits, count }
    }

    pub fn suit(scan: &Scan) -> bool {
        let (query, rules) = (scan.query, scan.rules);
        query.candidates.len() <= MOST_CANDIDATES.min(2 * rules.pegs() - 2)
            && rules.feedback() == Feedback::Standard
            && CandidateBits::suit(rules)
            && scan.terms.is_some_and(Terms::frees_single_candidates)
            && scan.wants_the_lowest_of_all_guesses()
    }

    /// Offers the leader those that may beat it, and returns whether no other guess can. It has seen the candidates.
    pub fn settle(&self, scan: &Scan, list_scan: &mut ListScan, leader: &mut Leader) -> bool {
        let is_whole_board = scan.rules.guess_count() <= MOST_GUESSES as _;
        let (mut rows, mut next) = ([[Rows::default(); 2]; MOST_CANDIDATES], 0);
        for (rows, code) in rows.iter_mut().zip(scan.query.candidates) {
            *rows = [Rows::for_exact(code.pegs()), Rows::for_matches(code.pegs())];
        }
        let candidates = &rows[..scan.query.candidates.len()];
        let mut lowest = scan.lowest_code();
        for _ in 0..MOST_OFFERS {
            if next == self.count {
                return is_whole_board;
            }
            let limit = leader.limit(lowest, false);
            let Some(allowance) = scan.terms.and_then(|terms| terms.allowance(limit)).filter(|_| limit > 0) else {
                return limit == 0;
            };
            let found = dispatch_by_pegs!(scan.level(), scan.rules.pegs(), |simd, pegs| {
                self.first_within(simd, pegs, candidates, next, allowance)
            });
            let Some(rank) = found else { return is_whole_board };
            (lowest, next) = (scan.rules.guess_space().code(rank as u32), rank + 1);
            let _ = list_scan.run(scan, &[lowest], false, leader);
        }
        false
    }

    /// The first guess from the rank `from` on that stays within the allowance.
    #[inline(always)]
    fn first_within<S: Simd>(
        &self,
        simd: S,
        pegs: usize,
        candidates: &[[Rows; 2]],
        from: usize,
        allowance: Allowance,
    ) -> Option<usize> {
        let mut replies = [[Slices::default(); 2]; MOST_CANDIDATES];
        for chunk in from / WIDTH..self.bits.filled.len() {
            let mut alive = self.bits.filled[chunk].load(simd);
            let mut repeats = allowance.counter_of_repeats(simd);
            for (index, [exact, matches]) in candidates.iter().enumerate() {
                replies[index] = [
                    self.bits.placed.sum(simd, pegs, chunk, exact),
                    self.bits.supplying.sum(simd, pegs, chunk, matches),
                ];
                let (earlier, own) = (&replies[..index], &replies[index]);
                if let Allowance::PartSize(most) = allowance {
                    let mut alike = Counter::<S, 3>::up_to(simd, most.min(MOST_CANDIDATES as u32) - 1);
                    for other in earlier {
                        alive &= !alike.add(!differ(simd, pegs, own, other));
                    }
                } else {
                    let mut is_new = alive;
                    for other in earlier {
                        is_new &= differ(simd, pegs, own, other);
                    }
                    alive &= !repeats.add(!is_new);
                }
            }
            if !is_zero(alive)
                && let Some(place) = Bits::of(alive).first_from(from.saturating_sub(chunk * WIDTH))
            {
                return Some(chunk * WIDTH + place);
            }
        }
        None
    }
}

/// The guesses to which two candidates give different replies.
#[inline(always)]
fn differ<S: Simd>(simd: S, pegs: usize, one: &[Slices; 2], other: &[Slices; 2]) -> u64x4<S> {
    one[0].differ(simd, pegs, &other[0]) | one[1].differ(simd, pegs, &other[1])
}
