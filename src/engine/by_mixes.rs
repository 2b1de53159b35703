//! Settles a small position whose candidates have few mixes of colors, without a look at any family.
//!
//! Candidates of one mix have the same matches with every guess. So suppose that matches always tell different mixes
//! apart. That can only split parts, which never raises a maximum or a convex sum, and so it gives each guess a
//! *floor*. (Another sum goes by its minorant: see `floors`.) The floor depends on exact counts alone, so it is the
//! same for a whole class of guesses (see `guess_classes`). There are far fewer classes than guesses, and they are
//! quicker to screen (see `class_screen`). Only the guesses of the classes that pass are scored.
//!
//! With one mix and a convex term, the floor is the cost. Otherwise it may be too low, and then the position is left to
//! the families. Under `presence` a set of colors counts as one mix, and under `black-only` all the candidates do.

use std::cmp::Reverse;
use std::iter::successors;
use std::ops::Range;

use super::class_screen::ClassScreen;
use super::guess_classes::GuessClasses;
use super::lanes::dispatch_by_pegs;
use super::leader::Leader;
use super::list_scan::ListScan;
use super::query::Scan;
use super::slices::MOST_PEGS;
use super::terms::Terms;
use crate::game::{Code, CodeSpace, Feedback, MAX_PEGS};

/// If more classes and guesses than this pass the screen, the floors are too low to be worth it.
const MOST_TRIED: usize = 40;
/// Two candidates are told apart by most guesses.
const SMALLEST_MAIN_MIX: usize = 3;

/// Memory that is reused from position to position.
#[derive(Default)]
pub(super) struct ByMixes {
    /// For each candidate, a number that it shares only with those that have the same matches with every guess.
    keys: Vec<u64>,
    /// The candidates, a mix at a time.
    members: Vec<Code>,
    /// Where each mix stands among them, the largest first.
    mixes: Vec<Range<usize>>,
    screen: ClassScreen,
}

impl ByMixes {
    pub fn suit(scan: &Scan) -> bool {
        let rules = scan.rules;
        scan.wants_the_lowest_of_all_guesses()
            && scan.takes_families_by_code()
            && rules.feedback().counts_exact_pegs()
            && rules.pegs() <= MOST_PEGS
            && matches!(rules.guess_space(), CodeSpace::WithRepeats { .. })
            && scan.terms.is_some_and(|terms| terms.only_row().is_some())
    }

    /// Offers the leader those that may beat it, and returns whether no other guess can. It has seen the candidates.
    pub fn settle(&mut self, scan: &Scan, list_scan: &mut ListScan, leader: &mut Leader) -> bool {
        let mut lowest = scan.lowest_code();
        let Some(terms) = scan.terms.filter(|terms| terms.allowance(leader.limit(lowest, false)).is_some()) else {
            return false;
        };
        self.find_keys(scan);
        if !self.has_a_main_mix(scan.query.candidates.len()) {
            return false;
        }
        self.sort_into_mixes(scan.query.candidates);
        let mixes = self.mixes.iter().map(|mix| &self.members[mix.clone()]);
        let classes = GuessClasses::new(scan.rules, mixes.clone());
        dispatch_by_pegs!(scan.level(), scan.rules.pegs(), |simd, pegs| {
            self.screen.load(simd, pegs, &classes, mixes.clone());
        });
        let (mut next, mut tries) = (0, 0..MOST_TRIED);
        while tries.next().is_some() {
            let limit = leader.limit(lowest, false);
            let Some(allowance) = terms.allowance(limit).filter(|_| limit > 0) else { return limit == 0 };
            let found = dispatch_by_pegs!(scan.level(), scan.rules.pegs(), |simd, pegs| {
                self.screen.first_within(simd, pegs, &classes, next, allowance)
            });
            let Some((class, its_lowest)) = found else { return true };
            (lowest, next) = (its_lowest, class + 1);
            let floor = floor(terms, mixes.clone(), lowest);
            for guess in successors(Some(lowest), |&guess| classes.next_alike(guess)) {
                if floor >= leader.limit(guess, false) || tries.next().is_none() {
                    break;
                }
                let _ = list_scan.run(scan, &[guess], false, leader);
            }
        }
        false
    }

    fn find_keys(&mut self, scan: &Scan) {
        self.keys.clear();
        self.keys.extend(scan.query.candidates.iter().map_while(|code| match scan.rules.feedback() {
            Feedback::BlackOnly => Some(0),
            Feedback::Presence => Some(code.color_set()),
            _ => code.mix_key(),
        }));
    }

    /// Whether all the candidates have keys, and at least half of them the same. If not, floors are mostly too low.
    fn has_a_main_mix(&self, candidates: usize) -> bool {
        let (keys, enough) = (&self.keys, candidates.div_ceil(2).max(SMALLEST_MAIN_MIX));
        let starts_one = |first: usize| keys[first..].iter().filter(|&&key| key == keys[first]).count() >= enough;
        keys.len() == candidates && (0..(keys.len() + 1).saturating_sub(enough)).any(starts_one)
    }

    fn sort_into_mixes(&mut self, candidates: &[Code]) {
        self.members.clear();
        self.mixes.clear();
        for (first, key) in self.keys.iter().enumerate().filter(|&(first, key)| !self.keys[..first].contains(key)) {
            let (start, keyed) = (self.members.len(), self.keys.iter().zip(candidates).skip(first));
            self.members.extend(keyed.filter(|&(own, _)| own == key).map(|(_, code)| code));
            self.mixes.push(start..self.members.len());
        }
        self.mixes.sort_unstable_by_key(|mix| Reverse(mix.len()));
    }
}

/// No guess of the same class costs less.
fn floor<'a>(terms: &Terms, mixes: impl Iterator<Item = &'a [Code]>, guess: Code) -> u64 {
    let mut floor = 0;
    for mix in mixes {
        let mut sizes = [0; MAX_PEGS + 1];
        for code in mix {
            sizes[code.pegs().iter().zip(guess.pegs()).filter(|(own, other)| own == other).count()] += 1;
        }
        for &size in &sizes[..=guess.pegs().len()] {
            floor = terms.combine(floor, terms.floors.of_group(size, 1));
        }
    }
    floor
}
