use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};

use super::families::Families;
use super::lowest_guesses::LowestGuesses;
use super::symmetry::SymmetryKey;
use super::{Symmetry, Tuning};
use crate::game::Rules;
use crate::support::{Progress, Result, locked};

/// The lists of guesses up to symmetry that a board keeps.
const SYMMETRIES_KEPT: usize = 4;

/// A rule set that is small enough to analyse, with the tables that all of its positions share. So do its
/// clones.
#[derive(Clone)]
pub(crate) struct Board {
    rules: Rules,
    pub tuning: Tuning,
    tables: Arc<Tables>,
}

#[derive(Default)]
struct Tables {
    families: OnceLock<Families>,
    lowest_guesses: OnceLock<LowestGuesses>,
    /// The latest first.
    families_by_symmetry: Mutex<VecDeque<(SymmetryKey, Arc<Families>)>>,
}

impl Board {
    pub fn new(rules: &Rules) -> Result<Self> {
        rules.check_size()?;
        Ok(Self { rules: rules.clone(), tuning: Tuning::default(), tables: Arc::default() })
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// About the bytes that the engine takes to choose among the guesses of this board for so many candidates.
    pub fn memory_to_scan(rules: &Rules, candidates: u64) -> u64 {
        let (pegs, colors) = (rules.pegs() as u64, rules.colors() as u64);
        // Guesses that a position lists take a byte a peg, in lists that grow by doubling. Each candidate has its
        // columns, its peg words and its place in a group, on two threads.
        2 * pegs * rules.guess_count() as u64 + (pegs + colors + 4 * pegs + 10) * candidates
    }

    /// Whether a search among so many secrets is quicker if it asks the engine to look ahead.
    pub fn looks_ahead_for(&self, secrets: usize) -> bool {
        secrets.saturating_mul(self.rules.guess_count() as usize) >= self.tuning.look_ahead_from_pairs
    }

    /// Every legal guess. Built on first use, since many strategies never ask.
    pub(super) fn families(&self) -> &Families {
        // On one thread: one that waited here for others might take up a job that needs this table, and deadlock.
        self.tables.families.get_or_init(|| Families::of_space(&self.rules))
    }

    pub(super) fn lowest_guesses(&self) -> &LowestGuesses {
        self.tables.lowest_guesses.get_or_init(|| LowestGuesses::new(&self.rules))
    }

    /// The guesses that `symmetry` keeps. `None` if the run is cancelled meanwhile.
    pub(super) fn families_up_to(&self, symmetry: &Symmetry, progress: &Progress) -> Option<Arc<Families>> {
        let key = symmetry.key();
        if let Some((_, families)) = locked(&self.tables.families_by_symmetry).iter().find(|(other, _)| *other == key) {
            return Some(families.clone());
        }
        let guesses = symmetry.guesses(progress);
        progress.check().ok()?;
        let families = Arc::new(Families::of_list(&self.rules, guesses.into_iter()));
        let mut kept = locked(&self.tables.families_by_symmetry);
        kept.push_front((key, families.clone()));
        kept.truncate(SYMMETRIES_KEPT);
        Some(families)
    }
}
