use std::sync::Arc;

use super::choice::OVERFLOW;
use super::lanes::{BYTE_VALUES, LANES};
use crate::game::MAX_PEGS;

pub(super) type Term = Arc<dyn Fn(u64) -> u64 + Send + Sync>;

/// Terms are tabulated for sizes below this.
pub(super) const TABULATED: usize = 8192;

/// A cost that is the largest, or the sum, of a convex term for each part.
///
/// Such a cost never falls as candidates are added, and is least when they are spread evenly. Terms are shifted so
/// that a part of one candidate is free; that changes every guess's cost alike, and makes 0 the perfect cost.
#[derive(Clone)]
pub struct ConvexCost {
    pub(super) is_sum: bool,
    term: Term,
    pub(super) terms: Vec<u64>,
    /// `even[parts - 1][size]`: the cost of `size` candidates spread evenly over `parts`.
    even: Box<[[u64; BYTE_VALUES]; MAX_PEGS + 1]>,
    pub(super) coarse: Coarse,
}

/// Terms rounded down to 16 bits, in a form that a vector can look up.
#[derive(Clone)]
pub(super) struct Coarse {
    pub shift: u32,
    pub low_bytes: [u8; BYTE_VALUES],
    pub high_bytes: [u8; BYTE_VALUES],
}

impl ConvexCost {
    pub(super) fn largest() -> Self {
        let term: Term = Arc::new(|size| size - 1);
        Self::new(false, term.clone(), tabulate(&term))
    }

    /// The sum of `term` over the parts, if it is convex.
    pub(super) fn sum(term: Term) -> Option<Self> {
        let terms = tabulate(&term);
        let bends_up = |t: &[u64]| u128::from(t[0]) + u128::from(t[2]) >= 2 * u128::from(t[1]);
        let is_convex = terms.windows(3).all(bends_up) && terms[TABULATED - 1] < u64::MAX / 4;
        let single = terms[1];
        let shift = move |size: u64, term: u64| match term {
            OVERFLOW => OVERFLOW,
            _ => term.saturating_sub(single.saturating_mul(size)),
        };
        let shifted = (0..).zip(terms).map(|(size, term)| shift(size, term)).collect();
        is_convex.then(|| Self::new(true, Arc::new(move |size| shift(size, term(size))), shifted))
    }

    fn new(is_sum: bool, term: Term, terms: Vec<u64>) -> Self {
        // The largest costs that byte counters meet should just fit in 16 bits.
        let shift = (terms[128].saturating_mul(8) >> 16).checked_ilog2().map_or(0, |bits| bits + 1);
        let bytes = |size: usize| u16::try_from(terms[size] >> shift).unwrap_or(u16::MAX).to_le_bytes();
        let byte_table = |byte: usize| std::array::from_fn(|size| bytes(size)[byte]);
        let coarse = Coarse { shift, low_bytes: byte_table(0), high_bytes: byte_table(1) };
        let mut cost = Self { is_sum, term, terms, even: Box::new([[0; BYTE_VALUES]; MAX_PEGS + 1]), coarse };
        *cost.even = std::array::from_fn(|row| std::array::from_fn(|size| cost.spread(size as u32, row as u32 + 1)));
        cost
    }

    #[inline(always)]
    pub(super) fn term(&self, size: u32) -> u64 {
        self.terms.get(size as usize).copied().unwrap_or_else(|| (self.term)(size.into()))
    }

    #[inline(always)]
    pub(super) fn combine(&self, a: u64, b: u64) -> u64 {
        if self.is_sum { a.saturating_add(b) } else { a.max(b) }
    }

    #[inline(always)]
    pub(super) fn of(&self, sizes: impl Iterator<Item = u32>) -> u64 {
        sizes.fold(0, |cost, size| self.combine(cost, self.term(size)))
    }

    /// Adds one part to the cost of each of 32 guesses.
    #[inline(always)]
    pub(super) fn add_parts(&self, costs: &mut [u64; LANES], sizes: &[u32; LANES]) {
        let lanes = costs.iter_mut().zip(sizes);
        if self.is_sum {
            lanes.for_each(|(cost, &size)| *cost = cost.saturating_add(self.term(size)));
        } else {
            lanes.for_each(|(cost, &size)| *cost = (*cost as u32).max(size.saturating_sub(1)).into());
        }
    }

    /// A lower bound on the cost of `size` candidates in at most `parts` parts.
    #[inline(always)]
    pub(super) fn bound(&self, size: u32, parts: usize) -> u64 {
        self.even[parts - 1].get(size as usize).copied().unwrap_or_else(|| self.spread(size, parts as u32))
    }

    /// The most candidates, up to 255, that `parts` parts might hold for less than `limit`.
    pub(super) fn capacity(&self, parts: usize, limit: u64) -> u8 {
        self.even[parts - 1].partition_point(|&cost| cost < limit).saturating_sub(1) as u8
    }

    fn spread(&self, size: u32, parts: u32) -> u64 {
        if !self.is_sum {
            return self.term(size.div_ceil(parts));
        }
        let (each, with_one_more) = (size / parts, size % parts);
        let smaller = self.term(each).saturating_mul((parts - with_one_more).into());
        let cost = smaller.saturating_add(self.term(each + 1).saturating_mul(with_one_more.into()));
        // Past the table, rounding in a fixed-point term can outweigh its curvature.
        if size as usize >= TABULATED { cost - (cost >> 20) } else { cost }
    }
}

fn tabulate(term: &Term) -> Vec<u64> {
    (0..TABULATED as u64).map(|size| if size == 0 { 0 } else { term(size) }).collect()
}
