//! The guesses whose estimated costs are within a margin of the lowest. They may be offered in any order.

use crate::game::Code;

pub(super) struct Survivors {
    estimates: Vec<(Code, f32)>,
    /// The lowest estimate, plus the margin.
    cutoff: f32,
    margin: f32,
    /// An estimate up to this may be that of a perfect guess.
    perfect: f32,
    /// The lowest guess that seems perfect. If it really is, no higher one can win.
    pub last: Option<Code>,
}

impl Survivors {
    /// Some guess costs `known`. With a `least` cost, guesses above the lowest that seems to reach it are left out.
    pub fn new(known: f64, least: Option<f64>, margin: f32) -> Self {
        let perfect = least.map_or(f32::NEG_INFINITY, |least| least as f32 + margin);
        Self { estimates: Vec::new(), cutoff: known as f32 + margin, margin, perfect, last: None }
    }

    /// The highest estimate and the highest code that still matter.
    #[inline]
    pub fn limits(&self) -> (f32, Option<Code>) {
        (self.cutoff, self.last)
    }

    #[inline]
    pub fn offer(&mut self, guess: Code, estimate: f32) {
        if self.admits(guess, estimate) {
            self.estimates.push((guess, estimate));
            self.cutoff = self.cutoff.min(estimate + self.margin);
            self.last = if estimate <= self.perfect { Some(guess) } else { self.last };
        }
    }

    /// The guesses, ascending.
    pub fn guesses(&self) -> Vec<Code> {
        let admitted = self.estimates.iter().filter(|&&(guess, estimate)| self.admits(guess, estimate));
        let mut guesses = Vec::from_iter(admitted.map(|&(guess, _)| guess));
        guesses.sort_unstable();
        guesses
    }

    #[inline]
    fn admits(&self, guess: Code, estimate: f32) -> bool {
        estimate <= self.cutoff && self.last.is_none_or(|last| guess <= last)
    }
}
