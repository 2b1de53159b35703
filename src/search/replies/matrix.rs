//! Every reply of a small board, and the vector code that reads it 32 guesses at a time.
//!
//! A row holds one secret's reply to each guess, a byte each. So reading the rows of a set's members down one column
//! gives a guess's partition of it, and a vector does that for 32 columns at once.
//!
//! Mostly the number of parts is all that is wanted. Each reply is then turned into a bit, the bits are `or`ed down the
//! column, and those that are set are counted: the replies 2, 0, 2 and 5 give `100101`, which is three parts.
//! With more kinds of reply than bits, each reply is compared with those above it, and starts a part if none equals it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use rayon::prelude::*;

use super::playable::Playable;
use crate::engine::simd::{BYTE_RUN, BYTE_VALUES, FourCounters, LANES, Plane, look_up, ones};
use crate::engine::{Board, Columns};
use crate::game::{Code, Feedback, ReplyId, Rules};
use crate::support::Progress;

/// The most kinds of reply that can each have a bit or a counter of their own.
const MOST_REPLIES: usize = 32;

/// The largest set whose replies are compared in pairs. The work grows with the square of its size.
pub(crate) const MOST_PAIRED: usize = 96;

/// So many blocks of a row are fetched together. A large set's rows miss every cache, and longer reads hide that.
const TILE: usize = 16;

/// For each reply, the size of its part under each of 32 guesses.
pub(crate) type Histograms = [[u32; LANES]; MOST_REPLIES];

/// What scoring the guesses of a set has found.
pub(crate) struct Highest {
    pub score: u8,
    /// The most parts that do not win, unless the scoring stopped early.
    pub most_parts: Option<u8>,
}

pub(crate) struct ReplyMatrix {
    /// A row for each secret, with a byte for each guess. Spare lanes hold a guess that splits nothing.
    planes: Vec<Plane>,
    stride: usize,
    /// The planes in a row; an even number, since a cache line holds two.
    blocks: usize,
    replies: usize,
    /// Whether its rows are also its columns.
    is_symmetric: bool,
    level: Level,
}

impl ReplyMatrix {
    /// The bytes that a matrix would take, if the board can have one.
    pub fn size(rules: &Rules, secrets: usize, guesses: usize) -> Option<usize> {
        (rules.reply_ids().count() <= BYTE_VALUES).then(|| secrets.checked_mul(Self::stride(guesses) * LANES))?
    }

    /// An odd number of cache lines, so that rows do not all compete for the same cache sets.
    fn stride(guesses: usize) -> usize {
        (guesses.div_ceil(2 * LANES) | 1) * 2
    }

    /// `None` if the run is cancelled meanwhile.
    pub fn new(board: &Board, secrets: &[Code], guesses: &[Code], progress: &Progress) -> Option<Self> {
        let (rules, level) = (board.rules(), board.tuning.level);
        const PLANES_AT_ONCE: usize = 1 << 21;
        let stride = Self::stride(guesses.len());
        let mut planes = Vec::with_capacity(secrets.len() * stride);
        // Merely touching a gigabyte takes a second, so it is done a stretch at a time.
        for rows in secrets.chunks((PLANES_AT_ONCE / stride).max(1)) {
            progress.check().ok()?;
            planes.par_extend(rayon::iter::repeat_n(Plane::default(), rows.len() * stride));
        }
        let scores_alike_both_ways = matches!(rules.feedback(), Feedback::Standard | Feedback::BlackOnly);
        if scores_alike_both_ways {
            let mut columns = Columns::default();
            columns.load(rules, guesses);
            let rows = planes.par_chunks_mut(stride).zip(secrets).filter(|_| !progress.is_cancelled());
            rows.for_each(|(row, secret)| dispatch!(level, simd => fill_row(simd, row, &columns, secret)));
        } else {
            let bands = planes.par_chunks_mut(stride * LANES).zip(secrets.par_chunks(LANES));
            bands.filter(|_| !progress.is_cancelled()).for_each(|(rows, secrets)| {
                let mut columns = Columns::default();
                columns.load(rules, secrets);
                dispatch!(level, simd => fill_rows(simd, rows, &columns, guesses));
            });
        }
        let is_symmetric = scores_alike_both_ways && secrets == guesses;
        let (blocks, replies) = (guesses.len().div_ceil(2 * LANES) * 2, rules.reply_ids().count());
        (!progress.is_cancelled()).then_some(Self { planes, stride, blocks, replies, is_symmetric, level })
    }

