//! The bound by ranks, for candidates that differ in weight.
//!
//! At best a set's heaviest candidate is won at once, the next few at the second guess, and so on. With 2 parts a guess,
//! the weights 5, 3, 2 and 1 total at least 5 + 2 × (3 + 2) + 3 × 1. The same within each part bounds a guess.

use std::cmp::Reverse;

use crate::game::ReplyId;
use crate::search::bounds::RatedGuess;
use crate::search::space::{Node, Space};

pub(crate) fn heaviest_first(space: &Space, set: &[u32]) -> Vec<u32> {
    let mut set = set.to_vec();
    set.sort_unstable_by_key(|&secret| (Reverse(space.units[secret as usize]), secret));
    set
}

/// The least total of candidates with these weights.
pub(crate) fn by_ranks(mut weights: Vec<u64>, parts: u32) -> u64 {
    weights.sort_unstable();
    weights.into_iter().rev().zip(guesses_by_rank(parts)).map(|(weight, guesses)| weight * guesses).sum()
}

/// The fewest guesses for the first candidate, the second, and so on: 1 2 2 3 3 3 3 with 2 parts a guess.
fn guesses_by_rank(parts: u32) -> impl Iterator<Item = u64> {
    let wins = std::iter::successors(Some(1_usize), move |wins| Some(wins.saturating_mul(parts.max(1) as usize)));
    (1..).zip(wins).flat_map(|(guesses, wins)| std::iter::repeat_n(guesses, wins))
}

/// Rates guesses by the rank that each candidate has within its part.
pub(crate) struct Ranks<'a> {
    space: &'a Space<'a>,
    /// The heaviest candidate comes first.
    pub set: Vec<u32>,
    weights: Vec<u64>,
    /// For each rank, about how many more guesses its candidate takes, and how many at least.
    after: Vec<(u64, u64)>,
    /// The largest part that the guesses left could solve on this board.
    largest_possible: u32,
    replies: Vec<ReplyId>,
    sizes: Vec<u32>,
}

/// What the ranks show of one guess.
pub(crate) struct Ranked {
    pub rating: RatedGuess,
    /// The number of its parts that do not win.
    pub parts: u32,
    pub largest_part: u32,
}

impl<'a> Ranks<'a> {
    pub fn new(space: &'a Space, node: &Node) -> Self {
        let set = heaviest_first(space, node.set);
        let estimates = space.estimates[..=set.len()].windows(2).map(|two| two[1] - two[0]);
        let in_time = guesses_by_rank(space.win).take(set.len()).take_while(|&more| more < node.guesses_left.into());
        Self {
            space,
            weights: set.iter().map(|&secret| space.units[secret as usize]).collect(),
            after: estimates.zip(guesses_by_rank(node.branching.parts)).collect(),
            largest_possible: in_time.count() as u32,
            replies: Vec::new(),
            sizes: vec![0; space.win as usize + 1],
            set,
        }
    }

    /// Gives nothing for a guess that rules no candidate out, or that leaves more than the depth allows.
    #[inline]
    pub fn rate(&mut self, guess: u32) -> Option<Ranked> {
        self.space.replies(guess, &self.set, &mut self.replies);
        let (mut estimate, mut bound, mut parts, mut largest_part) = (0, 0, 0, 0);
        for (&reply, &weight) in self.replies.iter().zip(&self.weights) {
            let rank = &mut self.sizes[reply as usize];
            let (about, at_least) = if reply == self.space.win { (0, 0) } else { self.after[*rank as usize] };
            (estimate, bound) = (estimate + weight * about, bound + weight * (1 + at_least));
            parts += u32::from(*rank == 0 && reply != self.space.win);
            *rank += 1;
            largest_part = largest_part.max(*rank);
        }
        self.replies.iter().for_each(|&reply| self.sizes[reply as usize] = 0);
        let is_of_use = largest_part <= self.largest_possible && (largest_part as usize) < self.set.len();
        is_of_use.then_some(Ranked { rating: RatedGuess { estimate, guess, bound }, parts, largest_part })
    }

    /// For each score of `bounds/one_move.rs`, a bound: at best the heaviest candidate wins, and the next head the parts.
    pub fn bounds_by_score(&self) -> Vec<u64> {
        let (thrice, mut spared) = (3 * self.weights.iter().sum::<u64>(), 0);
        let gains = [0, self.weights[0]].into_iter().chain(self.weights.iter().copied());
        gains
            .map(|gain| {
                spared += gain;
                thrice - spared
            })
            .collect()
    }
}
