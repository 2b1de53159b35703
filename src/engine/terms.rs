//! A cost as a table, which is the form that has bounds.
//!
//! The table gives a term for each reply and size of part, and the cost is their sum or the largest of them. No term
//! falls as its part grows, so the cost of some candidates is a lower bound on the cost of all.

use std::sync::{Arc, OnceLock};

use fearless_simd::Simd;

use super::choice::OVERFLOW;
use super::convexity::Convexity;
use super::floors::Floors;
use super::lanes::{BYTE_VALUES, LANES};
use super::leaning_floors::LeaningBySize;
use super::rises::Rises;
use super::slices::Counter;
use crate::game::{MAX_PEGS, ReplyId};

/// The term of a part of any size.
pub(super) type Term = Arc<dyn Fn(u64) -> u64 + Send + Sync>;

/// A [`Term`] is tabulated for sizes below this.
pub(super) const TABULATED: usize = 8192;

/// How the terms of a guess's parts make its cost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fold {
    Sum,
    Max,
    /// A maximum whose term is the size less one, and so needs no look-up.
    LargestPart,
}

/// The most that a guess may have of something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Allowance {
    /// Of candidates whose reply an earlier one gave too; at most 7.
    Repeats(u32),
    /// Of candidates in one part; at most 127.
    PartSize(u32),
}

impl Allowance {
    /// So many candidates stay within it however they are divided.
    #[inline(always)]
    pub fn harmless_size(self) -> usize {
        if let Self::PartSize(most) = self { most as usize } else { 1 }
    }

    /// One that overflows where there are too many repeats.
    #[inline(always)]
    pub fn counter_of_repeats<S: Simd>(self, simd: S) -> Counter<S, 3> {
        Counter::up_to(simd, if let Self::Repeats(most) = self { most } else { 0 })
    }
}

#[derive(Clone)]
pub struct Terms {
    pub(super) fold: Fold,
    /// One row if the reply does not matter. Each starts with 0, for an empty part, and ends at the largest part.
    rows: Vec<Vec<u64>>,
    /// For each reply, its row; empty if there is one row. Replies that count pegs are their own numbers.
    row_of: Vec<u8>,
    /// For sizes past the end of a single row.
    beyond: Option<Term>,
    /// How far `beyond` is convex, unless that is proven for all sizes.
    convexity: Option<Arc<Convexity>>,
    pub(super) floors: Floors,
    pub(super) leaning_floors: LeaningBySize,
    pub(super) rises: Rises,
    /// At each precision, made when it is first wanted.
    coarse: [OnceLock<Coarse>; Coarse::PRECISIONS],
}

/// Terms rounded down to 16 bits, in a form that a vector can look up.
#[derive(Clone)]
pub(super) struct Coarse {
    pub shift: u32,
    /// For each row, the low bytes and the high bytes.
    pub rows: Vec<[[u8; BYTE_VALUES]; 2]>,
}

impl Coarse {
    const PRECISIONS: usize = 13;
    /// The bits by which one precision differs from the next.
    const STEP: u32 = 4;
}

impl Terms {
    pub(super) fn new(fold: Fold, rows: Vec<Vec<u64>>, row_of: Vec<u8>, floors: Floors) -> Self {
        debug_assert!(rows.iter().all(|row| row[0] == 0 && row.is_sorted()));
        Self {
            fold,
            rises: Rises::of(&rows),
            rows,
            row_of,
            beyond: None,
            convexity: None,
            floors,
            leaning_floors: LeaningBySize::default(),
            coarse: Default::default(),
        }
    }

    pub(super) fn largest_part() -> Self {
        let term: Term = Arc::new(|size| size - 1);
        Self::for_any_size(Fold::LargestPart, tabulate(&term), term)
    }

    /// The sum of `term` over the parts, if it is convex as far as it is tabulated.
    ///
    /// Terms are shifted so that a part of one candidate is free. That changes every guess's cost alike, and makes 0
    /// the perfect cost.
    pub(super) fn convex_sum(term: Term) -> Option<Self> {
        let terms = tabulate(&term);
        let convexity = Some(Arc::new(Convexity::of(term.clone(), &terms)?));
        let single = terms[1];
        let shift = move |size: u64, term: u64| match term {
            OVERFLOW => OVERFLOW,
            _ => term.saturating_sub(single.saturating_mul(size)),
        };
        let shifted = (0..).zip(terms).map(|(size, term)| shift(size, term)).collect();
        let beyond = Arc::new(move |size| shift(size, term(size)));
        Some(Self { convexity, ..Self::for_any_size(Fold::Sum, shifted, beyond) })
    }

    /// The same, with no check of the sizes that are not tabulated.
    pub(super) fn proven_convex(self) -> Self {
        Self { convexity: None, ..self }
    }

    /// Whether its bounds hold in a position of so many candidates.
    #[inline]
    pub(super) fn are_bounded_for(&self, candidates: usize) -> bool {
        candidates < TABULATED || self.convexity.as_ref().is_none_or(|convexity| convexity.holds_to(candidates as u64))
    }