    #[inline(always)]
    pub fn reply(&self, guess: u32, secret: u32) -> ReplyId {
        // A set is divided by one guess at a time, and a row is read sooner than a column.
        let (guess, secret) = if self.is_symmetric { (secret, guess) } else { (guess, secret) };
        self.planes[secret as usize * self.stride + guess as usize / LANES].0[guess as usize % LANES].into()
    }

    /// A secret's replies to one block of 32 guesses.
    #[inline(always)]
    pub fn block(&self, secret: u32, block: usize) -> &Plane {
        &self.planes[secret as usize * self.stride + block]
    }

    pub(super) fn win(&self) -> usize {
        self.replies - 1
    }

    /// Whether it can do more than [`score_by_pairs`](Self::score_by_pairs).
    pub fn has_few_replies(&self) -> bool {
        self.replies <= MOST_REPLIES
    }

    /// Fills `scores` with each guess's number of parts, the winning one counted twice. Stops at a score of `enough`.
    pub fn score(&self, set: &[u32], enough: u8, scores: &mut [Plane]) -> Highest {
        dispatch!(self.level, simd => match self.replies.div_ceil(8) {
            ..=2 => self.score_with::<_, 2>(simd, set, enough, scores),
            3 => self.score_with::<_, 3>(simd, set, enough, scores),
            _ => self.score_with::<_, 4>(simd, set, enough, scores),
        })
    }

