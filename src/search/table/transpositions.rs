//! The transposition table: what is known of sets of candidates, within a fixed amount of memory.
//!
//! Many histories leave the same set, and its lowest total does not depend on which one did. The table is cut into
//! stripes with a lock each, so that threads seldom wait, and each stripe grows as it fills.

use std::sync::{Mutex, MutexGuard};

use super::branching::Branching;
use super::value::{Key, Value};
use crate::support::locked;

const STRIPES: usize = 256;
/// The number of slots that one key may use.
const WAYS: usize = 4;

/// One entry, which takes half a cache line.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: Key,
    total: u64,
    /// One more than the guess, or 0.
    guess: u32,
    /// The two bounds of the branching. The highest number that fits stands for any larger one too.
    parts: u16,
    score: u8,
    /// The number of candidates, as far as it fits; 0 in an empty slot.
    size: u8,
}

/// The slots of one key. Processors fetch two cache lines that are aligned like this together.
#[derive(Clone, Copy, Default)]
#[repr(align(128))]
struct Bucket([Slot; WAYS]);

#[derive(Default)]
#[repr(align(64))]
struct Stripe {
    buckets: Vec<Bucket>,
    filled: usize,
}

/// When the table is full, small sets are replaced first, since they are the quickest to work out again.
pub(crate) struct TranspositionTable {
    stripes: Vec<Mutex<Stripe>>,
    most_buckets: usize,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Self {
        let most_buckets = 1 << (bytes / STRIPES / size_of::<Bucket>()).max(1).ilog2();
        Self { stripes: (0..STRIPES).map(|_| Mutex::default()).collect(), most_buckets }
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Value> {
        let mut stripe = self.stripe(key);
        let slot = stripe.bucket(key).iter().find(|slot| slot.key == key && slot.size > 0)?;
        let branching = Branching {
            parts: if slot.parts == u16::MAX { u32::MAX } else { slot.parts.into() },
            score: if slot.score == u8::MAX { u32::MAX } else { slot.score.into() },
        };
        Some(Value { total: slot.total, guess: slot.guess.checked_sub(1), branching, has_looked_ahead: true })
    }

    pub fn put(&self, key: Key, size: usize, Value { total, guess, branching, .. }: Value) {
        debug_assert!(size > 0, "a size of 0 marks an empty slot");
        let parts = branching.parts.try_into().unwrap_or(u16::MAX);
        let [score, size] = [branching.score as usize, size].map(|number| number.try_into().unwrap_or(u8::MAX));
        let mut stripe = self.stripe(key);
        if stripe.filled * 2 >= stripe.buckets.len() * WAYS && stripe.buckets.len() < self.most_buckets {
            let larger = vec![Bucket::default(); (stripe.buckets.len() * 2).max(1)];
            let old = std::mem::replace(&mut *stripe, Stripe { buckets: larger, filled: 0 });
            old.buckets
                .into_iter()
                .flat_map(|bucket| bucket.0)
                .filter(|slot| slot.size > 0)
                .for_each(|slot| stripe.insert(slot));
        }
        stripe.insert(Slot { key, total, guess: guess.map_or(0, |guess| guess + 1), parts, score, size });
    }

    #[inline]
    fn stripe(&self, key: Key) -> MutexGuard<'_, Stripe> {
        locked(&self.stripes[(key >> 64) as usize % STRIPES])
    }
}

impl Stripe {
    #[inline]
    fn bucket(&mut self, key: Key) -> &mut [Slot] {
        let index = key as usize & self.buckets.len().saturating_sub(1);
        self.buckets.get_mut(index).map_or(&mut [], |bucket| &mut bucket.0)
    }

    fn insert(&mut self, new: Slot) {
        let Some(slot) = self.bucket(new.key).iter_mut().min_by_key(|slot| (slot.key != new.key, slot.size)) else {
            return;
        };
        let (was_empty, knows_more) = (slot.size == 0, slot.guess > 0 || slot.total > new.total);
        if slot.key != new.key || !knows_more {
            *slot = new;
        }
        self.filled += usize::from(was_empty);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_branching_that_does_not_fit_a_slot_comes_back_looser_and_never_tighter() {
        let (table, any) = (TranspositionTable::new(1 << 20), u32::MAX);
        let cases = [([13, 14], [13, 14]), ([254, 256], [254, any]), ([70_000, 70_002], [any, any])];
        for (key, ([parts, score], expected)) in (1..).zip(cases) {
            let branching = Branching { parts, score };
            table.put(key, 256, Value { total: 1000, guess: None, branching, has_looked_ahead: true });
            assert_eq!(table.get(key).map(|value| [value.branching.parts, value.branching.score]), Some(expected));
        }
    }
}
