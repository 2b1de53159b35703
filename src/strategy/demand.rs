//! What an entrant asks of the machine, worked out before it plays. The figures are fitted to measurements.

use super::{Entrant, Method};
use crate::engine::Board;
use crate::game::{Code, Rules};
use crate::search::Budget;
use crate::support::text::counted;
use crate::tree::Tree;

impl Entrant {
    /// About the bytes that it takes to choose one guess among so many candidates, apart from a search's tables.
    pub(crate) fn memory_to_guess(&self, rules: &Rules, candidates: u64) -> u64 {
        match self.method {
            Method::Scores => Board::memory_to_scan(rules, candidates),
            Method::Searches(_) => Budget::memory_for_lists(rules, candidates),
            Method::Picks | Method::Asks | Method::Plays | Method::Unknown => 0,
        }
    }

    /// About the most bytes that it takes at once to play so many games into a tree, apart from a search's tables.
    pub(crate) fn memory_to_play(&self, rules: &Rules, games: u64) -> u64 {
        /// A secret's copies in the parts on the way down to a position.
        const IN_PARTS: u64 = 40;
        let secrets = rules.secret_count() as u64;
        let at_the_root = self.memory_to_guess(rules, secrets);
        // Threads work on a part or two at a time, and their subtrees are copied once, into the whole.
        let below = IN_PARTS * secrets + self.memory_to_guess(rules, secrets / 4) + 2 * Tree::memory_for(games);
        size_of::<Code>() as u64 * secrets + at_the_root.max(below)
    }

    /// A rough count of the nanoseconds of one game, which weighs it in the estimate of the time left.
    pub(crate) fn effort_a_game(&self, rules: &Rules) -> f64 {
        let guesses = rules.guess_count() as f64;
        match self.method {
            Method::Picks => 200.0,
            Method::Scores | Method::Unknown => 400.0 + guesses / 40.0,
            Method::Searches(_) => 100.0 * guesses,
            Method::Asks => 1e6,
            Method::Plays => 2e7,
        }
    }

    /// A warning, if a move among so many candidates will take long.
    pub(crate) fn warning_of_time(&self, rules: &Rules, candidates: u128) -> Option<String> {
        /// From about 7x9 on.
        const SLOW_FROM_PAIRS: u128 = 10_000_000_000_000;
        let is_slow = matches!(self.method, Method::Scores | Method::Searches(_))
            && rules.guess_count() * candidates >= SLOW_FROM_PAIRS;
        is_slow.then(|| {
            format!(
                "{} weighs {} for each move under {rules}, so one game can take minutes and all of them hours or days",
                self.name(),
                counted(rules.guess_count(), "guess")
            )
        })
    }
}
