use super::memory::Key;
use super::space::Space;
use super::table::MOST_REPLIES;
use crate::engine::lanes::set_bits;
use crate::game::ReplyId;
use crate::support::mix;

/// A set of candidates as one guess divides it. One is reused from guess to guess.
#[derive(Default)]
pub(super) struct Parts {
    /// Ascending by reply, without the winning one.
    pub list: Vec<Part>,
    pub wins: bool,
    members: Vec<u32>,
    replies: Vec<(ReplyId, u32)>,
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub reply: ReplyId,
    start: u32,
    pub size: u32,
    pub key: Key,
}

impl Parts {
    pub fn divide(&mut self, space: &Space, set: &[u32], guess: u32) {
        self.replies.clear();
        self.replies.extend(set.iter().map(|&secret| (space.reply(guess, secret), secret)));
        self.list.clear();
        self.members.resize(set.len(), 0);
        if (space.win as usize) < MOST_REPLIES {
            self.by_counting()
        } else {
            self.by_sorting()
        }
        self.wins = self.list.pop_if(|part| part.reply == space.win).is_some();
        for part in &mut self.list {
            let members = &self.members[part.start as usize..][..part.size as usize];
            part.key = members.iter().fold(0, |key, &secret| key.wrapping_add(space.keys[secret as usize]));
        }
    }

    fn by_counting(&mut self) {
        let (mut places, mut seen) = ([0; MOST_REPLIES], 0_u32);
        for &(reply, _) in &self.replies {
            places[reply as usize % MOST_REPLIES] += 1;
            seen |= 1 << reply;
        }
        let mut start = 0;
        for reply in set_bits(seen) {
            let size = std::mem::replace(&mut places[reply], start);
            self.list.push(Part { reply: reply as ReplyId, start, size, key: 0 });
            start += size;
        }
        for &(reply, secret) in &self.replies {
            let place = &mut places[reply as usize % MOST_REPLIES];
            self.members[*place as usize] = secret;
            *place += 1;
        }
    }

    fn by_sorting(&mut self) {
        self.replies.sort_unstable();
        self.members.iter_mut().zip(&self.replies).for_each(|(member, &(_, secret))| *member = secret);
        let mut start = 0;
        for part in self.replies.chunk_by(|a, b| a.0 == b.0) {
            self.list.push(Part { reply: part[0].0, start, size: part.len() as u32, key: 0 });
            start += part.len() as u32;
        }
    }

    #[inline]
    pub fn members(&self, part: &Part) -> &[u32] {
        &self.members[part.start as usize..][..part.size as usize]
    }

    /// The same for two guesses exactly when they leave the same sets to solve.
    pub fn identity(&self) -> Key {
        // Scrambled, because the plain keys add up to the whole set's however it is divided.
        let scrambled = |key: Key| {
            Key::from(mix(key as u64, (key >> 64) as u64)) << 64 | Key::from(mix((key >> 64) as u64, key as u64))
        };
        self.list
            .iter()
            .filter(|part| part.size > 1)
            .fold(self.wins.into(), |sum, part| sum.wrapping_add(scrambled(part.key)))
    }

    /// The same for guesses that mirror each other, and for some that only look alike.
    pub fn silhouette(&self, space: &Space) -> Key {
        let of_part = |part: &Part| {
            let reply = space.rules.reply_ids().reply(part.reply);
            mix(part.size.into(), (reply.exact() << 8 | reply.misplaced()) as u64)
        };
        self.list.iter().map(of_part).map(Key::from).sum()
    }
}
