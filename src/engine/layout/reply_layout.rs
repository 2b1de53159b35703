//! Where the replies that count pegs stand among a group's parts.

use crate::game::{Feedback, Rules};

/// How the replies that count pegs are laid out. It is passed by value, so that `pegs` can become a constant.
#[derive(Clone, Copy)]
pub(crate) struct ReplyLayout {
    pub pegs: usize,
    /// Under `black-only`, every reply counts as having no matches.
    pub is_black_only: bool,
}

impl ReplyLayout {
    #[inline(always)]
    pub fn of(rules: &Rules) -> Self {
        Self { pegs: rules.pegs(), is_black_only: rules.feedback() == Feedback::BlackOnly }
    }

    /// How many exact counts go with this many matches.
    #[inline(always)]
    pub fn exact_values(self, matches: usize) -> usize {
        1 + if self.is_black_only { self.pegs } else { matches }
    }

    /// The matches of a winning reply.
    #[inline(always)]
    pub fn most_matches(self) -> usize {
        if self.is_black_only { 0 } else { self.pegs }
    }
}
