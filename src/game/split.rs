use rayon::prelude::*;

use super::{Code, ReplyId, Rules};

/// Codes grouped by the reply that each gives to one guess. Within a part they keep their order.
#[derive(Default)]
pub(crate) struct Split {
    codes: Vec<Code>,
    /// Each reply that occurs, ascending, and where its part ends.
    ends: Vec<(ReplyId, u32)>,
}

impl Split {
    pub fn new(rules: &Rules, guess: Code, codes: &[Code]) -> Self {
        const SHARED_BETWEEN_THREADS: usize = 1 << 13;
        let reply_to = |&code: &Code| rules.score(guess, code).id();
        let replies: Vec<ReplyId> = if codes.len() < 2 * SHARED_BETWEEN_THREADS {
            codes.iter().map(reply_to).collect()
        } else {
            codes.par_iter().with_min_len(SHARED_BETWEEN_THREADS).map(reply_to).collect()
        };
        match rules.reply_ids().count() {
            kinds if kinds <= codes.len() => Self::by_counting(codes, &replies, kinds),
            _ => Self::by_sorting(codes, replies),
        }
    }

    fn by_counting(codes: &[Code], replies: &[ReplyId], kinds: usize) -> Self {
        let mut places = vec![0; kinds];
        for &reply in replies {
            places[reply as usize] += 1;
        }
        let (mut ends, mut end) = (Vec::with_capacity(kinds), 0);
        for (reply, place) in (0..).zip(&mut places).filter(|(_, size)| **size > 0) {
            end += std::mem::replace(place, end);
            ends.push((reply, end));
        }
        let mut grouped = codes.to_vec();
        for (&code, &reply) in codes.iter().zip(replies) {
            grouped[places[reply as usize] as usize] = code;
            places[reply as usize] += 1;
        }
        Self { codes: grouped, ends }
    }

    fn by_sorting(codes: &[Code], replies: Vec<ReplyId>) -> Self {
        let mut order: Vec<(ReplyId, u32)> = replies.into_iter().zip(0..).collect();
        order.sort_unstable();
        let codes = order.iter().map(|&(_, index)| codes[index as usize]).collect();
        // The list is reused for the ends, since most splits are tiny and allocation is most of their cost.
        let mut ends = order;
        let mut parts = 0;
        for place in 0..ends.len() {
            let reply = ends[place].0;
            parts += usize::from(parts == 0 || ends[parts - 1].0 != reply);
            ends[parts - 1] = (reply, place as u32 + 1);
        }
        ends.truncate(parts);
        Self { codes, ends }
    }

    /// Each reply that occurs, ascending, with the codes that give it.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (ReplyId, &[Code])> {
        (0..self.ends.len()).map(|index| self.part(index))
    }

    /// The codes that give `reply`.
    pub fn giving(&self, reply: ReplyId) -> &[Code] {
        self.ends.binary_search_by_key(&reply, |&(reply, _)| reply).map_or(&[], |index| self.part(index).1)
    }

    fn part(&self, index: usize) -> (ReplyId, &[Code]) {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous].1);
        let (reply, end) = self.ends[index];
        (reply, &self.codes[start as usize..end as usize])
    }
}
