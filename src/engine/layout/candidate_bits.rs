//! The candidates as rows with a bit for each, in chunks of 256.

use fearless_simd::Simd;

use super::arrangements::{Arrangements, Block};
use super::columns::supply;
use crate::engine::simd::{BYTE_VALUES, Bits, LANES, MOST_PEGS, Slices, WIDTH, look_up};
use crate::game::{Code, MAX_PEGS, Rules, earlier_alike};

#[derive(Default)]
pub(crate) struct CandidateBits {
    /// For each color and peg, the candidates that have the color there.
    pub placed: RowsByChunk,
    /// For each color and count from 0, the candidates that can match the color more often than that.
    pub supplying: RowsByChunk,
    /// The places that hold a candidate.
    pub filled: Vec<Bits>,
}

/// The rows of one chunk after another, and then padding, so that no byte is out of bounds.
#[derive(Default)]
pub(crate) struct RowsByChunk {
    rows: Vec<Bits>,
    rows_a_chunk: usize,
}

/// A row for each peg of a guess.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rows([u8; MAX_PEGS]);

/// For the 32 guesses of a block, the rows of `placed` whose sum is each candidate's exact count. It has a plane a peg.
#[derive(Default)]
pub(crate) struct BlockRows(Block);

impl CandidateBits {
    /// Whether every row has a number that fits in a byte.
    pub fn suit(rules: &Rules) -> bool {
        rules.pegs() <= MOST_PEGS && rules.pegs() * rules.colors() <= BYTE_VALUES
    }

    pub fn load(&mut self, rules: &Rules, candidates: impl ExactSizeIterator<Item = Code>) {
        let (pegs, count) = (rules.pegs(), candidates.len());
        let (chunks, rows_a_chunk) = (count.div_ceil(WIDTH), rules.colors() * pegs);
        for table in [&mut self.placed, &mut self.supplying] {
            table.rows.resize(chunks * rows_a_chunk + BYTE_VALUES, Bits::default());
            table.rows_a_chunk = rows_a_chunk;
        }
        self.filled.clear();
        self.filled.extend((0..chunks).map(|chunk| Bits::lowest(count - chunk * WIDTH)));
        let placed = &mut self.placed.rows[..chunks * rows_a_chunk];
        placed.fill(Bits::default());
        for (index, code) in candidates.enumerate() {
            let rows = &mut placed[index / WIDTH * rows_a_chunk..];
            for (peg, &color) in code.padded()[..pegs].iter().enumerate() {
                rows[usize::from(color) * pegs + peg].set(index);
            }
        }
        let supplies = |count: &usize, earlier| usize::from(supply(rules.feedback(), *count as u8)) > earlier;
        let needed = Vec::from_iter((0..pegs).map(|earlier| (1..=pegs).find(|count| supplies(count, earlier))));
        for (placed, supplying) in placed.chunks(pegs).zip(self.supplying.rows.chunks_mut(pegs)) {
            let having = at_least(placed);
            for (row, needed) in supplying.iter_mut().zip(&needed) {
                *row = needed.map(|count| having[count]).unwrap_or_default();
            }
        }
    }
}

impl Rows {
    /// The rows of `placed` whose sum is each candidate's exact count with a guess.
    #[inline(always)]
    pub fn for_exact(guess: &[u8]) -> Self {
        Self::pick(guess, |peg| peg)
    }

    /// The rows of `supplying` whose sum is each candidate's matches with a guess.
    #[inline(always)]
    pub fn for_matches(guess: &[u8]) -> Self {
        Self::pick(guess, |peg| earlier_alike(guess, peg))
    }

    #[inline(always)]
    fn pick(guess: &[u8], index_for: impl Fn(usize) -> usize) -> Self {
        let mut rows = [0; MAX_PEGS];
        for (peg, (row, &color)) in rows.iter_mut().zip(guess).enumerate() {
            *row = (usize::from(color) * guess.len() + index_for(peg)) as u8;
        }
        Self(rows)
    }
}

impl BlockRows {
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, pegs: usize, guesses: Arrangements, block: usize) {
        let first_rows = guesses.lowest.padded().map(|color| color.wrapping_mul(pegs as u8));
        for (peg, (rows, plane)) in self.0.iter_mut().zip(guesses.block(pegs, block)).enumerate() {
            rows.store(look_up(simd, &first_rows, plane.load(simd)) + peg as u8);
        }
    }

    #[inline(always)]
    pub fn of_lane(&self, pegs: usize, lane: usize) -> Rows {
        let mut rows = [0; MAX_PEGS];
        rows.iter_mut().zip(&self.0[..pegs]).for_each(|(row, plane)| *row = plane.0[lane % LANES]);
        Rows(rows)
    }
}

impl RowsByChunk {
    #[inline(always)]
    pub fn sum<S: Simd>(&self, simd: S, pegs: usize, chunk: usize, Rows(picked): &Rows) -> Slices {
        let rows = &self.rows[chunk * self.rows_a_chunk..][..BYTE_VALUES];
        Slices::sum(
            simd,
            pegs,
            #[inline(always)]
            |peg| rows[usize::from(picked[peg])].load(simd),
        )
    }
}

/// For each count, the places that are set in at least so many of the rows.
fn at_least(rows: &[Bits]) -> [Bits; MAX_PEGS + 1] {
    let mut having = [Bits::default(); MAX_PEGS + 1];
    having[0] = Bits([u64::MAX; 4]);
    for (earlier, row) in rows.iter().enumerate() {
        for count in (0..=earlier).rev() {
            having[count + 1].0 =
                std::array::from_fn(|word| having[count + 1].0[word] | having[count].0[word] & row.0[word]);
        }
    }
    having
}
