//! Scores one guess against 32 candidates at once, with a byte for each.
//!
//! Candidates are stored across, and not along: one plane holds the first peg of all 32, the next their second peg, and
//! then a plane for each color holds how often they have it. A comparison gives 255, which is -1, in the lanes where it
//! holds, so subtracting comparisons counts them. For the guess 112:
//!
//! | candidate | first peg is 1 | second is 1 | third is 2 | has a 1 | has a second 1 | has a 2 | exact | matches |
//! |---|---|---|---|---|---|---|--:|--:|
//! | 121 | yes | | | yes | yes | yes | 1 | 3 |
//! | 312 | | yes | yes | yes | | yes | 2 | 2 |

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::engine::simd::{LANES, Plane, ones};
use crate::game::{Code, Feedback, MAX_PEGS, ReplyId, ReplyIds, Rules, earlier_alike};

/// The most base-3 digits that fit in a byte.
const MARKS_IN_A_BYTE: usize = 5;

/// For each number of matches, its first reply.
const FIRST_IDS: [u8; LANES] = {
    let (mut ids, mut matches) = ([0; LANES], 0);
    while matches <= MAX_PEGS {
        ids[matches] = ReplyIds::first_with_matches(matches) as u8;
        matches += 1;
    }
    ids
};

/// Candidates laid out so that one guess is scored against 32 of them at a time.
#[derive(Clone, Default)]
pub(crate) struct Columns {
    feedback: Feedback,
    pegs: usize,
    colors: usize,
    len: usize,
    /// Chunks of 32 candidates: a plane for each peg's color, then a plane for each color's [`supply`].
    planes: Vec<Plane>,
}

/// How many pegs of a guess can be matched by a color that the secret has `count` times.
#[inline(always)]
pub(crate) fn supply(feedback: Feedback, count: u8) -> u8 {
    match feedback {
        Feedback::BlackOnly => 0,
        Feedback::Standard | Feedback::Wordle | Feedback::TotalOnly => count,
        Feedback::Presence | Feedback::PresenceMarks => count.min(1) * MAX_PEGS as u8,
    }
}

impl Columns {
    pub fn load(&mut self, rules: &Rules, candidates: &[Code]) {
        let (feedback, pegs, colors) = (rules.feedback(), rules.pegs(), rules.colors());
        (self.feedback, self.pegs, self.colors, self.len) = (feedback, pegs, colors, candidates.len());
        self.planes.clear();
        self.planes.resize(self.chunks() * (pegs + colors), Plane::default());
        for (chunk, codes) in self.planes.chunks_exact_mut(pegs + colors).zip(candidates.chunks(LANES)) {
            let (peg_planes, supplies) = chunk.split_at_mut(pegs);
            for (lane, code) in codes.iter().enumerate() {
                for (plane, &color) in peg_planes.iter_mut().zip(code.pegs()) {
                    plane.0[lane] = color;
                    let seen = &mut supplies[usize::from(color)].0[lane];
                    *seen = supply(feedback, *seen + 1);
                }
            }
        }
    }

    #[inline(always)]
    pub fn chunks(&self) -> usize {
        self.len.div_ceil(LANES)
    }

    /// How many lanes of a chunk hold candidates.
    #[inline(always)]
    pub fn filled(&self, chunk: usize) -> usize {
        (self.len - chunk * LANES).min(LANES)
    }

    /// 255 in the lanes of a chunk that hold no candidate, and 0 in the others.
    #[inline(always)]
    pub(crate) fn spare<S: Simd>(&self, simd: S, chunk: usize) -> u8x32<S> {
        ones(u8x32::from_fn(simd, |lane| lane as u8).simd_ge(self.filled(chunk) as u8))
    }

    #[inline(always)]
    fn chunk(&self, chunk: usize) -> (&[Plane], &[Plane]) {
        let stride = self.pegs + self.colors;
        self.planes[chunk * stride..][..stride].split_at(self.pegs)
    }

    /// Exact plus misplaced for a guess with these [`Code::first_counts`]; 0 under `black-only`.
    #[inline(always)]
    pub(crate) fn matches<S: Simd>(&self, simd: S, chunk: usize, guess: &[u8], first_counts: &[u8]) -> u8x32<S> {
        let (_, supplies) = self.chunk(chunk);
        let mut matches = u8x32::splat(simd, 0);
        for (&color, &count) in guess.iter().zip(first_counts) {
            matches += supplies[usize::from(color)].load(simd).min(count);
        }
        matches
    }

