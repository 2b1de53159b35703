//! Tries every set of some number of guesses, up to symmetry.
//!
//! The guesses that may come next are sorted into *kinds*, which no relabeling that keeps the earlier guesses can mix.
//! If a set has a guess of the first kind, it can be relabeled so that this guess is the lowest of its mirror images. So
//! only those are tried, and all sets with that kind are then done with. Later branches leave it out.
//!
//! Nearly all the work is in the last two guesses. Each guess gets a bit for each of 256 confused pairs, set if it
//! leaves that pair confused. Two guesses that share a bit cannot finish the set, and that rules out nearly all.

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::separators::{PAIRS_A_MASK, Pair, Separators};
use crate::engine::{Known, Symmetry};
use crate::game::{Code, Feedback, Move, Split};
use crate::support::Progress;

/// A secret is paired with at most so many others of its class.
const MOST_PARTNERS: usize = 6;
/// After so many guesses, symmetry is too rare to look for.
const FIRST_GUESSES: usize = 3;

pub(super) struct Proof<'a> {
    /// They are complete.
    pub separators: &'a Separators<'a>,
    pub progress: &'a Progress,
}

/// The sets of two or more secrets that the guesses so far confuse.
type Classes = Vec<Vec<u32>>;

impl Proof<'_> {
    /// About the number of times that it must look for a last guess.
    pub fn effort(&self, size: usize) -> f64 {
        let (rules, guesses) = (self.separators.rules, self.separators.guesses.len() as f64);
        let factorial = |number: usize| (1..=number).map(|factor| factor as f64).product::<f64>();
        let relabelings = if rules.is_symmetric() { factorial(rules.pegs()) * factorial(rules.colors()) } else { 1.0 };
        guesses.powi(size as i32 - 1) / factorial(size - 1) / relabelings
    }

    /// A set of at most `size` guesses, if there is one. Nothing also if the run is cancelled.
    pub fn find(&self, size: usize) -> Option<Vec<Code>> {
        let everything = vec![Vec::from_iter(0..self.separators.secrets.len() as u32)];
        let (guesses, all) = (&self.separators.guesses, Vec::from_iter(0..self.separators.guesses.len()));
        Some(self.extend(&[], &all, &everything, size)?.into_iter().map(|guess| guesses[guess]).collect())
    }

    /// Adds up to `left` of the `allowed` guesses.
    fn extend(&self, chosen: &[usize], allowed: &[usize], classes: &Classes, left: usize) -> Option<Vec<usize>> {
        let Some(largest) = classes.iter().map(Vec::len).max() else { return Some(chosen.to_vec()) };
        let rules = self.separators.rules;
        self.progress.call_back();
        if largest > rules.reply_ids().count().saturating_pow(left as u32) || self.progress.is_cancelled() {
            return None;
        }
        let after = |guess: usize, allowed: &[usize]| {
            self.extend(&[chosen, &[guess]].concat(), allowed, &self.split(classes, guess), left - 1)
        };
        match left {
            1 => {
                let pairs = some_pairs(classes);
                let mut promising = allowed.iter().filter(|&&guess| self.separators.tell_apart([guess; 2], &pairs));
                promising.find_map(|&guess| after(guess, &[]))
            }
            2 => self.last_two(allowed, &some_pairs(classes)).into_iter().find_map(|[one, other]| after(one, &[other])),
            _ if chosen.len() < FIRST_GUESSES && rules.is_symmetric() => {
                let (by_kind, tried) = self.up_to_symmetry(chosen, allowed);
                tried.into_par_iter().find_map_first(|(guess, its_kind)| after(guess, &by_kind[its_kind..]))
            }
            _ => {
                (0..allowed.len()).into_par_iter().find_map_first(|place| after(allowed[place], &allowed[place + 1..]))
            }
        }
    }

    /// The guesses in order of their kinds; and those to try, each with the place where its kind starts.
    fn up_to_symmetry(&self, chosen: &[usize], allowed: &[usize]) -> (Vec<usize>, Vec<(usize, usize)>) {
        let Separators { rules, secrets, guesses, .. } = self.separators;
        // A winning reply marks all pegs alike.
        let as_a_win = |&own: &usize| Move::new(guesses[own], rules.score(guesses[own], guesses[own]));
        let known = Known { moves: &Vec::from_iter(chosen.iter().map(as_a_win)), partial_clues: &[] };
        let symmetry = Symmetry::of_colors(rules, known, secrets).with_pegs(known);
        let kind_of = |&guess: &usize| {
            let replies = chosen.iter().map(|&earlier| Feedback::Standard.score(guesses[earlier], guesses[guess]).id());
            ((guesses[guess].pattern_key(), Vec::from_iter(replies)), guess)
        };
        let mut kinds = Vec::from_iter(allowed.iter().map(kind_of));
        kinds.sort_unstable();
        let kept = kinds.iter().filter(|(_, guess)| symmetry.keeps(guesses[*guess]));
        let tried = kept.map(|(kind, guess)| (*guess, kinds.partition_point(|(other, _)| other < kind))).collect();
        (kinds.into_iter().map(|(_, guess)| guess).collect(), tried)
    }

    fn split(&self, classes: &Classes, guess: usize) -> Classes {
        let (mut split, mut smaller) = (Split::default(), Vec::new());
        for class in classes {
            let replies =
                Vec::from_iter(class.iter().map(|&secret| self.separators.matrix.reply(guess as u32, secret)));
            split.regroup(class, &replies, self.separators.rules.reply_ids().count());
            smaller.extend(split.parts().filter(|(_, part)| part.len() > 1).map(|(_, part)| part.to_vec()));
        }
        smaller
    }

    /// Each two of the guesses that together tell the pairs apart.
    fn last_two(&self, guesses: &[usize], pairs: &[Pair]) -> Vec<[usize; 2]> {
        let sample = Vec::from_iter(pairs.iter().copied().step_by(pairs.len().div_ceil(PAIRS_A_MASK)));
        let (masks, mut found) = (self.separators.masks(guesses, &sample), Vec::new());
        dispatch!(self.separators.level, _simd => for (place, one) in masks.iter().enumerate() {
            for (other, &guess) in masks[place..].iter().zip(&guesses[place..]) {
                let shared = one.iter().zip(other).fold(0, |shared, (one, other)| shared | one & other);
                if shared == 0 && self.separators.tell_apart([guesses[place], guess], pairs) {
                    found.push([guesses[place], guess]);
                }
            }
        });
        found
    }
}

fn some_pairs(classes: &Classes) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for class in classes {
        for (place, &one) in class.iter().enumerate() {
            pairs.extend(class[place + 1..].iter().take(MOST_PARTNERS).map(|&other| (one, other)));
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::static_game::FixedGuesses;
    use crate::support::Random;

    /// The swaps mostly find a smallest set first, which would hide a proof that skips some.
    #[test]
    fn it_finds_a_set_wherever_the_swaps_do() {
        let (boards, progress) =
            (["2x9", "3x5", "3x6", "4x4", "4x5", "5x3", "7x2", "4x6:repeats=no"], &Progress::new());
        for board in boards.into_iter().chain(["3x7:feedback=wordle", "4x3:feedback=black-only", "3x5:repeats=guesses"])
        {
            let rules: Rules = board.parse().unwrap();
            let size = FixedGuesses::find(&rules, 600.0, 1, progress).unwrap().guesses.len();
            let separators = &Separators::new(&rules, &mut Random::new(1), progress).unwrap();
            let found = Proof { separators, progress }.find(size).expect(board);
            assert!(found.len() == size && FixedGuesses::check(&rules, &found).unwrap().confused.is_empty(), "{board}");
        }
    }
}
