use std::iter::successors;

use rustc_hash::FxHashMap;

use super::arrangements::{Arrangements, lay_out};
use super::lanes::{DOUBLE_LANES, DoublePlane, LANES, LOOKED_UP, Plane};
use super::shapes::{RowStarts, ShapeRows};
use super::slices;
use crate::game::{Code, CodeSpace, MAX_PEGS, Rules};

/// A family of fewer guesses is scanned sooner than it is screened, and so gets no rows of bits.
const FEWEST_SCREENED: usize = 3 * LANES + 1;

/// Guesses grouped into families, each of which holds arrangements of the same pegs.
///
/// Exact plus misplaced depends on a guess's colors and not on their order, so it is one number for a whole family.
#[derive(Default)]
pub(super) struct Families {
    pegs: usize,
    colors: usize,
    pub list: Vec<Family>,
    guess_count: usize,
    arrangements: Vec<Plane>,
    /// Blocks of 64 families, each `colors` planes of how many pegs have that color.
    color_counts: Vec<DoublePlane>,
    shape_rows: Vec<ShapeRows>,
    /// Whether no guess of a later family is lower than the lowest of an earlier one.
    pub ascend: bool,
}

pub(super) struct Family {
    pub lowest: Code,
    /// See [`Code::first_counts`].
    pub first_counts: [u8; MAX_PEGS],
    /// Into the rows of its shape, if that has any.
    pub row_starts: RowStarts,
    guesses: Place,
}

/// Where the guesses of a family are kept.
#[derive(Clone, Copy)]
struct Place {
    first_plane: u32,
    count: u32,
    rows: Option<u32>,
}

impl Families {
    pub fn of_space(rules: &Rules) -> Self {
        let step = match rules.guess_space() {
            CodeSpace::Listed(codes) => return Self::of_list(rules, codes.iter().copied()),
            CodeSpace::WithRepeats { .. } => 0,
            CodeSpace::WithoutRepeats { .. } => 1,
        };
        let mut families = Self { ascend: true, ..Self::empty(rules) };
        let mut by_shape = FxHashMap::default();
        let first = Code::from_fn(rules.pegs(), |peg| peg as u8 * step);
        for lowest in successors(Some(first), |&code| next_sorted(code, rules.colors() as u8, step)) {
            let place = *by_shape.entry(lowest.first_counts()).or_insert_with(|| families.keep_shape(lowest));
            families.push(lowest, place);
        }
        families
    }

    pub fn of_list(rules: &Rules, codes: impl Iterator<Item = Code>) -> Self {
        let mut codes: Vec<(Code, Code)> = codes.map(|code| (code.sorted(), code)).collect();
        codes.sort_unstable();
        let mut families = Self::empty(rules);
        for family in codes.chunk_by(|a, b| a.0 == b.0) {
            let (_, lowest) = family[0];
            let place = families.keep(lowest, family.iter().map(|&(_, code)| code));
            families.push(lowest, place);
        }
        families
    }

    fn empty(rules: &Rules) -> Self {
        Self { pegs: rules.pegs(), colors: rules.colors(), ..Self::default() }
    }

    fn keep(&mut self, lowest: Code, guesses: impl Iterator<Item = Code>) -> Place {
        let first_plane = self.arrangements.len() as u32;
        Place { first_plane, count: lay_out(lowest, guesses, &mut self.arrangements) as u32, rows: None }
    }

    /// Keeps every arrangement of these pegs, for all the families that have their shape.
    fn keep_shape(&mut self, lowest: Code) -> Place {
        let mut place = self.keep(lowest, successors(Some(lowest), next_arrangement));
        if self.pegs <= slices::MOST_PEGS && self.colors <= LOOKED_UP && place.count as usize >= FEWEST_SCREENED {
            place.rows = Some(self.shape_rows.len() as u32);
            self.shape_rows.push(ShapeRows::new(self.pegs, self.at(&lowest, place)));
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
        self.list.push(Family { lowest, first_counts: lowest.first_counts(), row_starts, guesses });
        self.guess_count += guesses.count as usize;
    }

    #[inline(always)]
    fn at<'a>(&'a self, lowest: &'a Code, place: Place) -> Arrangements<'a> {
        Arrangements { lowest, planes: &self.arrangements[place.first_plane as usize..], count: place.count as usize }
    }

    #[inline(always)]
    pub fn guesses_of<'a>(&'a self, family: &'a Family) -> Arrangements<'a> {
        self.at(&family.lowest, family.guesses)
    }

    #[inline(always)]
    pub fn rows_of(&self, family: &Family) -> Option<&ShapeRows> {
        self.shape_rows.get(family.guesses.rows? as usize)
    }

    /// About the lanes that a scan of so many families takes up. A family of one guess still takes a block.
    pub fn lanes_in(&self, families: usize) -> usize {
        families * (self.guess_count / self.list.len()).max(LANES)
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
