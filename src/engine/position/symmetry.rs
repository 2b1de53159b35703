//! Guesses that must divide the candidates alike.
//!
//! After 1122, the colors 3 to 6 have not been played, so 1344, 1355 and 1633 fare alike. Nor does that move tell the
//! first peg from the second, so 3144 fares the same. And swapping the two halves while exchanging 1 and 2 leaves it as
//! it is, which adds 4423. Of all these only 1344 is kept. A small position uses only the symmetry between
//! colors, since the rest takes longer to find than it saves: see `scan/plan.rs`.
//!
//! A guess is only ever dropped for an equivalent *lower* code, so the winner of a tie is never lost. Some equivalent
//! guesses may be kept, which costs time and nothing else.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::known::{Known, Row};
use crate::engine::simd::set_bits;
use crate::game::{Code, CodeSpace, Hints, MAX_COLORS, MAX_PEGS, Repeats, Rules};
use crate::support::{Progress, sort_short_by_key};

/// Past this many, checking one more relabeling costs more than the guesses that it drops.
const MOST_RELABELINGS: usize = 720;

pub(crate) struct Symmetry<'a> {
    rules: &'a Rules,
    /// Colors that were never played, and so are interchangeable.
    pub(crate) unplayed: u64,
    /// Colors that no candidate has, and so are interchangeable.
    pub(crate) absent: u64,
    /// Absent colors that need never be played, since the lowest one can stand in for them all.
    pub(crate) spare: u64,
    /// For each peg, the first of its twins: the pegs that have had the same color and mark in every move.
    first_twin: [u8; MAX_PEGS],
    /// Ways to move pegs and rename played colors that leave every move as it is; the identity among them.
    relabelings: Vec<Relabeling>,
}

/// Two symmetries of one board have the same key only if they keep the same guesses.
#[derive(PartialEq, Eq)]
pub(crate) struct SymmetryKey([u64; 3], [u8; MAX_PEGS], Vec<Relabeling>);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Relabeling {
    pegs: [u8; MAX_PEGS],
    colors: [Option<u8>; MAX_COLORS],
}

impl<'a> Symmetry<'a> {
    pub fn none(rules: &'a Rules) -> Self {
        let first_twin = std::array::from_fn(|peg| peg as u8);
        Self { rules, unplayed: 0, absent: 0, spare: 0, first_twin, relabelings: Vec::new() }
    }

    /// All the symmetry that there is before the first guess.
    pub fn at_start(rules: &'a Rules) -> Self {
        Self { unplayed: rules.every_color(), ..Self::none(rules) }.with_pegs(Known::default()).keeping_weights()
    }

    /// The symmetry between colors, which is quick to find and leaves every reply unchanged.
    pub fn of_colors(rules: &'a Rules, known: Known, candidates: &[Code]) -> Self {
        if rules.words().is_some() {
            return Self::none(rules);
        }
        let present = candidates.iter().fold(0, |set, code| set | code.color_set());
        let played = known.moves.iter().map(|played| played.guess.color_set());
        let named = known.partial_clues.iter().flat_map(|clue| &clue.row).filter_map(|&(color, _)| Some(1 << color?));
        let played = played.chain(named).fold(0, |all, set| all | set);
        let absent = rules.every_color() & !present;
        let spare = if rules.repeats() == Repeats::No { 0 } else { absent & absent.wrapping_sub(1) };
        Self { unplayed: present & !played, absent, spare, ..Self::none(rules) }
    }

    /// Adds the symmetry between pegs, which keeps the sizes of parts but moves peg-by-peg marks.
    pub fn with_pegs(mut self, known: Known) -> Self {
        if self.rules.words().is_some() {
            return self;
        }
        for [earlier, later] in known.twins(self.rules.pegs()) {
            self.first_twin[later] = self.first_twin[earlier];
        }
        self.find_relabelings(&known.rows(), 0, 0, Relabeling { pegs: [0; MAX_PEGS], colors: [None; MAX_COLORS] });
        if !self.moves_pegs() {
            self.relabelings.clear();
        }
        self
    }

