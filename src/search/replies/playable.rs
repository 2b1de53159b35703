//! The guesses that a search may play in one position.
//!
//! In hard mode they change from position to position. Each possible hint has a bit for every guess that meets it, so
//! the legal guesses of a position are an `and` of a few such rows, 64 guesses at a time.

use crate::engine::simd::set_bits;
use crate::game::{Code, Hints, Rules, earlier_alike};

const BITS: usize = u64::BITS as usize;

/// Guesses by their indices, ascending.
pub(crate) enum Playable {
    /// Every one of so many guesses.
    All(usize),
    Listed(Vec<u32>),
}

impl Playable {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::All(count) => *count,
            Self::Listed(guesses) => guesses.len(),
        }
    }

    #[inline]
    pub fn at(&self, place: usize) -> u32 {
        match self {
            Self::All(_) => place as u32,
            Self::Listed(guesses) => guesses[place],
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = u32> {
        (0..self.len()).map(|place| self.at(place))
    }
}

/// For each hint that hard mode can give, the guesses that meet it.
pub(crate) struct GuessesByHint {
    pegs: usize,
    guesses: usize,
    /// For each color and peg, the guesses that have the color there.
    placed: Vec<Vec<u64>>,
    /// For each color and count from 1, the guesses that have it at least so often.
    having: Vec<Vec<u64>>,
}

impl GuessesByHint {
    pub fn new(rules: &Rules, guesses: &[Code]) -> Self {
        let pegs = rules.pegs();
        let mut placed = vec![vec![0; guesses.len().div_ceil(BITS)]; rules.colors() * pegs];
        let mut having = placed.clone();
        for (index, guess) in guesses.iter().enumerate() {
            for (peg, &color) in guess.pegs().iter().enumerate() {
                let earlier = earlier_alike(guess.pegs(), peg);
                placed[usize::from(color) * pegs + peg][index / BITS] |= 1 << (index % BITS);
                having[usize::from(color) * pegs + earlier][index / BITS] |= 1 << (index % BITS);
            }
        }
        Self { pegs, guesses: guesses.len(), placed, having }
    }

    /// The bytes that it takes for each guess.
    pub fn bytes_a_guess(rules: &Rules) -> u64 {
        (2 * rules.colors() * rules.pegs()).div_ceil(8) as u64
    }

    /// The guesses that meet all the hints.
    pub fn meeting(&self, hints: &Hints) -> Playable {
        let first_of = |color: u8| usize::from(color) * self.pegs;
        let placed = hints.placed().map(|(peg, color)| &self.placed[first_of(color) + peg]);
        let having = hints.required().map(|(color, least)| &self.having[first_of(color) + usize::from(least) - 1]);
        let mut rows = placed.chain(having);
        let Some(mut legal) = rows.next().cloned() else { return Playable::All(self.guesses) };
        rows.for_each(|row| legal.iter_mut().zip(row).for_each(|(legal, meets)| *legal &= meets));
        let mut guesses = Vec::with_capacity(legal.iter().map(|word| word.count_ones() as usize).sum());
        for (first, word) in (0..).step_by(BITS).zip(legal) {
            guesses.extend(set_bits(word).map(|bit| (first + bit) as u32));
        }
        Playable::Listed(guesses)
    }
}
