//! Refutes most guesses of a position before their parts are listed or looked up.
//!
//! By its size alone, a part is taken to split as well as any set could. The most parts that a guess really makes of it
//! are fewer, and for a small part they are found sooner than its entry in the transposition table, which it seldom has.
//! So a guess's small parts are surveyed, the largest first, until its total has reached the limit.
//!
//! A position has a sifter if it is not small, and the engine both looks ahead for it and has `MostParts` for the board.

use super::node::Node;
use super::quick_parts::QuickParts;
use super::space::least_total;
use super::survey::SMALL;
use crate::engine::MostParts;
use crate::game::Code;

/// Smaller parts mostly do split as well as any could.
const SURVEYED_FROM: usize = 6;

#[derive(Clone)]
pub(super) struct Sifter<'a> {
    most_parts: &'a MostParts<'a>,
    parts: QuickParts<'a>,
    /// For each size of small part, the total that a guess's bound counts for it.
    by_size: [u64; SMALL + 1],
    /// The size and the reply of each part that is to be surveyed.
    unsurveyed: Vec<(u32, usize)>,
    members: Vec<u32>,
}

impl<'a> Sifter<'a> {
    pub fn new(most_parts: &'a MostParts<'a>, parts: QuickParts<'a>, node: &Node) -> Self {
        let by_size = std::array::from_fn(|size| least_total(size, node.branching, node.guesses_left - 1));
        Self { most_parts, parts, by_size, unsurveyed: Vec::new(), members: Vec::new() }
    }

    /// Whether a guess totals at least `lacking` more than the sizes of its parts show.
    pub fn refutes(&mut self, guess: &Code, mut lacking: u64) -> bool {
        self.parts.divide(guess);
        self.unsurveyed.clear();
        let is_surveyed = |&(size, _): &(u32, usize)| (SURVEYED_FROM..=SMALL).contains(&(size as usize));
        self.unsurveyed.extend(self.parts.sizes.iter().copied().zip(0..).filter(is_surveyed));
        while let Some(largest) = (0..self.unsurveyed.len()).max_by_key(|&index| self.unsurveyed[index].0) {
            let (size, reply) = self.unsurveyed.swap_remove(largest);
            // With a score of `s`, a part totals at least `3n - s`.
            let free_score = (3 * u64::from(size)).saturating_sub(self.by_size[size as usize]);
            self.parts.list(reply, &mut self.members);
            let score = self.most_parts.at_most(&self.members, 2, free_score.saturating_sub(lacking) as u8);
            lacking = lacking.saturating_sub(free_score.saturating_sub(score.into()));
            if lacking == 0 {
                return true;
            }
        }
        false
    }
}
