//! Counts the parts of a large set from the reply matrix, a guess at a time. It serves feedback with many kinds of reply,
//! where no vector can hold a counter for each.

use super::matrix::{Highest, ReplyMatrix};
use super::playable::Playable;
use crate::engine::simd::{BYTE_VALUES, LANES, Plane};

/// Is told of a guess, the sizes of all its parts and whether it can win. It returns whether to go on.
pub(crate) type Visit<'a> = dyn FnMut(u32, &[u32], bool) -> bool + 'a;

impl ReplyMatrix {
    /// Does what [`score`](Self::score) does, for any guesses and up to 254 parts.
    pub fn score_by_marking(&self, set: &[u32], guesses: &Playable, scores: &mut [Plane]) -> Highest {
        let (mut column, mut highest, mut most_parts) = (vec![Plane::default(); set.len()], 0, 0);
        for (block, scores) in scores.iter_mut().enumerate().take(guesses.len().div_ceil(LANES)) {
            self.fetch(set, guesses, block, &mut column);
            // A store that depends on no load is the quickest way to note a reply.
            let mut seen = [[0_u8; BYTE_VALUES]; LANES];
            for plane in &column {
                seen.iter_mut().zip(&plane.0).for_each(|(seen, &reply)| seen[usize::from(reply)] = 1);
            }
            for (score, seen) in scores.0.iter_mut().zip(&seen) {
                let (parts, wins) = (seen.iter().copied().fold(0, u8::wrapping_add), seen[self.win()]);
                *score = parts + wins;
                (highest, most_parts) = (highest.max(*score), most_parts.max(parts - wins));
            }
        }
        Highest { score: highest, most_parts: Some(most_parts) }
    }

    pub fn visit_partitions(&self, set: &[u32], guesses: &Playable, visit: &mut Visit) {
        let mut column = vec![Plane::default(); set.len()];
        let (mut counts, mut replies, mut sizes) = ([0; BYTE_VALUES], [0; BYTE_VALUES + 1], [0; BYTE_VALUES]);
        for (place, guess) in guesses.iter().enumerate() {
            if place % LANES == 0 {
                self.fetch(set, guesses, place / LANES, &mut column);
            }
            // Each reply is written, and kept only if it is new, because a branch here could not be predicted.
            let mut parts = 0;
            for reply in column.iter().map(|plane| plane.0[place % LANES]) {
                replies[parts] = reply;
                parts += usize::from(counts[usize::from(reply)] == 0);
                counts[usize::from(reply)] += 1;
            }
            let wins = counts[self.win()] > 0;
            for (size, &reply) in sizes.iter_mut().zip(&replies[..parts]) {
                *size = std::mem::take(&mut counts[usize::from(reply)]);
            }
            if !visit(guess, &sizes[..parts], wins) {
                return;
            }
        }
    }
}
