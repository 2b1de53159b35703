//! The floors of groups under a sum, rounded down to bytes, so that a vector can add them up for 64 families.
//!
//! The unit is such that the leader's cost is 255, and a family whose bytes reach that has lost. A vector looks up only
//! 16 entries, so a floor is put together from pages: one for what a group's first 15 members add, one for the next 15,
//! and so on.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::lanes::{DoublePlane, LOOKED_UP};
use super::query::Scan;

const MEMBERS_A_PAGE: usize = LOOKED_UP - 1;
/// Members past these count for nothing.
const MOST_PAGES: usize = 6;
/// Fewer blocks of families do not repay making the pages.
const FEWEST_BLOCKS: usize = 2;

pub(super) struct CoarseFloors(Vec<Page>);

struct Page {
    matches: usize,
    /// The members that earlier pages account for.
    first: u8,
    added: [u8; LOOKED_UP],
}

impl CoarseFloors {
    /// For so many blocks of families, whose groups are within the capacities. `None` where it would not pay.
    pub fn new(scan: &Scan, blocks: usize, capacities: &[u8], limit: u64) -> Option<Self> {
        let candidates = u8::try_from(scan.query.candidates.len()).ok()?;
        let pays = usize::from(candidates) >= scan.query.board.tuning.coarse_floors_from && blocks >= FEWEST_BLOCKS;
        let terms = scan.terms.filter(|terms| pays && terms.is_sum() && (1..u64::MAX).contains(&limit))?;
        let floors = &terms.floors.of_groups(scan.layout())[..=scan.rules.pegs()];
        // Rounded down at each step, so that floors which stay under the limit together stay under 255 together.
        let scale = u64::MAX / limit;
        let byte = |floor: u64| ((((floor.min(limit) * scale) >> 8) * 255) >> 56) as u8;
        let mut pages = Vec::with_capacity(MOST_PAGES * floors.len());
        for (matches, (floors, &capacity)) in floors.iter().zip(capacities).enumerate() {
            let capacity = capacity.min(candidates);
            let of_size = |size: usize| byte(floors[size.min(capacity.into())]);
            for first in (0..capacity.into()).step_by(MEMBERS_A_PAGE).take(MOST_PAGES) {
                let before = of_size(first);
                let added = std::array::from_fn(|more| of_size(first + more).saturating_sub(before));
                pages.push(Page { matches, first: first as u8, added });
            }
        }
        Some(Self(pages))
    }

    /// The families with these sizes of groups that may cost less than the limit.
    #[inline(always)]
    pub fn under_limit<S: Simd>(&self, simd: S, sizes: &[DoublePlane]) -> u64 {
        let mut sum = u8x64::splat(simd, 0);
        for page in &self.0 {
            let members = sizes[page.matches].load(simd).saturating_sub(page.first).min(MEMBERS_A_PAGE as u8);
            let added = u8x64::block_splat(u8x16::load_array_ref(simd, &page.added));
            sum = sum.saturating_add(added.swizzle_dyn_within_blocks(members));
        }
        !sum.simd_eq(u8::MAX).to_bitmask()
    }
}
