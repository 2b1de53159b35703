//! What a formula's term sees of one part.

use std::cell::Cell;

use crate::game::{ReplyId, ReplyIds};

/// A term beyond this counts as an overflow, which leaves room to add up any number of them.
pub(crate) const LARGEST_TERM: f64 = 1e290;

#[inline]
pub(crate) fn is_usable(term: f64) -> bool {
    term.abs() <= LARGEST_TERM
}

/// The term of a formula.
pub(crate) type RealTerm = dyn Fn(&Part) -> f64 + Send + Sync;

/// The candidates that give one reply to a guess, as a [`Formula`](crate::Formula)'s term sees them.
#[derive(Debug)]
pub struct Part<'a> {
    pub(crate) size: usize,
    pub(crate) reply: Counts,
    /// `None` where all the candidates count alike.
    pub(crate) share: Option<f64>,
    pub(crate) situation: &'a Situation,
}

/// A reply's exact and misplaced pegs, which are all that a formula knows of it.
pub(crate) type Counts = (usize, usize);

/// What the parts of one position share.
#[derive(Debug)]
pub(crate) struct Situation {
    pub ids: ReplyIds,
    pub turn: usize,
    pub candidates: usize,
    /// A table holds wherever the inputs that its terms asked for are the same.
    pub asked_for_reply: Cell<bool>,
    pub asked_for_turn: Cell<bool>,
    pub asked_for_candidates: Cell<bool>,
}

impl Situation {
    pub fn new(ids: ReplyIds, turn: usize, candidates: usize) -> Self {
        let (asked_for_reply, asked_for_turn, asked_for_candidates) = Default::default();
        Self { ids, turn, candidates, asked_for_reply, asked_for_turn, asked_for_candidates }
    }

    #[inline]
    pub fn part(&self, reply: ReplyId, size: usize) -> Part<'_> {
        let reply = self.ids.reply(reply);
        Part { size, reply: (reply.exact(), reply.misplaced()), share: None, situation: self }
    }
}

impl Part<'_> {
    /// Its candidates: `n` in a formula's text.
    #[inline]
    pub fn size(&self) -> f64 {
        self.size as f64
    }

    /// The candidates of all the parts together: `N`.
    #[inline]
    pub fn candidates(&self) -> f64 {
        self.situation.asked_for_candidates.set(true);
        self.situation.candidates as f64
    }

    /// Its share of the candidates' weight: `p`. Without a prior, that is `n/N`.
    #[inline]
    pub fn share(&self) -> f64 {
        self.share.unwrap_or_else(|| self.size() / self.candidates())
    }

    /// The exact pegs of its reply.
    #[inline]
    pub fn exact(&self) -> usize {
        self.counts().0
    }

    /// The misplaced pegs of its reply; 0 where the feedback does not tell.
    #[inline]
    pub fn misplaced(&self) -> usize {
        self.counts().1
    }

    /// Whether it is the guess itself, which wins.
    #[inline]
    pub fn wins(&self) -> bool {
        self.reply.0 == self.situation.ids.pegs
    }

    /// The number of this guess in the game, from 1.
    #[inline]
    pub fn turn(&self) -> usize {
        self.situation.asked_for_turn.set(true);
        self.situation.turn
    }

    /// Its reply's place in [`ReplyIds::counts`].
    #[inline]
    pub(crate) fn reply_place(&self) -> usize {
        self.situation.ids.place_of_counts(self.counts())
    }

    #[inline]
    fn counts(&self) -> Counts {
        self.situation.asked_for_reply.set(true);
        self.reply
    }
}
