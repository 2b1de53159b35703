//! Draws secrets by their weights.

use super::weights::Weights;
use crate::game::code::Code;
use crate::support::Random;

impl Weights<'_> {
    /// Draws one secret.
    pub(super) fn random(self, random: &mut Random) -> Code {
        let (mark, mut passed) = (random.below_wide(self.prior.all_units), 0);
        let passes_the_mark = |&units: &u64| {
            passed += units;
            passed > mark
        };
        self.space.code(self.prior.units.iter().position(passes_the_mark).unwrap_or(0) as u32)
    }

    /// `count` different secrets, ascending, each with a chance in proportion to its weight.
    ///
    /// Those so heavy that this chance would pass 1 are all taken. The others are shuffled and laid end to end, each as
    /// long as its weight, and a comb with evenly spaced teeth picks among them (Madow's systematic sampling).
    pub fn sample(self, count: u32, random: &mut Random) -> Vec<Code> {
        let (units, Comb { length, teeth }) = (&self.prior.units, self.comb(count));
        let stretch = |rank: u32| u128::from(units[rank as usize]) * u128::from(teeth);
        let is_certain = |rank: u32| units[rank as usize] > 0 && stretch(rank) >= length.into();
        let (mut chosen, mut others): (Vec<u32>, Vec<u32>) = (0..units.len() as u32).partition(|&r| is_certain(r));
        random.shuffle(&mut others);
        // If only weightless secrets are left, any of them fill the sample.
        chosen.extend(others.iter().take(if length == 0 { teeth as usize } else { 0 }));
        let (mut next_tooth, mut passed) = (u128::from(random.below_wide(length)), 0);
        for rank in others {
            passed += stretch(rank);
            if passed > next_tooth {
                chosen.push(rank);
                next_tooth += u128::from(length);
            }
        }
        chosen.sort_unstable();
        chosen.into_iter().map(|rank| self.space.code(rank)).collect()
    }

    /// The units that each secret of a [`sample`](Self::sample) of `count` stands for, unless it weighs more itself.
    pub fn units_a_draw(self, count: u32) -> u64 {
        let is_whole = count as usize >= self.prior.units.len();
        let comb = (!is_whole).then(|| self.comb(count));
        comb.and_then(|Comb { length, teeth }| length.checked_div(teeth)).unwrap_or(0)
    }

    /// Takes out the secrets that are certain to be in a sample of `count`, heaviest first.
    fn comb(self, count: u32) -> Comb {
        let mut ascending = self.prior.units.clone();
        ascending.sort_unstable();
        let mut comb = Comb { length: self.prior.all_units, teeth: count.into() };
        for units in ascending.into_iter().rev() {
            if units == 0 || u128::from(units) * u128::from(comb.teeth) < comb.length.into() {
                break;
            }
            comb = Comb { length: comb.length - units, teeth: comb.teeth - 1 };
        }
        comb
    }
}

/// What is left to chance in a sample: the weight of the secrets that may or may not be drawn, and how many will be.
struct Comb {
    length: u64,
    teeth: u64,
}
