//! A set as one guess divides it.

use super::codes::Space;
use crate::game::{Hints, Move, ReplyId, Split};
use crate::search::table::{Key, key_from};
use crate::support::mix;

/// A set of candidates as one guess divides it, with the key of each part. One is reused from guess to guess.
#[derive(Default)]
pub(crate) struct Parts {
    /// The parts ascend by reply, and the winning one is left out.
    pub list: Vec<Part>,
    pub wins: bool,
    pub guess: u32,
    split: Split<u32>,
    replies: Vec<ReplyId>,
    /// The hints after each part of the split, as far as they matter.
    hints: Vec<Hints>,
}

#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub reply: ReplyId,
    /// Its place in the split.
    index: u32,
    pub size: u32,
    pub key: Key,
}

impl Parts {
    pub fn divide(&mut self, space: &Space, set: &[u32], hints: &Hints, guess: u32) {
        space.replies(guess, set, &mut self.replies);
        self.split.regroup(set, &self.replies, space.win as usize + 1);
        self.guess = guess;
        self.list.clear();
        self.hints.clear();
        for (index, (reply, members)) in (0..).zip(self.split.parts()) {
            if space.hints_matter(members.len()) {
                let played = Move { guess: space.guesses[guess as usize], reply: space.rules.reply_ids().reply(reply) };
                self.hints.resize(index as usize, Hints::NONE);
                self.hints.push(hints.after(space.rules, played));
            }
            let key = space.key_of(members, self.hints.last().unwrap_or(&Hints::NONE));
            self.list.push(Part { reply, index, size: members.len() as u32, key });
        }
        self.wins = self.list.pop_if(|part| part.reply == space.win).is_some();
    }

    #[inline]
    pub fn members(&self, part: &Part) -> &[u32] {
        self.split.part(part.index as usize).1
    }

    #[inline]
    pub fn hints(&self, part: &Part) -> &Hints {
        self.hints.get(part.index as usize).unwrap_or(&Hints::NONE)
    }

    /// A key that two guesses share exactly when they leave the same positions to solve.
    pub fn identity(&self) -> Key {
        // The keys are scrambled, because the plain ones add up to the whole set's however it is divided.
        let scrambled = |key: Key| key_from(|half| mix((key >> (64 * half)) as u64, (key >> (64 - 64 * half)) as u64));
        self.list
            .iter()
            .filter(|part| part.size > 1)
            .fold(self.wins.into(), |sum, part| sum.wrapping_add(scrambled(part.key)))
    }

    /// The size of the part for each reply, as a key. Guesses that mirror each other share it, and so do some that do
    /// not: it may thin out a search under `width`, and never a proof.
    pub fn size_profile(&self, space: &Space) -> Key {
        let of_part = |part: &Part| {
            let reply = space.rules.reply_ids().reply(part.reply);
            mix(part.size.into(), (reply.exact() << 8 | reply.misplaced()) as u64)
        };
        self.list.iter().map(of_part).map(Key::from).sum()
    }
}
