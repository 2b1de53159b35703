//! The guesses of a board or of a list, grouped by color multiset.
//!
//! The matches of a guess depend on its colors and not on their order, so they are one number for a whole multiset.
//! 6x8 has 262,144 guesses, but only 1,716 multisets.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::arrangement_bits::{ArrangementBits, RowStarts};
use super::arrangements::{Arrangements, lay_out};
use crate::engine::simd::{DOUBLE_LANES, DoublePlane, LANES, LOOKED_UP, MOST_PEGS, Plane};
use crate::game::{Code, CodeSpace, MAX_PEGS, Rules};

/// A multiset of fewer guesses is scanned sooner than it is filtered, and so gets no rows of bits.
const FEWEST_FILTERED: usize = 3 * LANES + 1;

#[derive(Default)]
pub(crate) struct GuessMultisets {
    pegs: usize,
    colors: usize,
    pub list: Vec<GuessMultiset>,
    guess_count: usize,
    arrangements: Vec<Plane>,
    /// Blocks of 64 multisets, each `colors` planes of how many pegs have that color.
    color_counts: Vec<DoublePlane>,
    arrangement_bits: Vec<ArrangementBits>,
    /// Whether no guess of a later multiset is lower than the lowest of an earlier one.
    pub ascend: bool,
}

/// The guesses that have the same pegs in any order.
pub(crate) struct GuessMultiset {
    pub lowest: Code,
    /// See [`Code::first_counts`].
    pub first_counts: [u8; MAX_PEGS],
    /// Where each color's rows start in its [`ArrangementBits`], if it has those.
    pub row_starts: RowStarts,
    guesses: Place,
}

/// Where the guesses of a multiset are kept.
#[derive(Clone, Copy)]
struct Place {
    first_plane: u32,
    count: u32,
    rows: Option<u32>,
}

impl GuessMultisets {
    pub fn of_space(rules: &Rules) -> Self {
        let step = match rules.guess_space() {
            CodeSpace::Listed(codes) => return Self::of_list(rules, codes.iter().copied()),
            CodeSpace::WithRepeats { .. } => 0,
            CodeSpace::WithoutRepeats { .. } => 1,
        };
        let mut multisets = Self { ascend: true, ..Self::empty(rules) };
        let mut by_shape = FxHashMap::default();
        let first = Code::from_fn(rules.pegs(), |peg| peg as u8 * step);
        for lowest in successors(Some(first), |&code| next_sorted(code, rules.colors() as u8, step)) {
            let place = *by_shape.entry(lowest.first_counts()).or_insert_with(|| multisets.keep_shape(lowest));
            multisets.push(lowest, place);
        }
        multisets
    }

    pub fn of_list(rules: &Rules, codes: impl Iterator<Item = Code>) -> Self {
        let mut codes: Vec<(Code, Code)> = codes.map(|code| (code.sorted(), code)).collect();
        codes.sort_unstable();
        let mut multisets = Self::empty(rules);
        for multiset in codes.chunk_by(|a, b| a.0 == b.0) {
            let (_, lowest) = multiset[0];
            let place = multisets.keep(lowest, multiset.iter().map(|&(_, code)| code));
            multisets.push(lowest, place);
        }
        multisets
    }

    fn empty(rules: &Rules) -> Self {
        Self { pegs: rules.pegs(), colors: rules.colors(), ..Self::default() }
    }

    fn keep(&mut self, lowest: Code, guesses: impl Iterator<Item = Code>) -> Place {
        let first_plane = self.arrangements.len() as u32;
        Place { first_plane, count: lay_out(lowest, guesses, &mut self.arrangements) as u32, rows: None }
    }

    /// Keeps every arrangement of these pegs, for all the multisets that repeat their colors in the same way.
    fn keep_shape(&mut self, lowest: Code) -> Place {
        let mut place = self.keep(lowest, successors(Some(lowest), next_arrangement));
        if self.pegs <= MOST_PEGS && self.colors <= LOOKED_UP && place.count as usize >= FEWEST_FILTERED {
            place.rows = Some(self.arrangement_bits.len() as u32);
            self.arrangement_bits.push(ArrangementBits::new(self.pegs, self.at(&lowest, place)));
        }
        place
    }

    fn push(&mut self, lowest: Code, guesses: Place) {
        let (block, lane) = (self.list.len() / DOUBLE_LANES, self.list.len() % DOUBLE_LANES);
        self.color_counts.resize((block + 1) * self.colors, DoublePlane::default());
        for &color in lowest.pegs() {
            self.color_counts[block * self.colors + usize::from(color)].0[lane] += 1;
        }
        let row_starts = guesses.rows.map(|_| RowStarts::new(self.pegs, lowest.color_set())).unwrap_or_default();
        self.list.push(GuessMultiset { lowest, first_counts: lowest.first_counts(), row_starts, guesses });
        self.guess_count += guesses.count as usize;
    }

    #[inline(always)]
    fn at<'a>(&'a self, lowest: &'a Code, place: Place) -> Arrangements<'a> {
        Arrangements { lowest, planes: &self.arrangements[place.first_plane as usize..], count: place.count as usize }
    }

    #[inline(always)]
    pub fn guesses_of<'a>(&'a self, multiset: &'a GuessMultiset) -> Arrangements<'a> {
        self.at(&multiset.lowest, multiset.guesses)
    }

    #[inline(always)]
    pub fn rows_of(&self, multiset: &GuessMultiset) -> Option<&ArrangementBits> {
        self.arrangement_bits.get(multiset.guesses.rows? as usize)
    }

    /// About how many lanes a scan of so many multisets takes up. A multiset of one guess still takes a block.
    pub fn lanes_in(&self, multisets: usize) -> usize {
        multisets * (self.guess_count / self.list.len()).max(LANES)
    }

    #[inline(always)]
    pub fn color_count_block(&self, block: usize) -> &[DoublePlane] {
        &self.color_counts[block * self.colors..][..self.colors]
    }
}

/// The next higher code with the same pegs.
#[inline]
fn next_arrangement(code: &Code) -> Option<Code> {
    let mut next = *code;
    let pegs = next.pegs_mut();
    let pivot = pegs.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let successor = pegs.iter().rposition(|&color| color > pegs[pivot])?;
    pegs.swap(pivot, successor);
    pegs[pivot + 1..].reverse();
    Some(next)
}

/// The next higher code in which each peg is at least `step` above the one before.
fn next_sorted(code: Code, colors: u8, step: u8) -> Option<Code> {
    let pegs = code.pegs();
    let raised = |from: usize, peg: usize| pegs[from] + 1 + (peg - from) as u8 * step;
    let from = (0..pegs.len()).rev().find(|&from| raised(from, pegs.len() - 1) < colors)?;
    Some(Code::from_fn(pegs.len(), |peg| if peg < from { pegs[peg] } else { raised(from, peg) }))
}
