//! The clues that led to a position.

use crate::game::{Hints, Move, Rules};

/// For each peg of a clue, its color if that is known, and a tag that only a peg with the same tag can replace.
pub(crate) type Row = Vec<(Option<u8>, u8)>;

/// A clue that is not a whole move.
#[derive(Debug, Clone)]
pub(crate) struct PartialClue {
    /// The pegs that a symmetry must leave as they are.
    pub row: Row,
    pub hints: Hints,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Known<'a> {
    pub moves: &'a [Move],
    pub partial_clues: &'a [PartialClue],
}

impl Known<'_> {
    pub fn turn(&self) -> usize {
        self.moves.len() + self.partial_clues.len() + 1
    }

    /// What hard mode demands of the next guess.
    #[inline]
    pub fn hints(&self, rules: &Rules) -> Hints {
        if !rules.is_hard() {
            return Hints::NONE;
        }
        self.partial_clues.iter().fold(Hints::of(rules, self.moves), |hints, clue| hints.and(&clue.hints))
    }

    /// The *twins*: pairs of pegs that have had the same color and mark in every clue. Each peg follows its nearest earlier
    /// twin, so after 1122 they are `[0, 1]` and `[2, 3]`.
    pub(crate) fn twins(&self, pegs: usize) -> Vec<[usize; 2]> {
        let are_twins = |one: usize, other: usize| {
            self.moves.iter().all(|played| cell(played, one) == cell(played, other))
                && self.partial_clues.iter().all(|clue| clue.row[one] == clue.row[other])
        };
        let twin = |peg: usize| (0..peg).rfind(|&earlier| are_twins(earlier, peg));
        (0..pegs).filter_map(|peg| Some([twin(peg)?, peg])).collect()
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        let row = |played: &Move| (0..played.guess.pegs().len()).map(|peg| cell(played, peg)).collect();
        self.moves.iter().map(row).chain(self.partial_clues.iter().map(|clue| clue.row.clone())).collect()
    }
}

/// One peg of a move, as a [`Row`] has it.
fn cell(played: &Move, peg: usize) -> (Option<u8>, u8) {
    (Some(played.guess.pegs()[peg]), played.reply.marks().nth(peg).map_or(0, |mark| mark as u8))
}
