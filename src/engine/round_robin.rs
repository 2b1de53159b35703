//! Plays the candidates of a small position against each other, to find the few that are worth scoring as guesses.
//!
//! Under `standard` and `black-only`, a reply stays the same when guess and secret change places. So one candidate
//! scored against all the others gives, in each lane, what it would reply to the guess of that lane. Comparing that
//! vector with the earlier ones shows how large a part it joins under each of those guesses, and so about what it adds
//! to their costs.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::lanes::{LANES, LOOKED_UP, Plane, dispatch_by_pegs, look_up, ones};
use super::leader::Leader;
use super::list_scan::ListScan;
use super::query::Scan;
use super::terms::Fold;
use crate::game::Feedback;

/// Among fewer candidates, one of the first is mostly perfect.
const FEWEST_CANDIDATES: usize = 6;

pub(super) struct RoundRobin {
    /// For each candidate as a guess, a lower bound on its cost, in multiples of `unit`.
    floors: [u8; LANES],
    unit: u64,
}

impl RoundRobin {
    /// `None` where it does not apply, or would not pay.
    #[inline]
    pub fn play(scan: &Scan) -> Option<Self> {
        let suits = (FEWEST_CANDIDATES..=LANES).contains(&scan.query.candidates.len())
            && matches!(scan.rules.feedback(), Feedback::Standard | Feedback::BlackOnly);
        let terms = scan.terms.filter(|terms| suits && terms.fold != Fold::Max)?;
        let (largest, sum) = dispatch_by_pegs!(scan.level(), scan.rules.pegs(), |simd, pegs| {
            largest_and_sum(simd, pegs, scan, &terms.rises.in_units)
        });
        Some(if terms.is_sum() {
            Self { floors: sum, unit: terms.rises.unit }
        } else {
            Self { floors: largest, unit: 1 }
        })
    }

    /// Offers the candidate of the lowest floor, and then those that it leaves a chance.
    pub fn offer_the_best(&self, scan: &Scan, list_scan: &mut ListScan, leader: &mut Leader) {
        let candidates = scan.query.candidates;
        let best = (0..candidates.len()).min_by_key(|&index| self.floors[index]).unwrap_or(0);
        for index in std::iter::once(best).chain((0..candidates.len()).filter(|&index| index != best)) {
            if self.unit.saturating_mul(self.floors[index].into()) < leader.limit(candidates[index], true) {
                let _ = list_scan.run(scan, &candidates[index..=index], true, leader);
            }
        }
    }
}

/// For each candidate as a guess: its largest part less one, and the sum of the `rises` of its parts.
#[inline(always)]
fn largest_and_sum<S: Simd>(simd: S, pegs: usize, scan: &Scan, rises: &[u8; LOOKED_UP]) -> ([u8; LANES], [u8; LANES]) {
    let (zero, mut replies) = (u8x32::splat(simd, 0), [Plane::default(); LANES]);
    let (mut largest, mut sum) = (zero, zero);
    for (index, secret) in scan.query.candidates.iter().enumerate() {
        let (own, mut alike) = (scan.columns.counts(simd, 0, &secret.padded()[..pegs]), zero);
        for earlier in &replies[..index] {
            alike -= ones(earlier.load(simd).simd_eq(own));
        }
        replies[index].store(own);
        largest = largest.max(alike);
        sum = sum.saturating_add(look_up(simd, rises, alike.min(LOOKED_UP as u8 - 1)));
    }
    (largest.to_array(), sum.to_array())
}
