//! The candidates grouped by color multiset. Those of one multiset have the same matches with every guess, so a bound
//! that goes by matches counts them once, with a weight.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::columns::supply;
use crate::engine::simd::word_of;
use crate::game::{Code, Rules};

/// With fewer candidates than this, looking for shared multisets costs more than it saves.
const MERGED_FROM: usize = 8;

/// A multiset with more than 255 candidates is listed more than once.
#[derive(Default)]
pub(crate) struct CandidateMultisets {
    /// One candidate of each multiset.
    pub examples: Vec<Code>,
    sizes: Vec<u8>,
    /// For each candidate, its multiset.
    pub of_candidates: Vec<u32>,
    /// For each key, the multiset that its next candidate joins.
    open: FxHashMap<u64, u32>,
    /// For each peg of each multiset, its color and, at the first peg of that color, the supply as a word.
    pub supplies: Vec<(u8, u32)>,
    /// For each multiset, its number of candidates as a word.
    pub weights: Vec<u32>,
    /// Stretches of multisets, with the number of their candidates, which fits a byte.
    pub runs: Vec<(Range<usize>, u8)>,
}

impl CandidateMultisets {
    pub fn load(&mut self, rules: &Rules, candidates: &[Code]) {
        self.merge(candidates);
        self.supplies.clear();
        self.weights.clear();
        self.runs.clear();
        for (index, (multiset, &size)) in self.examples.iter().zip(&self.sizes).enumerate() {
            match self.runs.last_mut() {
                Some((run, total)) if total.checked_add(size).is_some() => {
                    (run.end, *total) = (index + 1, *total + size)
                }
                _ => self.runs.push((index..index + 1, size)),
            }
            self.weights.push(word_of(size));
            let supplies = multiset.pegs().iter().zip(multiset.first_counts());
            self.supplies.extend(supplies.map(|(&color, count)| (color, word_of(supply(rules.feedback(), count)))));
        }
    }

    fn merge(&mut self, candidates: &[Code]) {
        self.examples.clear();
        self.sizes.clear();
        self.of_candidates.clear();
        self.open.clear();
        for code in candidates {
            let (new, key) =
                (self.examples.len() as u32, (candidates.len() >= MERGED_FROM).then(|| code.multiset_key()));
            let mut unkeyed = new;
            let multiset = key.flatten().map_or(&mut unkeyed, |key| self.open.entry(key).or_insert(new));
            if self.sizes.get(*multiset as usize).is_none_or(|&size| size == u8::MAX) {
                *multiset = new;
                self.examples.push(*code);
                self.sizes.push(0);
            }
            self.sizes[*multiset as usize] += 1;
            self.of_candidates.push(*multiset);
        }
    }

    /// The indices of the candidates, a multiset at a time, and with like multisets side by side.
    pub fn in_order(&self) -> Vec<u32> {
        let mut multisets: Vec<(Code, usize)> = self.examples.iter().map(|code| code.sorted()).zip(0..).collect();
        multisets.sort_unstable();
        let (mut places, mut end) = (vec![0; multisets.len()], 0);
        for (_, multiset) in multisets {
            places[multiset] = end;
            end += usize::from(self.sizes[multiset]);
        }
        let mut order = vec![0; end];
        for (index, &multiset) in (0..).zip(&self.of_candidates) {
            order[places[multiset as usize]] = index;
            places[multiset as usize] += 1;
        }
        order
    }
}
