//! Counts the parts of one guess.

use fearless_simd::Simd;

use super::columns::Columns;
use crate::engine::simd::LANES;
use crate::game::{Code, ReplyId, Rules};

/// The sizes of one guess's parts. Clearing it takes no longer than filling it, however many replies the board has.
#[derive(Default)]
pub(crate) struct Tally {
    /// For each reply, the size of its part.
    sizes: Vec<u32>,
    /// Its first `reply_count` entries are the replies met so far.
    replies: Vec<ReplyId>,
    reply_count: usize,
}

impl Tally {
    pub fn prepare(&mut self, rules: &Rules, columns: &Columns) {
        let kinds = rules.reply_ids().count();
        if self.sizes.len() < kinds {
            self.sizes = vec![0; kinds];
        }
        self.replies.resize(kinds.min(columns.chunks() * LANES) + 1, 0);
    }

    /// Adds a candidate to a part, and returns its new size.
    #[inline(always)]
    pub(crate) fn count(&mut self, reply: ReplyId) -> u32 {
        self.count_while(&[reply], |_, _| true);
        self.size_of(reply)
    }

    /// Adds candidates for as long as `goes_on` holds of the reply and new size of each. Says whether it always did.
    #[inline(always)]
    pub(crate) fn count_while(&mut self, replies: &[ReplyId], mut goes_on: impl FnMut(ReplyId, u32) -> bool) -> bool {
        // Locals stay in registers, where fields would be read again after each write.
        let (sizes, met, mut met_count) = (&mut self.sizes[..], &mut self.replies[..], self.reply_count);
        let went_through = replies.iter().all(|&reply| {
            let size = sizes[reply as usize] + 1;
            sizes[reply as usize] = size;
            // Each reply is written, and kept only if it is new, because a branch here could not be predicted.
            met[met_count] = reply;
            met_count += usize::from(size == 1);
            goes_on(reply, size)
        });
        self.reply_count = met_count;
        went_through
    }

    #[inline(always)]
    pub fn count_all<S: Simd>(&mut self, simd: S, columns: &Columns, guess: &Code) {
        for chunk in 0..columns.chunks() {
            self.count_while(&columns.replies(simd, chunk, guess)[..columns.filled(chunk)], |_, _| true);
        }
    }

    #[inline(always)]
    pub fn size_of(&self, reply: ReplyId) -> u32 {
        self.sizes[reply as usize]
    }

    /// Each reply met and its size, in the order in which they were met.
    #[inline(always)]
    pub fn parts(&self) -> impl Iterator<Item = (ReplyId, u32)> {
        self.replies[..self.reply_count].iter().map(|&reply| (reply, self.size_of(reply)))
    }

    #[inline(always)]
    pub(crate) fn sort(&mut self) {
        self.replies[..self.reply_count].sort_unstable();
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        for &reply in &self.replies[..std::mem::take(&mut self.reply_count)] {
            self.sizes[reply as usize] = 0;
        }
    }
}
