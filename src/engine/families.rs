use std::ops::Range;

use rustc_hash::FxHashMap;

use super::lanes::{LANES, LOOKED_UP, Plane};
use super::shapes::Shape;
use super::slices;
use crate::game::{Code, CodeSpace, MAX_PEGS, Rules};

/// A family of fewer blocks is scanned sooner than it is screened, and so gets no shape.
const FEWEST_SCREENED: usize = 4;

/// Guesses grouped into families, each of which holds arrangements of the same pegs.
///
/// Exact plus misplaced depends on a guess's colors and not on their order, so it is one number for a whole family.
pub(super) struct Families {
    pegs: usize,
    colors: usize,
    pub list: Vec<Family>,
    /// Blocks of 32 guesses, each `pegs` planes of colors. A family's last guess also fills its spare lanes.
    guesses: Vec<Plane>,
    /// Blocks of 32 families, each `colors` planes of how many pegs have that color.
    color_counts: Vec<Plane>,
    shapes: Vec<Shape>,
    /// Whether no guess of a later family is lower than the lowest of an earlier one.
    pub ascend: bool,
}

pub(super) struct Family {
    pub lowest: Code,
    /// See [`Code::first_counts`].
    pub first_counts: [u8; MAX_PEGS],
    pub blocks: Range<u32>,
    pub size: u32,
    shape: Option<u32>,
}

impl Families {
    pub fn of_space(rules: &Rules) -> Self {
        let step = match rules.guess_space() {
            CodeSpace::Listed(codes) => return Self::of_list(rules, codes.iter().copied()),
            CodeSpace::WithRepeats { .. } => 0,
            CodeSpace::WithoutRepeats { .. } => 1,
        };
        let mut families = Self { ascend: true, ..Self::empty(rules) };
        let mut next = Some(Code::from_fn(rules.pegs(), |peg| peg as u8 * step));
        let mut shapes = FxHashMap::default();
        while let Some(sorted) = next {
            families.push(std::iter::successors(Some(sorted), next_arrangement));
            families.give_shape(&mut shapes);
            next = next_sorted(sorted, rules.colors() as u8, step);
        }
        families
    }

    pub fn of_list(rules: &Rules, codes: impl Iterator<Item = Code>) -> Self {
        let mut codes: Vec<(Code, Code)> = codes.map(|code| (code.sorted(), code)).collect();
        codes.sort_unstable();
        let mut families = Self::empty(rules);
        for family in codes.chunk_by(|a, b| a.0 == b.0) {
            families.push(family.iter().map(|&(_, code)| code));
        }
        families
    }

    fn empty(rules: &Rules) -> Self {
        let (pegs, colors) = (rules.pegs(), rules.colors());
        Self {
            pegs,
            colors,
            list: Vec::new(),
            guesses: Vec::new(),
            color_counts: Vec::new(),
            shapes: Vec::new(),
            ascend: false,
        }
    }

    /// Gives the last family its shape, which is `known` by its counts of colors.
    fn give_shape(&mut self, known: &mut FxHashMap<[u8; MAX_PEGS], u32>) {
        let has_shapes = self.pegs <= slices::MOST_PEGS && self.colors <= LOOKED_UP;
        let Some(family) = self.list.last_mut().filter(|family| has_shapes && family.blocks.len() >= FEWEST_SCREENED)
        else {
            return;
        };
        family.shape = Some(*known.entry(family.first_counts).or_insert_with(|| {
            let planes = &self.guesses[family.blocks.start as usize * self.pegs..];
            self.shapes.push(Shape::new(self.pegs, family.lowest.color_set(), planes, family.size as usize));
            self.shapes.len() as u32 - 1
        }));
    }

    #[inline(always)]
    pub fn shape_of(&self, family: &Family) -> Option<&Shape> {
        self.shapes.get(family.shape? as usize)
    }

    /// Adds a family, whose members come in ascending order.
    fn push(&mut self, members: impl Iterator<Item = Code>) {
        let mut members = members.peekable();
        let Some(&lowest) = members.peek() else { return };
        let first_block = self.block_count() as u32;
        let (mut code, mut size) = (lowest, 0);
        while members.peek().is_some() {
            let block = grow(&mut self.guesses, self.pegs);
            for lane in 0..LANES {
                code = members.next().inspect(|_| size += 1).unwrap_or(code);
                block.iter_mut().zip(code.pegs()).for_each(|(plane, &color)| plane.0[lane] = color);
            }
        }
        let (block, lane) = (self.list.len() / LANES, self.list.len() % LANES);
        if lane == 0 {
            grow(&mut self.color_counts, self.colors);
        }
        for &color in lowest.pegs() {
            self.color_counts[block * self.colors + usize::from(color)].0[lane] += 1;
        }
        let blocks = first_block..self.block_count() as u32;
        self.list.push(Family { lowest, first_counts: lowest.first_counts(), blocks, size, shape: None });
    }

    pub fn block_count(&self) -> usize {
        self.guesses.len() / self.pegs
    }

    #[inline(always)]
    pub fn guesses_of(&self, family: &Family) -> &[Plane] {
        &self.guesses[family.blocks.start as usize * self.pegs..family.blocks.end as usize * self.pegs]
    }

    #[inline(always)]
    pub fn color_count_block(&self, block: usize) -> &[Plane] {
        &self.color_counts[block * self.colors..][..self.colors]
    }
}

fn grow(planes: &mut Vec<Plane>, more: usize) -> &mut [Plane] {
    let start = planes.len();
    planes.resize(start + more, Plane::default());
    &mut planes[start..]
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
