//! The highest scores of many subsets of one set. A score is a number of parts, with a winning one counted twice.
//!
//! A guess scores highly only if all its pegs match some candidate. With four pegs, the replies with fewer matches are
//! 1 + 2 + 3 + 4 in number, so any other guess scores at most 10. The multisets that match a member in full are few, and are
//! copied out once for the set. They settle most subsets, and the others are tried only where 10 would be an improvement.

use super::scan::LoadedSet;
use super::tables::MostParts;
use crate::engine::tuning::{FastPath, Tuning};

pub(crate) const WIN_COUNTS_TWICE: u8 = 2;

pub(crate) struct SubsetScores<'a> {
    set: &'a [u32],
    all: &'a MostParts<'a>,
    full_matches: Option<MostParts<'a>>,
    subset: LoadedSet,
}

impl<'a> SubsetScores<'a> {
    pub fn new(all: &'a MostParts<'a>, set: &'a [u32], tuning: Tuning) -> Self {
        let full_matches = tuning.uses(FastPath::FullMatches).then(|| all.of_full_matches(set));
        Self { set, all, full_matches, subset: LoadedSet::default() }
    }

    /// The highest score of the members at these places in the set, or `enough` if that is more, which is found sooner.
    pub fn highest(&mut self, places: &[u32], enough: u8) -> u8 {
        let (mut highest, mut untried) = (enough.max(1), 0..u8::MAX);
        if let Some(full_matches) = &self.full_matches {
            let of_others = self.all.most_parts[..self.all.pegs].iter().sum::<u8>().min(places.len() as u8);
            full_matches.load(places.iter().copied(), WIN_COUNTS_TWICE, &mut self.subset);
            highest = full_matches.improve(&mut self.subset, highest, of_others + 1..u8::MAX);
            if highest >= of_others {
                return highest;
            }
            untried.end = of_others + 1;
        }
        self.all.load(places.iter().map(|&place| self.set[place as usize]), WIN_COUNTS_TWICE, &mut self.subset);
        self.all.improve(&mut self.subset, highest, untried)
    }
}