    fn for_any_size(fold: Fold, row: Vec<u64>, beyond: Term) -> Self {
        let floors = Floors::of_one_row(fold, &row, Some(beyond.clone()), MAX_PEGS);
        Self { beyond: Some(beyond), ..Self::new(fold, vec![row], Vec::new(), floors) }
    }

    #[inline(always)]
    pub(super) fn is_sum(&self) -> bool {
        self.fold == Fold::Sum
    }

    /// Whether a guess that tells all the candidates apart costs nothing, whatever their replies.
    pub(super) fn frees_single_candidates(&self) -> bool {
        self.row_of.is_empty() && self.rows[0][1] == 0
    }

    /// What a guess may at most do to cost less than `limit`, where a screen can test that.
    #[inline(always)]
    pub(super) fn allowance(&self, limit: u64) -> Option<Allowance> {
        match self.fold {
            Fold::LargestPart if limit == 1 => Some(Allowance::Repeats(0)),
            Fold::LargestPart => (limit < 128).then_some(Allowance::PartSize(limit as u32)),
            Fold::Sum if self.rises.least > 0 => {
                let repeats = limit.checked_sub(1)? / self.rises.least;
                (repeats < 8).then_some(Allowance::Repeats(repeats as u32))
            }
            _ => None,
        }
    }

    /// Whether the rows reach every part of so many candidates.
    #[inline(always)]
    pub(super) fn covers(&self, candidates: usize) -> bool {
        self.beyond.is_none() || candidates < TABULATED
    }

    #[inline(always)]
    pub(super) fn row_number(&self, reply: ReplyId) -> usize {
        self.row_of.get(reply as usize).map_or(0, |&row| row.into())
    }

    #[inline(always)]
    pub(super) fn row(&self, reply: ReplyId) -> &[u64] {
        &self.rows[self.row_number(reply)]
    }

    /// The row of every reply, if they share one.
    #[inline(always)]
    pub(super) fn only_row(&self) -> Option<&[u64]> {
        self.row_of.is_empty().then(|| &self.rows[0][..])
    }

    #[inline(always)]
    fn term(&self, row: &[u64], size: u32) -> u64 {
        let past_the_row = || self.beyond.as_ref().map_or(OVERFLOW, |term| term(size.into()));
        row.get(size as usize).copied().unwrap_or_else(past_the_row)
    }

    #[inline(always)]
    pub(super) fn combine(&self, a: u64, b: u64) -> u64 {
        if self.is_sum() { a.saturating_add(b) } else { a.max(b) }
    }

    #[inline(always)]
    pub(super) fn of(&self, parts: impl Iterator<Item = (ReplyId, u32)>) -> u64 {
        parts.fold(0, |cost, part| self.with_part(cost, part))
    }

    #[inline(always)]
    pub(super) fn with_part(&self, cost: u64, (reply, size): (ReplyId, u32)) -> u64 {
        match self.fold {
            Fold::LargestPart => cost.max(size.saturating_sub(1).into()),
            Fold::Sum | Fold::Max => self.combine(cost, self.term(self.row(reply), size)),
        }
    }

    /// Under a sum, the least that a group of so many candidates and parts adds; otherwise 0.
    #[inline(always)]
    pub(super) fn least_added_by(&self, size: u32, parts: usize) -> u64 {
        if self.is_sum() { self.floors.of_group(size, parts) } else { 0 }
    }

    /// Adds the part that gives `reply` to the cost of each of 32 guesses.
    #[inline(always)]
    pub(super) fn add_parts(&self, costs: &mut [u64; LANES], reply: ReplyId, sizes: &[u32; LANES]) {
        let (lanes, row) = (costs.iter_mut().zip(sizes), self.row(reply));
        match self.fold {
            Fold::Sum => lanes.for_each(|(cost, &size)| *cost = cost.saturating_add(self.term(row, size))),
            Fold::Max => lanes.for_each(|(cost, &size)| *cost = self.term(row, size).max(*cost)),
            Fold::LargestPart => {
                lanes.for_each(|(cost, &size)| *cost = (*cost as u32).max(size.saturating_sub(1)).into());
            }
        }
    }

    /// The terms at the finest precision in which `limit` fits.
    #[inline(always)]
    pub(super) fn coarse(&self, limit: u64) -> &Coarse {
        let precision = (u64::BITS - (limit >> u16::BITS).leading_zeros()).div_ceil(Coarse::STEP);
        self.coarse[precision as usize].get_or_init(|| {
            let shift = precision * Coarse::STEP;
            let rounded = |row: &[u64], size: usize| row.get(size).and_then(|term| u16::try_from(term >> shift).ok());
            let bytes = |row: &Vec<u64>| {
                [0, 1]
                    .map(|byte| std::array::from_fn(|size| rounded(row, size).unwrap_or(u16::MAX).to_le_bytes()[byte]))
            };
            Coarse { shift, rows: self.rows.iter().map(bytes).collect() }
        })
    }
}

fn tabulate(term: &Term) -> Vec<u64> {
    (0..TABULATED as u64).map(|size| if size == 0 { 0 } else { term(size) }).collect()
}
