//! Guesses that divide each multiset of candidates alike.
//!
//! Within a multiset only exact counts tell candidates apart. So a color at a peg is *telling* only if some candidates of a
//! multiset have it there and others do not. For 1123, 1132 and 1213, no color is telling at the first peg, and only 1 and 2
//! are at the second. Guesses that differ only in colors that are not telling form a *class*.
//!
//! A class is known by its lowest guess, and classes are numbered in the order of those.

use crate::engine::simd::set_bits;
use crate::game::{Code, MAX_PEGS, Rules};

pub(crate) struct GuessClasses {
    pegs: usize,
    /// For each peg, the colors that are not telling.
    idle: [u64; MAX_PEGS],
    /// For each peg, the colors that the lowest guess of a class can have: the telling ones, and the lowest other.
    choices: [u64; MAX_PEGS],
}

impl GuessClasses {
    pub fn new<'a>(rules: &Rules, multisets: impl Iterator<Item = &'a [Code]>) -> Self {
        let (pegs, mut telling) = (rules.pegs(), [0_u64; MAX_PEGS]);
        for multiset in multisets {
            for (peg, telling) in telling[..pegs].iter_mut().enumerate() {
                let colors = multiset.iter().fold(0_u64, |colors, code| colors | 1 << code.padded()[peg]);
                *telling |= if colors.is_power_of_two() { 0 } else { colors };
            }
        }
        let idle = telling.map(|telling| rules.every_color() & !telling);
        Self { pegs, idle, choices: std::array::from_fn(|peg| telling[peg] | idle[peg] & idle[peg].wrapping_neg()) }
    }

    #[inline(always)]
    pub fn choices_at(&self, peg: usize) -> usize {
        self.choices[peg].count_ones() as usize
    }

    /// Which of the choices at a peg a color is, if it is telling there.
    #[inline(always)]
    pub fn choice_of(&self, peg: usize, color: u8) -> Option<usize> {
        (self.idle[peg] >> color & 1 == 0).then(|| (self.choices[peg] & ((1 << color) - 1)).count_ones() as usize)
    }

    /// `None` past the last class.
    #[inline(always)]
    pub fn lowest_of(&self, class: usize) -> Option<Code> {
        let (mut guess, mut rest) = (Code::from_fn(self.pegs, |_| 0), class as u32);
        for (peg, color) in guess.pegs_mut().iter_mut().enumerate().rev() {
            let choices = self.choices_at(peg) as u32;
            *color = set_bits(self.choices[peg]).nth((rest % choices) as usize).unwrap_or(0) as u8;
            rest /= choices;
        }
        (rest == 0).then_some(guess)
    }

    /// The next higher guess of the same class.
    pub fn next_alike(&self, guess: Code) -> Option<Code> {
        counted_on(guess, &self.idle[..self.pegs])
    }

    /// The lowest guess of a class with the next choices at its first `pegs`, and the same at the others.
    #[inline(always)]
    pub fn next_at_first(&self, pegs: usize, guess: Code) -> Option<Code> {
        counted_on(guess, &self.choices[..pegs])
    }
}

/// Counts like an odometer whose wheels are sets of colors. A peg that has no color of its wheel stays as it is.
#[inline(always)]
fn counted_on(mut guess: Code, wheels: &[u64]) -> Option<Code> {
    for (color, &wheel) in guess.pegs_mut().iter_mut().zip(wheels).rev() {
        if wheel >> *color & 1 == 1 {
            let higher = wheel & !1 << *color;
            *color = (if higher == 0 { wheel } else { higher }).trailing_zeros() as u8;
            if higher != 0 {
                return Some(guess);
            }
        }
    }
    None
}
