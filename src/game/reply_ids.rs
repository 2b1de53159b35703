//! Replies as small numbers, so that tables can be indexed by them.
//!
//! Saved shards hold these numbers, and seeds depend on them, so they must never change.
//!
//! | feedback | the replies, from number 0 |
//! |---|---|
//! | two counts | by matches (exact plus misplaced), and then by exact: `0,0` `0,1` `1,0` `0,2` `1,1` `2,0` ... |
//! | marks | as base-3 digits, first peg lowest: `BB` `YB` `GB` `BY` ... |
//! | one count | by that count; under `total-only`, the win follows the highest |

use super::feedback::Feedback;
use super::reply::{Form, Mark, Reply};

/// A reply as an index, for tables.
pub(crate) type ReplyId = u32;

impl Reply {
    #[inline]
    pub(crate) fn id(self) -> ReplyId {
        match self.0 {
            Form::Exact(exact) => exact.into(),
            Form::Counts { exact, misplaced } => {
                ReplyIds::first_with_matches((exact + misplaced).into()) + u32::from(exact)
            }
            Form::Marks { .. } => self.marks().rev().fold(0, |id, mark| id * 3 + mark as u32),
            Form::Total { matches, wins } => ReplyId::from(matches) + ReplyId::from(wins),
        }
    }
}

/// The numbering of one board's replies, from 0 to the winning reply.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ReplyIds {
    pub feedback: Feedback,
    pub pegs: usize,
}

impl ReplyIds {
    /// The lowest number of a pair of counts that add up to `matches`.
    #[inline]
    pub const fn first_with_matches(matches: usize) -> ReplyId {
        (matches * (matches + 1) / 2) as ReplyId
    }

    #[inline]
    pub fn win(self) -> ReplyId {
        match self.feedback {
            Feedback::BlackOnly => self.pegs as ReplyId,
            Feedback::TotalOnly => self.pegs as ReplyId + 1,
            Feedback::Standard | Feedback::Presence => Self::first_with_matches(self.pegs + 1) - 1,
            Feedback::PresenceMarks | Feedback::Wordle => 3_u32.pow(self.pegs as u32) - 1,
        }
    }

    pub fn count(self) -> usize {
        self.win() as usize + 1
    }

    /// No guess makes more parts than this, apart from a winning one. One number of `standard` stands for no reply.
    pub fn most_parts(self) -> u32 {
        if self.feedback.has_two_counts() { self.counts().count() as u32 - 1 } else { self.win() }
    }

    /// Whether a reply can have so many exact and misplaced pegs, on a board with enough colors.
    pub fn may_occur(self, (exact, misplaced): (usize, usize)) -> bool {
        misplaced < self.misplaced_values(exact)
    }

    /// The exact and misplaced pegs of every reply, by exact and then misplaced.
    pub fn counts(self) -> impl Iterator<Item = (usize, usize)> {
        (0..=self.pegs)
            .flat_map(move |exact| (0..self.misplaced_values(exact)).map(move |misplaced| (exact, misplaced)))
    }

    /// The place of a reply among the [`counts`](Self::counts).
    #[inline]
    pub fn place_of_counts(self, (exact, misplaced): (usize, usize)) -> usize {
        (0..exact).map(|fewer| self.misplaced_values(fewer)).sum::<usize>() + misplaced
    }

    /// How many values the misplaced count can have beside this exact count.
    #[inline]
    fn misplaced_values(self, exact: usize) -> usize {
        match self.feedback {
            Feedback::BlackOnly => 1,
            Feedback::TotalOnly if (1..self.pegs).contains(&exact) => 0,
            // The one inexact peg has nowhere else to be.
            Feedback::Standard | Feedback::Wordle if exact + 1 == self.pegs => 1,
            _ => self.pegs - exact + 1,
        }
    }

    #[inline]
    pub fn reply(self, mut id: ReplyId) -> Reply {
        match self.feedback {
            Feedback::BlackOnly => Reply::exact_only(id as usize),
            Feedback::TotalOnly => Reply::total(self.pegs.min(id as usize), id == self.win()),
            Feedback::Standard | Feedback::Presence => {
                let matches = ((8 * id + 1).isqrt() as usize - 1) / 2;
                let exact = (id - Self::first_with_matches(matches)) as usize;
                Reply::counts(exact, matches - exact)
            }
            Feedback::PresenceMarks | Feedback::Wordle => Reply::from_marks(self.pegs, |_| {
                let digit = id % 3;
                id /= 3;
                Mark::ALL[digit as usize]
            }),
        }
    }
}
