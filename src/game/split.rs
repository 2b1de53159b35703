//! The one routine that divides candidates into parts, by the reply that each gives to a guess.

use rayon::prelude::*;

use super::code::Code;
use super::prepared_guess::PreparedGuess;
use super::reply::Reply;
use super::reply_ids::ReplyId;
use super::rules::Rules;

/// Items grouped by their replies to one guess. Within a part they keep their order.
///
/// The items are codes, or the numbers by which a search knows them.
#[derive(Clone)]
pub(crate) struct Split<T = Code> {
    items: Vec<T>,
    /// Each reply that occurs, ascending, and where its part ends.
    ends: Vec<(ReplyId, u32)>,
}

impl Split {
    pub fn new(rules: &Rules, guess: Code, codes: &[Code]) -> Self {
        const SHARED_BETWEEN_THREADS: usize = 1 << 13;
        const ON_THE_STACK: usize = 16;
        let guess = PreparedGuess::new(rules.feedback(), guess);
        let reply_to = |code: &Code| guess.reply_from(code);
        let (mut split, kinds) = (Self::default(), rules.reply_ids().count());
        // Most splits are tiny, and allocation is most of their cost.
        if codes.len() <= ON_THE_STACK {
            let mut replies = [0; ON_THE_STACK];
            replies.iter_mut().zip(codes).for_each(|(reply, code)| *reply = reply_to(code));
            split.regroup(codes, &replies[..codes.len()], kinds);
        } else if codes.len() < 2 * SHARED_BETWEEN_THREADS {
            split.regroup(codes, &Vec::from_iter(codes.iter().map(reply_to)), kinds);
        } else {
            let replies: Vec<_> = codes.par_iter().with_min_len(SHARED_BETWEEN_THREADS).map(reply_to).collect();
            split.regroup(codes, &replies, kinds);
        }
        split
    }
}

impl<T> Default for Split<T> {
    fn default() -> Self {
        Self { items: Vec::new(), ends: Vec::new() }
    }
}

impl<T: Copy> Split<T> {
    /// Groups `items` by their `replies`, each below `kinds`. It reuses the memory of the last grouping.
    #[inline]
    pub fn regroup(&mut self, items: &[T], replies: &[ReplyId], kinds: usize) {
        const FEW_KINDS: usize = u32::BITS as usize;
        debug_assert!(items.len() == replies.len() && replies.iter().all(|&reply| (reply as usize) < kinds));
        self.items.clear();
        self.items.extend_from_slice(items);
        self.ends.clear();
        self.ends.reserve(kinds.min(items.len()));
        if kinds <= FEW_KINDS {
            // A bit for each reply that occurs spares a walk over those that do not.
            let mut occurring = replies.iter().fold(0_u32, |bits, reply| bits | 1 << reply);
            let occurring = std::iter::from_fn(|| {
                let lowest = (occurring != 0).then(|| occurring.trailing_zeros());
                occurring &= occurring.wrapping_sub(1);
                lowest
            });
            self.by_counting(items, replies, &mut [0; FEW_KINDS], occurring);
        } else if kinds <= items.len() {
            self.by_counting(items, replies, &mut vec![0; kinds], 0..kinds as ReplyId);
        } else {
            self.by_sorting(items, replies);
        }
    }

    /// A counting sort. `places` starts as zeros, and `kinds` ascends through at least the replies that occur.
    #[inline]
    fn by_counting(&mut self, items: &[T], replies: &[ReplyId], places: &mut [u32], kinds: impl Iterator<Item = u32>) {
        for &reply in replies {
            places[reply as usize] += 1;
        }
        let mut end = 0;
        for reply in kinds {
            let size = std::mem::replace(&mut places[reply as usize], end);
            if size > 0 {
                end += size;
                self.ends.push((reply, end));
            }
        }
        for (&item, &reply) in items.iter().zip(replies) {
            self.items[places[reply as usize] as usize] = item;
            places[reply as usize] += 1;
        }
    }

    /// A comparison sort, for more kinds of reply than items. `ends` first holds each reply with its index, and is
    /// sorted; each index is then replaced by its end, and the last entry of each reply is kept.
    fn by_sorting(&mut self, items: &[T], replies: &[ReplyId]) {
        self.ends.extend(replies.iter().copied().zip(0..));
        self.ends.sort_unstable();
        for (end, ((_, index), item)) in (1..).zip(self.ends.iter_mut().zip(&mut self.items)) {
            *item = items[std::mem::replace(index, end) as usize];
        }
        self.ends.dedup_by(|later, earlier| (later.0 == earlier.0).then(|| earlier.1 = later.1).is_some());
    }

    /// Each reply that occurs, ascending, with the items that give it.
    #[inline]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (ReplyId, &[T])> + Clone {
        (0..self.ends.len()).map(|index| self.part(index))
    }

    /// The items that give `reply`.
    pub fn giving(&self, reply: ReplyId) -> &[T] {
        self.ends.binary_search_by_key(&reply, |&(reply, _)| reply).map_or(&[], |index| self.part(index).1)
    }

    /// The reply and the items of the part at `index` among the [`parts`](Self::parts).
    #[inline]
    pub fn part(&self, index: usize) -> (ReplyId, &[T]) {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous].1);
        let (reply, end) = self.ends[index];
        (reply, &self.items[start as usize..end as usize])
    }

    /// The parts as callers of the library see them.
    pub fn to_lists(&self, rules: &Rules) -> Vec<(Reply, Vec<T>)> {
        self.parts().map(|(id, items)| (rules.reply_ids().reply(id), items.to_vec())).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::support::Random;

    #[test]
    fn every_way_of_grouping_keeps_the_order_within_a_part() {
        let (mut random, mut split) = (Random::new(1), Split::default());
        for (size, kinds) in [(0, 5), (1, 1), (9, 15), (200, 32), (200, 33), (40, 243)] {
            let (items, mut expected) = (Vec::from_iter(0..size), BTreeMap::<_, Vec<_>>::new());
            let replies: Vec<ReplyId> = items.iter().map(|_| random.below(kinds)).collect();
            items.iter().zip(&replies).for_each(|(&item, &reply)| expected.entry(reply).or_default().push(item));
            split.regroup(&items, &replies, kinds as usize);
            assert!(split.parts().eq(expected.iter().map(|(&reply, items)| (reply, &items[..]))), "{size} {kinds}");
        }
    }
}