    /// Each candidate's reply to a guess.
    #[inline(always)]
    pub fn replies<S: Simd>(&self, simd: S, chunk: usize, guess: &Code) -> [ReplyId; LANES] {
        let guess = guess.pegs();
        if self.feedback.is_peg_by_peg() {
            self.marks(simd, chunk, guess)
        } else {
            self.counts(simd, chunk, guess).to_array().map(ReplyId::from)
        }
    }

    /// Each candidate's reply as a byte, for feedback that counts pegs.
    #[inline(always)]
    pub fn counts<S: Simd>(&self, simd: S, chunk: usize, guess: &[u8]) -> u8x32<S> {
        self.counts_with(simd, chunk, guess, |peg| earlier_alike(guess, peg) as u8)
    }

    /// Fills `replies` with the [`counts`](Self::counts) of every chunk, and with 255 in the lanes that hold no candidate.
    #[inline(always)]
    pub fn all_counts<S: Simd>(&self, simd: S, guess: &Code, replies: &mut [Plane]) {
        let (guess, mut alike) = (guess.pegs(), [0; MAX_PEGS]);
        (0..guess.len()).for_each(|peg| alike[peg] = earlier_alike(guess, peg) as u8);
        for (chunk, replies) in replies[..self.chunks()].iter_mut().enumerate() {
            replies.store(self.counts_with(simd, chunk, guess, |peg| alike[peg % MAX_PEGS]) | self.spare(simd, chunk));
        }
    }

    #[inline(always)]
    fn counts_with<S: Simd>(&self, simd: S, chunk: usize, guess: &[u8], alike: impl Fn(usize) -> u8) -> u8x32<S> {
        let (peg_planes, supplies) = self.chunk(chunk);
        let (mut exact, mut matches) = (u8x32::splat(simd, 0), u8x32::splat(simd, 0));
        for (peg, (plane, &color)) in peg_planes.iter().zip(guess).enumerate() {
            exact -= ones(plane.load(simd).simd_eq(color));
            matches -= ones(supplies[usize::from(color)].load(simd).simd_gt(alike(peg)));
        }
        if self.feedback == Feedback::TotalOnly {
            return matches - ones(exact.simd_eq(self.pegs as u8));
        }
        u8x32::load_array(simd, FIRST_IDS).swizzle_dyn(matches) + exact
    }

    #[inline(always)]
    fn marks<S: Simd>(&self, simd: S, chunk: usize, guess: &[u8]) -> [ReplyId; LANES] {
        let (peg_planes, supplies) = self.chunk(chunk);
        let mut ids = [0; LANES];
        let mut digits = u8x32::splat(simd, 0);
        for (peg, &color) in guess.iter().enumerate().rev() {
            // Under `wordle` the supply goes first to this color's earlier pegs, and to its later exact ones.
            let mut claimed = u8x32::splat(simd, 0);
            if self.feedback == Feedback::Wordle {
                // A mask, because a branch on the guess's colors could not be predicted.
                let is_alike = |other: u8| u8x32::splat(simd, other).simd_eq(color);
                for &other in &guess[..peg] {
                    claimed -= ones(is_alike(other));
                }
                for (plane, &other) in peg_planes[peg + 1..].iter().zip(&guess[peg + 1..]) {
                    claimed -= ones(is_alike(other) & plane.load(simd).simd_eq(color));
                }
            }
            let exact = ones(peg_planes[peg].load(simd).simd_eq(color));
            let present = ones(supplies[usize::from(color)].load(simd).simd_gt(claimed)) | exact;
            digits = digits + digits + digits - exact - present;
            if peg % MARKS_IN_A_BYTE == 0 {
                for (id, byte) in ids.iter_mut().zip(digits.to_array()) {
                    *id = *id * 3_u32.pow(MARKS_IN_A_BYTE as u32) + ReplyId::from(byte);
                }
                digits = u8x32::splat(simd, 0);
            }
        }
        ids
    }
}
