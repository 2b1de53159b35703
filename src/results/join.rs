//! Makes one run of several: the shards of a run, or separate runs side by side.

use std::path::Path;

use super::measurements::{add_counts, add_scores};
use super::{Measurements, Outcome, Results};
use crate::game::Rules;
use crate::strategy::Shard;
use crate::support::text::{joined, quoted};
use crate::support::{Error, Result, bail, ensure};
use crate::tree::Tree;

impl Results {
    /// Joins the shards of one run, given in any order, into what the unsharded run would have measured.
    pub fn merge(folders: &[impl AsRef<Path>]) -> Result<Self> {
        let mut shards: Vec<(Shard, &Path, Self)> = Vec::new();
        for folder in folders.iter().map(AsRef::as_ref) {
            let results = Self::read_any(folder)?;
            let Some(shard) = results.shard else {
                bail!("{} holds a whole run, and not a shard; to combine runs, use `report`", folder.display());
            };
            if let Some((_, first_folder, first)) = shards.first()
                && let Some(what) = first.difference_as_shards(&results)
            {
                let (a, b) = (first_folder.display(), folder.display());
                bail!("{a} and {b} are shards of different runs: they differ in {what}; give the shards of one run");
            }
            shards.push((shard, folder, results));
        }
        shards.sort_by_key(|(shard, ..)| shard.number);
        check_complete(&shards)?;
        let first = &shards[0].2;
        let join = |pair: usize| {
            join_outcomes(&shards.iter().map(|(.., results)| &results.outcomes[pair]).collect::<Vec<_>>())
        };
        let outcomes = (0..first.outcomes.len()).map(join).collect::<Result<_>>()?;
        let merged = Self { shard: None, outcomes, ..shards.swap_remove(0).2 };
        merged.check_comparable()?;
        Ok(merged)
    }

    fn difference_as_shards(&self, other: &Self) -> Option<String> {
        let same_count = self.shard.map(|shard| shard.count) == other.shard.map(|shard| shard.count);
        let same_pairs = self.outcomes.iter().map(pair_of).eq(other.outcomes.iter().map(pair_of));
        self.settings
            .first_difference(&other.settings)
            .or((!same_count).then(|| "the number of shards".to_owned()))
            .or((!same_pairs).then(|| "their entrants".to_owned()))
    }

    /// Adds the outcomes of another run. An entrant that both have under one rule set must have fared the same.
    pub fn combine(mut self, other: Self) -> Result<Self> {
        let sources = |run: &Self| {
            if run.combined_from.is_empty() { vec![run.settings.clone()] } else { run.combined_from.clone() }
        };
        self.combined_from = [sources(&self), sources(&other)].concat();
        for outcome in other.outcomes {
            let (name, rules) = (quoted(&outcome.strategy), &outcome.rules);
            let other_words = |own: &Outcome| {
                own.rules.words().zip(rules.words()).is_some_and(|(a, b)| a.content_hash() != b.content_hash())
            };
            ensure!(
                !self.outcomes.iter().any(other_words),
                "the runs have different word lists; report them one at a time"
            );
            if let Some(own) = self.outcomes.iter().find(|own| pair_of(own) == pair_of(&outcome)) {
                ensure!(
                    own.summary() == outcome.summary(),
                    "two runs have different results for {name} under {rules}; give them one seed, or leave one run out"
                );
                continue;
            }
            let last_alike = self.outcomes.iter().rposition(|own| own.rules == *rules);
            self.outcomes.insert(last_alike.map_or(self.outcomes.len(), |place| place + 1), outcome);
        }
        self.check_comparable()?;
        Ok(self)
    }

    /// Whether, under each rule set, every entrant played the same secrets in each of its trials.
    pub(super) fn check_comparable(&self) -> Result<()> {
        for contest in self.contests().filter(|_| self.shard.is_none()) {
            let mut secrets: Option<Vec<u32>> = None;
            for (outcome, measured) in contest.outcomes().iter().filter_map(|o| Some((o, o.measurements()?))) {
                let own: Vec<u32> = measured.scores().iter().map(|score| score.secret).collect();
                let games = (own.len() * measured.trial_totals.len()) as u64;
                let (name, rules) = (quoted(&outcome.strategy), contest.rules());
                let is_whole = games > 0 && games == measured.distribution.iter().sum::<u64>();
                ensure!(is_whole, "some games of {name} under {rules} are missing; restore the files");
                ensure!(
                    *secrets.get_or_insert_with(|| own.clone()) == own,
                    "{name} played other secrets under {rules} than the rest; combine only runs of one sample"
                );
            }
        }
        Ok(())
    }
}

fn pair_of(outcome: &Outcome) -> (&Rules, &str) {
    (&outcome.rules, &outcome.strategy)
}

fn check_complete(shards: &[(Shard, &Path, Results)]) -> Result<()> {
    const LISTED: usize = 20;
    let Some(&(Shard { count, .. }, ..)) = shards.first() else { bail!("there are no shards; give their folders") };
    let mut problems = Vec::new();
    for copies in shards.chunk_by(|a, b| a.0 == b.0).filter(|copies| copies.len() > 1) {
        let folders = joined(copies.iter().map(|(_, folder, _)| folder.display()), ", ");
        problems.push(format!("shard {} is doubled ({folders})", copies[0].0));
    }
    let missing = (1..=count).filter(|number| shards.binary_search_by_key(number, |(shard, ..)| shard.number).is_err());
    problems.extend(missing.take(LISTED).map(|number| format!("shard {} is missing", Shard { number, count })));
    ensure!(problems.is_empty(), "{}; give each of the {count} shards once", problems.join(", "));
    Ok(())
}

/// The first shard that failed holds the failure that comes first in the tree, which an unsharded run reports.
fn join_outcomes(shares: &[&Outcome]) -> Result<Outcome> {
    let Outcome { rules, strategy, .. } = shares[0];
    let measured: std::result::Result<Vec<_>, _> = shares.iter().map(|share| share.measured.as_ref()).collect();
    let disagree = || {
        let remedy = "use the same program on every machine, and take any chance from the seed";
        Error::input(format!("the shards played {} differently under {rules}; {remedy}", quoted(strategy)))
    };
    let measured = match measured {
        Ok(measured) => Ok(join_measurements(&measured).ok_or_else(disagree)?),
        Err(failure) => Err(failure.clone()),
    };
    let seconds = shares.iter().map(|share| share.seconds).sum();
    Ok(Outcome { rules: rules.clone(), strategy: strategy.clone(), seconds, measured })
}

fn join_measurements(shares: &[&Measurements]) -> Option<Measurements> {
    let extent = |share: &Measurements| (share.basis, share.trial_totals.len(), share.trees.len());
    let (first, mut whole) = (shares[0], shares[0].clone());
    for share in &shares[1..] {
        (extent(share) == extent(first)).then_some(())?;
        add_counts(&mut whole.trial_totals, &share.trial_totals);
        add_counts(&mut whole.distribution, &share.distribution);
        add_scores(&mut whole.scores, &share.scores);
    }
    let rules = first.trees[0].rules();
    let stitch = |trial: usize| Tree::stitch(rules, shares.iter().map(|share| &share.trees[trial]));
    whole.trees = (0..first.trees.len()).map(stitch).collect::<Option<_>>()?;
    whole.check(rules).ok().map(|()| whole)
}
