//! Joins the shards of a run, and finishes the searches that they shared.

use std::path::Path;

use super::arena::Arena;
use super::builder::Tournament;
use super::schedule::Pair;
use super::version::Version;
use crate::results::{Outcome, Results, with_suspects_marked};
use crate::support::{Progress, Result};

impl Results {
    /// Joins the shards of one run, given in any order, into what the unsharded run would have measured.
    ///
    /// Of a search, it proves whatever the shards have left open, and reads off the tree.
    pub fn merge(folders: &[impl AsRef<Path>]) -> Result<Self> {
        Self::merge_with(&Vec::from_iter(folders.iter().map(AsRef::as_ref)), &Progress::new())
    }

    /// The same, reporting to `progress`.
    #[doc(hidden)]
    pub fn merge_with(folders: &[&Path], progress: &Progress) -> Result<Self> {
        let mut results = Self::read_shards(folders)?;
        let tournament = Tournament { settings: results.settings.clone(), ..Tournament::new().with_progress(progress) };
        for place in 0..results.outcomes.len() {
            if results.outcomes[place].provenance.is_share_of_a_search {
                results.outcomes[place] = rayon::scope(|_| tournament.finish_search(&results.outcomes[..=place]))?;
            }
        }
        results.check_comparable()?;
        Ok(with_suspects_marked(results))
    }
}

impl Tournament {
    /// The outcome of the last of these, which has the rows of all its shards.
    fn finish_search(&self, outcomes: &[Outcome]) -> Result<Outcome> {
        let share = &outcomes[outcomes.len() - 1];
        let (rules, mut entrant) = (share.rules(), share.entrant()?);
        let before = outcomes.iter().rev().nth(1);
        entrant.continues_a_search =
            share.rows.proven.is_empty() && before.is_some_and(|before| share.ranks_with(before));
        let with_the_rows = &outcomes[outcomes.len() - 1 - usize::from(entrant.continues_a_search)];
        self.progress.begin_stage(format!("{rules} {}", share.name()), 0.0, 1.0);
        let pair = Pair { rules, entrant: &entrant, version: &Version::of(&entrant, &[]) };
        let outcome = Arena::new(self, rules)?.play(pair, None, &with_the_rows.rows.proven)?;
        Ok(Outcome { seconds: share.seconds + outcome.seconds, fingerprint: share.fingerprint.clone(), ..outcome })
    }
}
