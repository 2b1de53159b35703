//! Rules out single guesses under a cost that is a sum, by the total of their exact counts over all the candidates.
//!
//! The even split that bounds a family needs as many high exact counts as low ones, and most guesses have far too few.
//! So add a *multiplier* to the cost for each exact peg of each candidate. The cheapest division of a group then leans
//! to low counts, as real ones do, and no guess is below it:
//!
//! ```text
//! cost + multiplier * total of the exact counts >= the cheapest such division of each group, added up
//! ```
//!
//! For example, under `sum(n^2)` let 8 candidates have one match, and the multiplier be 8. Their cheapest division is
//! 6 with no exact peg and 2 with one, at 36 + 4 + 16 = 56. To cost less than 40, a guess needs a total above 2.
//!
//! That total takes one look-up a peg (see `exact_sums`). Any multiplier gives a true bound, and a good one leaves a
//! tenth of the guesses.

use std::sync::Arc;

use fearless_simd::Simd;

use super::exact_sums::{ExactSums, Placed};
use super::families::Family;
use super::lanes::LOOKED_UP;
use super::leaning_floors::LeaningFloors;
use super::query::{ReplyLayout, Scan};

pub(super) struct ConvexBound {
    floors: Arc<LeaningFloors>,
    placed: Placed,
}

impl ConvexBound {
    /// `None` where it does not apply, or would not pay.
    pub fn new(scan: &Scan) -> Option<Self> {
        let candidates = scan.query.candidates;
        let pays = candidates.len() >= scan.query.board.tuning.convex_bound_from && scan.rules.colors() <= LOOKED_UP;
        let terms = scan.terms.filter(|terms| pays && terms.is_sum())?;
        let floors = terms.leaning_floors.get(&terms.floors, scan.rules.pegs(), candidates.len());
        (floors.multiplier > 0).then(|| Self { floors, placed: Placed::in_all_of(candidates) })
    }

    /// The least total of a guess that costs less than `limit`, in a family with these groups. `None` if any may do.
    #[inline(always)]
    fn least_total(&self, layout: ReplyLayout, group_sizes: impl Iterator<Item = u32>, limit: u64) -> Option<u32> {
        let mut floor = 0_u64;
        for (matches, size) in group_sizes.enumerate() {
            floor = floor.saturating_add(*self.floors.by_parts[layout.exact_values(matches) - 1].get(size as usize)?);
        }
        let excess = floor.checked_sub(limit).filter(|_| limit < u64::MAX)?;
        Some(u32::try_from(excess / self.floors.multiplier + 1).unwrap_or(u32::MAX))
    }

    /// Those that a family's guesses must have to cost less than `limit`. `None` if any may do.
    #[inline(always)]
    pub fn sums_for<S: Simd>(
        &self,
        simd: S,
        layout: ReplyLayout,
        family: &Family,
        group_sizes: impl Iterator<Item = u32>,
        limit: u64,
    ) -> Option<ExactSums> {
        let least = self.least_total(layout, group_sizes, limit)?;
        Some(ExactSums::scaled(simd, layout.pegs, family, &self.placed, least))
    }
}