    /// What holds however the candidates are weighed: colors that none of them has are interchangeable.
    pub fn under_any_prior(self) -> Self {
        Self { absent: self.absent, spare: self.spare, ..Self::none(self.rules) }
    }

    /// What holds under the prior of the rules.
    pub fn keeping_weights(self) -> Self {
        if self.rules.is_symmetric() { self } else { self.under_any_prior() }
    }

    pub(crate) fn key(&self) -> SymmetryKey {
        SymmetryKey([self.unplayed, self.absent, self.spare], self.first_twin, self.relabelings.clone())
    }

    pub fn moves_pegs(&self) -> bool {
        self.relabelings.len() > 1 || (0..self.rules.pegs()).any(|peg| usize::from(self.first_twin[peg]) != peg)
    }

    /// The pegs whose first twin is `first`.
    fn twins(&self, first: usize) -> impl Iterator<Item = usize> {
        (first..self.rules.pegs()).filter(move |&peg| usize::from(self.first_twin[peg]) == first)
    }

    /// Sends each set of twins from `peg` on to a set that is not yet `taken`, in every way that keeps the rows.
    fn find_relabelings(&mut self, rows: &[Row], peg: usize, taken: u32, so_far: Relabeling) {
        let pegs = self.rules.pegs();
        let Some(from) = (peg..pegs).find(|&from| usize::from(self.first_twin[from]) == from) else {
            return self.relabelings.push(so_far);
        };
        for to in (0..pegs).filter(|to| taken >> to & 1 == 0) {
            if self.relabelings.len() == MOST_RELABELINGS || self.twins(from).count() != self.twins(to).count() {
                continue;
            }
            let mut next = so_far;
            let keeps = |row: &Row| match (row[from], row[to]) {
                ((Some(from), from_tag), (Some(to), to_tag)) => from_tag == to_tag && next.rename(from, to),
                (from, to) => from == to,
            };
            if rows.iter().all(keeps) {
                self.twins(from).zip(self.twins(to)).for_each(|(from, to)| next.pegs[from] = to as u8);
                self.find_relabelings(rows, from + 1, taken | 1 << to, next);
            }
        }
    }

    /// Whether `color` may follow the colors `used`: interchangeable ones come in ascending order.
    #[inline]
    fn may_follow(&self, used: u64, color: u8) -> bool {
        let bit = 1 << color;
        let skips_one = |class: u64| class & bit != 0 && class & (bit - 1) & !used != 0;
        self.spare & bit == 0 && !skips_one(self.unplayed) && !skips_one(self.absent)
    }

    /// Whether a guess must be scored. That is false only if a lower code is equivalent.
    pub fn keeps(&self, code: Code) -> bool {
        let follows = |used: u64, &color: &u8| self.may_follow(used, color).then_some(used | 1 << color);
        code.pegs().iter().try_fold(0, follows).is_some() && self.survives_relabeling(code)
    }

    #[inline]
    fn survives_relabeling(&self, code: Code) -> bool {
        self.relabelings.iter().all(|relabeling| self.tidy(relabeling.apply(code)) >= code)
    }

