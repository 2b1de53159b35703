//! Black and white pegs from two counts of bits. A large reply matrix misses the cache, and this does not.
//!
//! One word of a code has a bit for each peg and its color, and the other a bit for each color and time that it comes up.
//! The bits that two codes share are their exact count in the first word, and their matches in the second.

use crate::game::{Code, Feedback, ReplyId, ReplyIds, Rules, earlier_alike};

#[derive(Clone, Copy)]
pub(crate) struct BitCode {
    placed: u64,
    having: u64,
}

impl BitCode {
    /// `None` if the rules have other feedback, or their codes do not fit.
    pub fn of_each(rules: &Rules, codes: &[Code]) -> Option<Vec<Self>> {
        let fits = rules.feedback() == Feedback::Standard && rules.pegs() * rules.colors() <= u64::BITS as usize;
        fits.then(|| codes.iter().map(Self::new).collect())
    }

    fn new(code: &Code) -> Self {
        let bit = |color: u8, index: usize| 1 << (usize::from(color) * code.pegs().len() + index);
        let pegs = || code.pegs().iter().enumerate();
        Self {
            placed: pegs().map(|(peg, &color)| bit(color, peg)).sum(),
            having: pegs().map(|(peg, &color)| bit(color, earlier_alike(code.pegs(), peg))).sum(),
        }
    }

    #[inline(always)]
    pub fn reply(self, other: Self) -> ReplyId {
        ReplyIds::first_with_matches((self.having & other.having).count_ones() as usize)
            + (self.placed & other.placed).count_ones()
    }
}
