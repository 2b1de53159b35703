//! The candidates by their mixes of colors. Those with the same mix have the same matches with every family.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::columns::supply;
use super::lanes::word_of;
use crate::game::{Code, Rules};

/// Fewer candidates are each taken as a mix of their own.
const MERGED_FROM: usize = 8;

/// A mix with more than 255 candidates is listed more than once.
#[derive(Default)]
pub(super) struct Mixes {
    /// One candidate of each mix.
    pub examples: Vec<Code>,
    sizes: Vec<u8>,
    /// For each candidate, its mix.
    pub of_candidates: Vec<u32>,
    /// For each key, the mix that its next candidate joins.
    open: FxHashMap<u64, u32>,
    /// For each peg of each mix, its color and, at the first peg of that color, the supply as a word.
    pub supplies: Vec<(u8, u32)>,
    /// For each mix, its number of candidates as a word.
    pub weights: Vec<u32>,
    /// Stretches of mixes, with the number of their candidates, which fits a byte.
    pub runs: Vec<(Range<usize>, u8)>,
}

impl Mixes {
    pub fn load(&mut self, rules: &Rules, candidates: &[Code]) {
        self.merge(candidates);
        self.supplies.clear();
        self.weights.clear();
        self.runs.clear();
        for (index, (mix, &size)) in self.examples.iter().zip(&self.sizes).enumerate() {
            match self.runs.last_mut() {
                Some((run, total)) if total.checked_add(size).is_some() => {
                    (run.end, *total) = (index + 1, *total + size)
                }
                _ => self.runs.push((index..index + 1, size)),
            }
            self.weights.push(word_of(size));
            let supplies = mix.pegs().iter().zip(mix.first_counts());
            self.supplies.extend(supplies.map(|(&color, count)| (color, word_of(supply(rules.feedback(), count)))));
        }
    }

    fn merge(&mut self, candidates: &[Code]) {
        self.examples.clear();
        self.sizes.clear();
        self.of_candidates.clear();
        self.open.clear();
        for code in candidates {
            let (new, key) = (self.examples.len() as u32, (candidates.len() >= MERGED_FROM).then(|| code.mix_key()));
            let mut unkeyed = new;
            let mix = key.flatten().map_or(&mut unkeyed, |key| self.open.entry(key).or_insert(new));
            if self.sizes.get(*mix as usize).is_none_or(|&size| size == u8::MAX) {
                *mix = new;
                self.examples.push(*code);
                self.sizes.push(0);
            }
            self.sizes[*mix as usize] += 1;
            self.of_candidates.push(*mix);
        }
    }

    /// The indices of the candidates, a mix at a time, and with like mixes side by side.
    pub fn in_order(&self) -> Vec<u32> {
        let mut mixes: Vec<(Code, usize)> = self.examples.iter().map(|code| code.sorted()).zip(0..).collect();
        mixes.sort_unstable();
        let (mut places, mut end) = (vec![0; mixes.len()], 0);
        for (_, mix) in mixes {
            places[mix] = end;
            end += usize::from(self.sizes[mix]);
        }
        let mut order = vec![0; end];
        for (index, &mix) in (0..).zip(&self.of_candidates) {
            order[places[mix as usize]] = index;
            places[mix as usize] += 1;
        }
        order
    }
}
