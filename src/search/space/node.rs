//! One position of a search.

use super::codes::Space;
use super::parts::{Part, Parts};
use crate::engine::Known;
use crate::game::{Hints, Move};
use crate::search::table::{Branching, Key, key_from};
use crate::support::mix;

/// A set of candidates, and how play came to it.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub set: &'a [u32],
    /// What hard mode demands of the next guess.
    pub hints: &'a Hints,
    pub key: Key,
    /// It is `u32::MAX` if games may be of any length.
    pub guesses_left: u32,
    /// The branching of a set that holds this one, which holds for this one too.
    pub branching: Branching,
    pub moves: &'a [Move],
    /// Whether the position before had symmetry between pegs. It seldom comes back once it is gone.
    pub may_move_pegs: bool,
}

impl<'a> Node<'a> {
    /// The node of one of its parts. It keeps this node's moves, since listing the part's takes an allocation and few
    /// steps read them: those that do call [`moves_to`](Self::moves_to).
    pub fn below(&self, parts: &'a Parts, part: &Part) -> Self {
        let guesses_left = if self.guesses_left == u32::MAX { u32::MAX } else { self.guesses_left.saturating_sub(1) };
        Node { set: parts.members(part), hints: parts.hints(part), key: part.key, guesses_left, ..*self }
    }

    /// All the clues that led here.
    pub fn known(&self, space: &Space<'a>) -> Known<'a> {
        Known { moves: self.moves, ..space.known }
    }

    /// The moves that lead to one of its parts.
    pub fn moves_to(&self, space: &Space, parts: &Parts, part: &Part) -> Vec<Move> {
        let (guess, reply) = (space.guesses[parts.guess as usize], space.rules.reply_ids().reply(part.reply));
        [self.moves, &[Move { guess, reply }]].concat()
    }

    /// The key of the set and its guesses left. No game needs more guesses than there are candidates, so a higher number
    /// counts as any.
    pub fn table_key(&self) -> Key {
        let is_within_a_depth = (self.guesses_left as usize) < self.set.len();
        let depth_key = || key_from(|half| mix(3 + half, self.guesses_left.into()));
        if is_within_a_depth { self.key.wrapping_add(depth_key()) } else { self.key }
    }
}
