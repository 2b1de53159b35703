//! Who plays what, with everything checked that can be before the first game.

use std::collections::HashSet;

use super::Tournament;
use crate::game::{Rules, WordList};
use crate::results::{ALL_ENTRANTS, Experiment};
use crate::search::Resources;
use crate::strategy::{Entrant, Shard};
use crate::support::text::{grouped, quoted};
use crate::support::{Result, ensure};

const MOST_TRIALS: u32 = 1_000_000;

/// Each rule set, with the entrants that play it.
pub(super) type Schedule = Vec<(Rules, Vec<Entrant>)>;

impl Tournament {
    pub(super) fn schedule(&self) -> Result<Schedule> {
        let Experiment { trials, sample, charts, memory, .. } = &self.settings;
        ensure!(!self.entrants.is_empty(), "the tournament has no entrants; add one");
        ensure!(
            trials.is_none_or(|n| (1..=MOST_TRIALS).contains(&n)),
            "give from 1 to {} trials",
            grouped(MOST_TRIALS)
        );
        ensure!(*sample != Some(0), "a sample of 0 has no secrets; sample at least 1");
        memory.map_or(Ok(()), Resources::check_megabytes)?;
        charts.check()?;
        let rule_sets = if self.rules.is_empty() { vec![Rules::default()] } else { self.rules.clone() };
        let lists: HashSet<&str> = rule_sets.iter().filter_map(Rules::words).map(WordList::content_hash).collect();
        ensure!(lists.len() <= 1, "the rule sets have different word lists; run one word list at a time");
        rule_sets.iter().try_for_each(Rules::check_size)?;
        rule_sets.into_iter().map(|rules| self.entrants_under(&rules).map(|entrants| (rules, entrants))).collect()
    }

    fn entrants_under(&self, rules: &Rules) -> Result<Vec<Entrant>> {
        let entrants: Vec<Entrant> = self.entrants.iter().flat_map(|entrant| entrant.expand(rules)).collect();
        let mut names = HashSet::new();
        for entrant in &entrants {
            let name = entrant.name();
            let is_plain = !name.is_empty() && name == name.trim() && !name.contains(char::is_control);
            ensure!(is_plain, "{} cannot name an entrant; use one line of text without outer spaces", quoted(name));
            ensure!(
                name != ALL_ENTRANTS,
                "`{ALL_ENTRANTS}` stands for all entrants in secrets.csv; choose another name"
            );
            ensure!(names.insert(name), "two entrants are named {}; drop or rename one", quoted(name));
            let is_shared = self.shard().is_some_and(|shard| shard.count > 1);
            ensure!(
                !is_shared || entrant.can_be_sharded(),
                "every shard would repeat the search of {}; give it an `opener`",
                quoted(name)
            );
            entrant.check(rules)?;
        }
        Ok(entrants)
    }

    pub(super) fn shard(&self) -> Option<Shard> {
        self.output.as_ref()?.shard
    }
}
