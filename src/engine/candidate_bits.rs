//! The candidates as rows with a bit for each, in chunks of 256.

use fearless_simd::Simd;

use super::columns::supply;
use super::slices::{Bits, Slices, WIDTH};
use crate::game::{Code, MAX_PEGS, Rules, earlier_alike};

#[derive(Default)]
pub(super) struct CandidateBits {
    /// For each color and peg, those that have the color there.
    placed: Vec<Bits>,
    /// For each color and count from 0, those that can match it more often than that.
    supplying: Vec<Bits>,
    /// The places that hold a candidate.
    pub filled: Vec<Bits>,
}

/// A row for each peg of a guess.
pub(super) struct Rows<'a>([&'a [Bits]; MAX_PEGS]);

impl CandidateBits {
    pub fn load<'a>(&mut self, rules: &Rules, candidates: impl ExactSizeIterator<Item = &'a Code>) {
        let (pegs, chunks) = (rules.pegs(), candidates.len().div_ceil(WIDTH));
        let count = rules.colors() * pegs;
        for (rows, count) in [(&mut self.placed, count), (&mut self.supplying, count), (&mut self.filled, 1)] {
            rows.clear();
            rows.resize(count * chunks, Bits::default());
        }
        for (index, code) in candidates.enumerate() {
            self.filled[index / WIDTH].set(index);
            for (peg, &color) in code.padded()[..pegs].iter().enumerate() {
                self.placed[(usize::from(color) * pegs + peg) * chunks + index / WIDTH].set(index);
            }
        }
        let supplies = |count: &usize, earlier| usize::from(supply(rules.feedback(), *count as u8)) > earlier;
        let needed = Vec::from_iter((0..pegs).map(|earlier| (1..=pegs).find(|count| supplies(count, earlier))));
        for (placed, supplying) in self.placed.chunks(pegs * chunks).zip(self.supplying.chunks_mut(pegs * chunks)) {
            for chunk in 0..chunks {
                let having = at_least(placed[chunk..].iter().step_by(chunks));
                for (row, needed) in supplying[chunk..].iter_mut().step_by(chunks).zip(&needed) {
                    *row = needed.map(|count| having[count]).unwrap_or_default();
                }
            }
        }
    }

    /// The rows whose sum is each candidate's exact count.
    #[inline(always)]
    pub fn exact(&self, guess: &[u8]) -> Rows<'_> {
        self.pick(&self.placed, guess, |peg| peg)
    }

    /// The rows whose sum is each candidate's matches.
    #[inline(always)]
    pub fn matches(&self, guess: &[u8]) -> Rows<'_> {
        self.pick(&self.supplying, guess, |peg| earlier_alike(guess, peg))
    }

    #[inline(always)]
    fn pick<'a>(&self, rows: &'a [Bits], guess: &[u8], index_for: impl Fn(usize) -> usize) -> Rows<'a> {
        let (mut picked, chunks) = ([&[][..]; MAX_PEGS], self.filled.len());
        for (peg, &color) in guess.iter().enumerate() {
            picked[peg] = &rows[(usize::from(color) * guess.len() + index_for(peg)) * chunks..][..chunks];
        }
        Rows(picked)
    }
}

impl Rows<'_> {
    #[inline(always)]
    pub fn sum<S: Simd>(&self, simd: S, pegs: usize, chunk: usize) -> Slices {
        Slices::sum(
            simd,
            pegs,
            #[inline(always)]
            |peg| self.0[peg][chunk].load(simd),
        )
    }
}

/// For each count, the places that are set in at least so many of the rows.
fn at_least<'a>(rows: impl Iterator<Item = &'a Bits>) -> [Bits; MAX_PEGS + 1] {
    let mut having = [Bits::default(); MAX_PEGS + 1];
    having[0] = Bits([u64::MAX; 4]);
    for (earlier, row) in rows.enumerate() {
        for count in (0..=earlier).rev() {
            having[count + 1].0 =
                std::array::from_fn(|word| having[count + 1].0[word] | having[count].0[word] & row.0[word]);
        }
    }
    having
}
