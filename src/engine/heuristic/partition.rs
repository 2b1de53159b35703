//! What a heuristic sees of a guess.

use crate::game::{Reply, ReplyId, ReplyIds};

/// How a guess divides the candidates: one part for each reply that it can get, the winning reply included.
#[derive(Debug, Clone, Copy)]
pub struct Partition<'a> {
    pub(crate) ids: ReplyIds,
    pub(crate) turn: usize,
    /// Ascending by reply, with no empty part.
    pub(crate) parts: &'a [(ReplyId, u32)],
    /// Each part's share of the weight; empty where all the candidates count alike.
    pub(crate) shares: &'a [f64],
}

impl Partition<'_> {
    /// The number of candidates in each part. None is 0.
    #[inline]
    pub fn sizes(&self) -> impl ExactSizeIterator<Item = u64> + Clone {
        self.parts.iter().map(|&(_, size)| size.into())
    }

    /// Each part's reply and size.
    #[inline]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (Reply, u64)> + Clone {
        self.parts.iter().map(|&(id, size)| (self.ids.reply(id), size.into()))
    }

    /// The chance of each part.
    #[inline]
    pub(crate) fn shares(&self) -> impl Iterator<Item = f64> {
        let candidates = if self.shares.is_empty() { self.sizes().sum::<u64>() as f64 } else { 0.0 };
        let share = move |(part, size)| self.shares.get(part).copied().unwrap_or_else(|| size as f64 / candidates);
        self.sizes().enumerate().map(share)
    }

    /// Whether the guess is itself a candidate.
    #[inline]
    pub fn can_win(&self) -> bool {
        self.parts.last().is_some_and(|&(id, _)| id == self.ids.win())
    }

    /// The number of this guess in the game, from 1.
    #[inline]
    pub fn turn(&self) -> usize {
        self.turn
    }
}