    /// A low equivalent: unplayed colors are renamed so that the earliest get the lowest names, and twins are sorted.
    ///
    /// Twins are about to be sorted, so a color's place among them means nothing, and only its count does. Colors are
    /// ranked by their count among the first peg's twins, then among the next set of twins, and so on. With the twins
    /// 12|34 and the code 6555, color 5 has the counts (1, 2) and 6 has (1, 0); so 5 gets the lower name.
    fn tidy(&self, mut code: Code) -> Code {
        /// Enough for a count of up to [`MAX_PEGS`].
        const BITS_A_COUNT: u8 = 5;
        let used = code.color_set() & self.unplayed;
        let pegs = code.pegs_mut();
        // A color's counts as the digits of one number, the first set of twins highest, so that it sorts as they do.
        let counts_of = |color: usize| -> u128 {
            let own_pegs = pegs.iter().zip(self.first_twin).filter(|&(&other, _)| usize::from(other) == color);
            own_pegs.map(|(_, first)| 1 << (BITS_A_COUNT * (MAX_PEGS as u8 - first))).sum()
        };
        let mut ranked = [(Reverse(0), 0); MAX_PEGS];
        let ranked = &mut ranked[..used.count_ones() as usize];
        for (entry, color) in ranked.iter_mut().zip(set_bits(used)) {
            *entry = (Reverse(counts_of(color)), color as u8);
        }
        sort_short_by_key(ranked, |&entry| entry);
        for color in pegs.iter_mut() {
            let renamed = ranked.iter().zip(set_bits(self.unplayed)).find(|((_, old), _)| old == color);
            *color = renamed.map_or(*color, |(_, new)| new as u8);
        }
        for later in 1..pegs.len() {
            for earlier in 0..later {
                if self.first_twin[earlier] == self.first_twin[later] && pegs[earlier] > pegs[later] {
                    pegs.swap(earlier, later);
                }
            }
        }
        code
    }

    /// Visits the legal guesses that it [`keeps`](Self::keeps), ascending, without generating most of the others.
    pub fn visit_guesses(&self, visit: &mut impl FnMut(Code) -> ControlFlow<()>) -> ControlFlow<()> {
        match self.rules.guess_space() {
            CodeSpace::Listed(codes) => codes.iter().try_for_each(|&code| visit(code)),
            _ => self.complete(&mut Code::from_fn(self.rules.pegs(), |_| 0), 0, 0, visit),
        }
    }

    /// The guesses that it keeps, as a list that stops short if the run is cancelled.
    pub fn guesses(&self, progress: &Progress) -> Vec<Code> {
        self.guesses_within(&Hints::NONE, progress)
    }

    /// The guesses that it keeps and hard mode allows. A symmetry of the moves also keeps their hints, so mirror images
    /// are legal alike.
    pub fn guesses_within(&self, hints: &Hints, progress: &Progress) -> Vec<Code> {
        let mut guesses = Vec::new();
        let _ = self.visit_guesses(&mut |code| {
            guesses.extend(hints.allow(code).then_some(code));
            if progress.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        guesses
    }

    /// Visits the kept guesses that start with the pegs of `code` before `peg`, which have the colors `used`.
    fn complete(
        &self,
        code: &mut Code,
        peg: usize,
        used: u64,
        visit: &mut impl FnMut(Code) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let last_twin = (0..peg).rev().find(|&earlier| self.first_twin[earlier] == self.first_twin[peg]);
        let forbidden = if self.rules.repeats() == Repeats::No { used } else { 0 };
        for color in last_twin.map_or(0, |twin| code.pegs()[twin])..self.rules.colors() as u8 {
            if forbidden >> color & 1 == 1 || !self.may_follow(used, color) {
                continue;
            }
            code.pegs_mut()[peg] = color;
            if peg + 1 < self.rules.pegs() {
                self.complete(code, peg + 1, used | 1 << color, visit)?;
            } else if self.survives_relabeling(*code) {
                visit(*code)?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl Relabeling {
    /// Renames a color, unless that clashes with the renamings so far.
    fn rename(&mut self, from: u8, to: u8) -> bool {
        let is_free = !self.colors.contains(&Some(to));
        match self.colors[usize::from(from)].replace(to) {
            Some(earlier) => earlier == to,
            None => is_free,
        }
    }

    fn apply(&self, code: Code) -> Code {
        let mut image = code;
        let pegs = image.pegs_mut();
        for (&to, &color) in self.pegs.iter().zip(code.pegs()) {
            pegs[usize::from(to)] = self.colors[usize::from(color)].unwrap_or(color);
        }
        image
    }
}
