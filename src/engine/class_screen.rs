//! Rules out 256 classes of guesses at once, by how they divide each mix of a small position.
//!
//! Classes are numbered like an odometer, so its last pegs, the *tail*, run through the same colors again and again. A
//! candidate's exact counts with all the tails are worked out once, as a row of bits for each count. The pegs before
//! them, the *head*, add the same number in every place. If that is 2, the guesses that have 3 exact pegs are the row
//! for 1: one load, where a family's screen adds up a row for each peg.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};
use rustc_hash::FxHashMap;

use super::guess_classes::GuessClasses;
use super::lanes::{LANES, Plane, ones};
use super::slices::{Bits, Counter, Decoded, Slices, WIDTH, is_zero};
use super::terms::Allowance;
use crate::game::{Code, MAX_PEGS};

/// More tails would fill their vectors better, but take longer to lay out.
const MOST_TAILS: usize = 4 * WIDTH;

/// For each exact count, the guesses that give it to one candidate.
type ByExactCount = [Bits; MAX_PEGS + 1];

/// For each choice at one peg, the tails that have it.
type Digits = Vec<[Bits; MOST_TAILS / WIDTH]>;

#[derive(Default)]
pub(super) struct ClassScreen {
    head_pegs: usize,
    tails: usize,
    mix_sizes: Vec<usize>,
    /// For each peg, the members' colors, a mix at a time.
    members: [Plane; MAX_PEGS],
    /// For each chunk of tails, each member and each exact count. Empty rows stand before and after them.
    rows: Vec<Bits>,
    /// By the tails that go by before a peg changes, and by its choices. They serve every position.
    digits: FxHashMap<(usize, usize), Digits>,
}

impl ClassScreen {
    /// Takes up to 32 candidates in all.
    #[inline(always)]
    pub fn load<'a, S: Simd>(
        &mut self,
        simd: S,
        pegs: usize,
        classes: &GuessClasses,
        mixes: impl Iterator<Item = &'a [Code]> + Clone,
    ) {
        let mut keys = [(1, 1); MAX_PEGS];
        (self.head_pegs, self.tails) = (pegs, 1);
        while self.head_pegs > 0 && self.tails * classes.choices_at(self.head_pegs - 1) <= MOST_TAILS {
            self.head_pegs -= 1;
            keys[self.head_pegs] = (self.tails, classes.choices_at(self.head_pegs));
            self.digits.entry(keys[self.head_pegs]).or_insert_with_key(digits);
            self.tails *= classes.choices_at(self.head_pegs);
        }
        let digits: [Option<&Digits>; MAX_PEGS] =
            std::array::from_fn(|peg| (self.head_pegs..pegs).contains(&peg).then(|| &self.digits[&keys[peg]]));
        self.mix_sizes.clear();
        self.mix_sizes.extend(mixes.clone().map(<[Code]>::len));
        let (members, chunks) = (self.mix_sizes.iter().sum::<usize>(), self.tails.div_ceil(WIDTH));
        self.rows.resize(self.rows.len().max(first_row(pegs, chunks * members) + MAX_PEGS + 1), Bits::default());
        let (mut decoded, none) = (Decoded::default(), Default::default());
        for (member, code) in mixes.flatten().enumerate() {
            let mut placed = [&none; MAX_PEGS];
            for (peg, &color) in code.padded()[..pegs].iter().enumerate() {
                self.members[peg].0[member % LANES] = color;
                placed[peg] = digits[peg].zip(classes.choice_of(peg, color)).map_or(&none, |(all, own)| &all[own]);
            }
            for chunk in 0..chunks {
                let exact_counts = Slices::sum(
                    simd,
                    pegs,
                    #[inline(always)]
                    |peg| placed[peg][chunk].load(simd),
                );
                decoded.load(simd, pegs, &exact_counts);
                let rows = &mut self.rows[first_row(pegs, chunk * members + member)..][..pegs + 1];
                for (exact, row) in rows.iter_mut().enumerate() {
                    *row = Bits::of(decoded.equal(simd, exact));
                }
            }
        }
    }

    /// The first class from the number `from` on that stays within the allowance.
    #[inline(always)]
    pub fn first_within<S: Simd>(
        &self,
        simd: S,
        pegs: usize,
        classes: &GuessClasses,
        from: usize,
        allowance: Allowance,
    ) -> Option<usize> {
        let (members, empty) = (self.mix_sizes.iter().sum::<usize>(), self.rows_from(0));
        let mut mix_rows = [empty; LANES + 3];
        for first in (from - from % self.tails..classes.count()).step_by(self.tails) {
            let mut in_head = u8x32::splat(simd, 0);
            for (plane, &color) in self.members[..self.head_pegs].iter().zip(classes.lowest_of(first).padded()) {
                in_head -= ones(plane.load(simd).simd_eq(color));
            }
            let in_head = in_head.to_array();
            for chunk in from.saturating_sub(first) / WIDTH..self.tails.div_ceil(WIDTH) {
                let (mut alive, mut member) = (Bits::lowest(self.tails - chunk * WIDTH).load(simd), 0);
                let mut repeats = allowance.counter_of_repeats(simd);
                for &size in self.mix_sizes.iter().take_while(|&&size| size > allowance.harmless_size()) {
                    for rows in &mut mix_rows[..size] {
                        // A member's highest rows are empty, and stand for the counts that the next one cannot have.
                        let shift = usize::from(in_head[member % LANES]);
                        *rows = self.rows_from(first_row(pegs, chunk * members + member) - shift);
                        member += 1;
                    }
                    mix_rows[size..size + 3].fill(empty);
                    let fours = mix_rows[..size.next_multiple_of(4)].as_chunks().0;
                    alive = match allowance {
                        Allowance::Repeats(0) => within_size::<S, 2>(simd, pegs, fours, alive, 1),
                        Allowance::Repeats(_) => within_repeats(simd, pegs, &mix_rows[..size], alive, &mut repeats),
                        Allowance::PartSize(most @ ..4) => within_size::<S, 2>(simd, pegs, fours, alive, most),
                        Allowance::PartSize(most) => within_size::<S, 5>(simd, pegs, fours, alive, most),
                    };
                    if is_zero(alive) {
                        break;
                    }
                }
                let first = first + chunk * WIDTH;
                if !is_zero(alive)
                    && let Some(place) = Bits::of(alive).first_from(from.saturating_sub(first))
                {
                    return Some(first + place);
                }
            }
        }
        None
    }

    #[inline(always)]
    fn rows_from(&self, first: usize) -> &ByExactCount {
        self.rows[first..].first_chunk().expect("the rows are padded")
    }
}