    /// Keeps a bit for each reply seen, in `BYTES` vectors.
    #[inline(always)]
    fn score_with<S: Simd, const BYTES: usize>(
        &self,
        simd: S,
        set: &[u32],
        enough: u8,
        scores: &mut [Plane],
    ) -> Highest {
        const BITS: [u8; 24] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];
        let zero = u8x32::splat(simd, 0);
        let win_bits: [u8; BYTES] = std::array::from_fn(|byte| (1_u32 << (self.replies - 1) >> (8 * byte)) as u8);
        let (mut highest, mut most_parts) = (zero, zero);
        for (pair, scores) in scores.chunks_exact_mut(2).enumerate() {
            let mut seen = [[zero; BYTES]; 2];
            for &secret in set {
                let start = secret as usize * self.stride + 2 * pair;
                for (seen, plane) in seen.iter_mut().zip(&self.planes[start..start + 2]) {
                    let replies = plane.load(simd);
                    if BYTES == 2 {
                        seen[0] |= look_up(simd, &BITS[..16], replies);
                        seen[1] |= look_up(simd, &BITS[8..], replies);
                    } else {
                        let (bit, byte) = (look_up(simd, &BITS[..16], replies & 7), replies & 24);
                        for (index, seen) in seen.iter_mut().enumerate() {
                            *seen |= bit & ones(byte.simd_eq(8 * index as u8));
                        }
                    }
                }
            }
            for (score, seen) in scores.iter_mut().zip(seen) {
                let (mut parts, mut wins) = (zero, zero);
                for (seen, win_bit) in seen.into_iter().zip(win_bits) {
                    parts += seen.count_ones();
                    wins |= seen & win_bit;
                }
                let wins = wins.min(1);
                score.store(parts + wins);
                (highest, most_parts) = (highest.max(parts + wins), most_parts.max(parts - wins));
            }
            if highest.simd_ge(enough).any_true() {
                return Highest { score: highest.reduce_max(), most_parts: None };
            }
        }
        Highest { score: highest.reduce_max(), most_parts: Some(most_parts.reduce_max()) }
    }

    /// Does what [`score`](Self::score) does, for any guesses and any number of replies.
    pub(crate) fn score_by_pairs(&self, set: &[u32], guesses: &Playable, enough: u8, scores: &mut [Plane]) -> Highest {
        dispatch!(self.level, simd => self.score_by_pairs_with(simd, set, guesses, enough, scores))
    }

    #[inline(always)]
    fn score_by_pairs_with<S: Simd>(
        &self,
        simd: S,
        set: &[u32],
        guesses: &Playable,
        enough: u8,
        scores: &mut [Plane],
    ) -> Highest {
        let (zero, mut column) = (u8x32::splat(simd, 0), vec![Plane::default(); set.len()]);
        let (mut highest, mut most_parts) = (zero, zero);
        for (block, score) in scores.iter_mut().enumerate().take(guesses.len().div_ceil(LANES)) {
            self.fetch(set, guesses, block, &mut column);
            let (mut parts, mut highest_reply) = (zero, zero);
            for (index, plane) in column.iter().enumerate() {
                let (replies, mut least_difference) = (plane.load(simd), u8x32::splat(simd, 1));
                for above in &column[..index] {
                    least_difference = least_difference.min(replies ^ above.load(simd));
                }
                (parts, highest_reply) = (parts + least_difference, highest_reply.max(replies));
            }
            let wins = ones(highest_reply.simd_eq((self.replies - 1) as u8)) & 1;
            score.store(parts + wins);
            (highest, most_parts) = (highest.max(parts + wins), most_parts.max(parts - wins));
            if highest.simd_ge(enough).any_true() {
                return Highest { score: highest.reduce_max(), most_parts: None };
            }
        }
        Highest { score: highest.reduce_max(), most_parts: Some(most_parts.reduce_max()) }
    }

    /// Each candidate's replies to one block of the guesses.
    #[inline(always)]
    pub(super) fn fetch(&self, set: &[u32], guesses: &Playable, block: usize, column: &mut [Plane]) {
        for (plane, &secret) in column.iter_mut().zip(set) {
            let row = &self.planes[secret as usize * self.stride..][..self.stride];
            *plane = if let Playable::Listed(guesses) = guesses {
                let mut replies = Plane::default();
                for (reply, &guess) in replies.0.iter_mut().zip(&guesses[block * LANES..]) {
                    *reply = row[guess as usize / LANES].0[guess as usize % LANES];
                }
                replies
            } else {
                row[block]
            };
        }
    }

    /// Calls `visit` with each block of guesses and its histograms, until the run is cancelled.
    pub fn visit_histograms(&self, set: &[u32], progress: &Progress, visit: &mut dyn FnMut(usize, &Histograms)) {
        let mut fetched = Vec::with_capacity(TILE * set.len().min(BYTE_RUN));
        let mut histograms = vec![[[0; LANES]; MOST_REPLIES]; TILE];
        for first_block in (0..self.blocks).step_by(TILE).take_while(|_| !progress.is_cancelled()) {
            let histograms = &mut histograms[..TILE.min(self.blocks - first_block)];
            histograms.iter_mut().for_each(|rows| rows[..self.replies].fill([0; LANES]));
            for run in set.chunks(BYTE_RUN) {
                fetched.clear();
                for &secret in run {
                    fetched.extend_from_slice(
                        &self.planes[secret as usize * self.stride + first_block..][..histograms.len()],
                    );
                }
                dispatch!(self.level, simd => self.add_to_histograms(simd, &fetched, histograms));
            }
            (first_block..).zip(&*histograms).for_each(|(block, histograms)| visit(block, histograms));
        }
    }

    #[inline(always)]
    fn add_to_histograms<S: Simd>(&self, simd: S, fetched: &[Plane], histograms: &mut [Histograms]) {
        let width = histograms.len();
        for (block, histograms) in histograms.iter_mut().enumerate() {
            for (first, rows) in (0..self.replies).step_by(4).zip(histograms.chunks_exact_mut(4)) {
                let mut counters = FourCounters::starting_at(simd, first);
                for row in fetched.chunks_exact(width) {
                    counters.add(row[block].load(simd));
                }
                for (row, counts) in rows.iter_mut().zip(counters.counts) {
                    for (size, count) in row.iter_mut().zip(counts.to_array()) {
                        *size = size.wrapping_add(count.into());
                    }
                }
            }
        }
    }
}

/// Scores the secret as a guess against the guesses, which under symmetric feedback gives the same replies.
#[inline(always)]
fn fill_row<S: Simd>(simd: S, row: &mut [Plane], guesses: &Columns, secret: &Code) {
    for (chunk, plane) in row.iter_mut().enumerate().take(guesses.chunks()) {
        plane.store(guesses.counts(simd, chunk, secret.pegs()));
        plane.0[guesses.filled(chunk)..].fill(0);
    }
}

/// Fills the rows of up to 32 secrets, a guess at a time.
#[inline(always)]
fn fill_rows<S: Simd>(simd: S, rows: &mut [Plane], secrets: &Columns, guesses: &[Code]) {
    let stride = rows.len() / secrets.filled(0);
    for (index, guess) in guesses.iter().enumerate() {
        for (row, reply) in rows.chunks_exact_mut(stride).zip(secrets.replies(simd, 0, guess)) {
            row[index / LANES].0[index % LANES] = reply as u8;
        }
    }
}