#[inline(always)]
fn first_row(pegs: usize, member: usize) -> usize {
    MAX_PEGS + 1 + member * (pegs + 1)
}

fn digits(&(period, choices): &(usize, usize)) -> Digits {
    let mut digits: Digits = vec![Default::default(); choices];
    for (first, choice) in (0..MOST_TAILS).step_by(period).zip((0..choices).cycle()) {
        (first..MOST_TAILS.min(first + period)).for_each(|tail| digits[choice][tail / WIDTH].set(tail));
    }
    digits
}

#[inline(always)]
fn within_size<S: Simd, const DIGITS: usize>(
    simd: S,
    pegs: usize,
    members: &[[&ByExactCount; 4]],
    mut alive: u64x4<S>,
    most: u32,
) -> u64x4<S> {
    for exact in 0..pegs + 1 {
        let mut size = Counter::<S, DIGITS>::up_to(simd, most);
        for [a, b, c, d] in members {
            alive &=
                !size.add_four([a[exact].load(simd), b[exact].load(simd), c[exact].load(simd), d[exact].load(simd)]);
        }
        if is_zero(alive) {
            break;
        }
    }
    alive
}

#[inline(always)]
fn within_repeats<S: Simd>(
    simd: S,
    pegs: usize,
    members: &[&ByExactCount],
    mut alive: u64x4<S>,
    repeats: &mut Counter<S, 3>,
) -> u64x4<S> {
    let mut seen = [u64x4::splat(simd, 0); MAX_PEGS + 1];
    for rows in members {
        let mut is_repeat = u64x4::splat(simd, 0);
        for (seen, row) in seen[..pegs + 1].iter_mut().zip(*rows) {
            is_repeat |= *seen & row.load(simd);
            *seen |= row.load(simd);
        }
        alive &= !repeats.add(is_repeat);
    }
    alive
}
