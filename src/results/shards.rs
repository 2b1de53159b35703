//! Makes one run of its shards.

use std::path::Path;
use std::sync::Arc;

use super::measurements::{add_counts, add_scores};
use super::{Measurements, Outcome, Results};
use crate::player::{agree_with_one_tree, are_of_two_versions};
use crate::strategy::ITS_GUESSES;
use crate::support::text::{joined, quoted};
use crate::support::{Error, Result, bail, ensure};
use crate::tree::{Shard, Tree};

const PLAY_ONE_VERSION: &str = "resume every shard with one version, and name a player to be played afresh";

impl Results {
    /// Joins shards, which come in any order. Each has its folder, for messages.
    pub(crate) fn from_shards<'a>(read: impl Iterator<Item = Result<(&'a Path, Self)>>) -> Result<Self> {
        let mut shards: Vec<(Shard, &Path, Self)> = Vec::new();
        for shard in read {
            let (folder, results) = shard?;
            let Some(shard) = results.shard else {
                bail!("{} holds a whole run, and not a shard; to combine runs, use `report`", folder.display());
            };
            if let Some((_, first_folder, first)) = shards.first()
                && let Some(what) = first.difference_as_shards(&results)
            {
                let (a, b) = (first_folder.display(), folder.display());
                bail!("{a} and {b} are shards of different runs: they differ in {what}; give the shards of one run");
            }
            for (_, earlier_folder, earlier) in shards.first().into_iter().chain(shards.last()) {
                if let Some((name, what)) = earlier.changed_entrant(&results) {
                    let (a, b) = (earlier_folder.display(), folder.display());
                    bail!("{a} and {b} have two versions of {name}, which differ in {what}; {PLAY_ONE_VERSION}");
                }
            }
            shards.push((shard, folder, results));
        }
        shards.sort_by_key(|(shard, ..)| shard.number);
        check_complete(&shards)?;
        // From the last pair back, so that each is taken from the shards as it is joined.
        let mut next_pair = || shards.iter_mut().map(|(.., shard)| shard.outcomes.pop()).collect::<Option<Vec<_>>>();
        let mut outcomes: Vec<Outcome> =
            std::iter::from_fn(&mut next_pair).map(join_outcomes).collect::<Result<_>>()?;
        outcomes.reverse();
        let seeds = shards.iter().flat_map(|(.., shard)| shard.settings.shard_secret_seeds.clone()).collect();
        let mut merged = Self { shard: None, outcomes, ..shards.swap_remove(0).2 };
        merged.settings.shard_secret_seeds = seeds;
        merged.check_comparable()?;
        Ok(merged.with_suspects_marked())
    }

    /// The first entrant that is not the same in two shards of one run, and how it differs.
    fn changed_entrant(&self, other: &Self) -> Option<(String, String)> {
        let mut pairs = self.outcomes.iter().zip(&other.outcomes);
        pairs.find_map(|(ours, theirs)| {
            Some((quoted(ours.name()), ours.fingerprint.difference_as_shards(&theirs.fingerprint)?))
        })
    }

    fn difference_as_shards(&self, other: &Self) -> Option<String> {
        let same_count = self.shard.map(|shard| shard.count) == other.shard.map(|shard| shard.count);
        let same_pairs = self.outcomes.iter().map(Outcome::pair).eq(other.outcomes.iter().map(Outcome::pair));
        self.settings
            .first_difference(&other.settings)
            .or((self.has_players() && self.settings.move_time != other.settings.move_time)
                .then(|| "`move_time`".into()))
            .or((!same_count).then(|| "the number of shards".to_owned()))
            .or((!same_pairs).then(|| "their entrants".to_owned()))
    }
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
fn join_outcomes(shares: Vec<Outcome>) -> Result<Outcome> {
    let seconds = shares.iter().map(|share| share.seconds).sum();
    let (rules, strategy, provenance) = (shares[0].rules.clone(), shares[0].strategy.clone(), shares[0].provenance);
    let fingerprint = shares[0].fingerprint.clone();
    let disagree = || {
        let remedy = "use the same program on every machine, and take any chance from the seed";
        Error::input(format!("the shards played {} differently under {rules}; {remedy}", quoted(&strategy)))
    };
    if provenance.is_player {
        if are_of_two_versions(&Vec::from_iter(shares.iter().map(Outcome::transcripts))) {
            let name = quoted(&strategy);
            bail!("the shards have two versions of {name}, which differ in {ITS_GUESSES}; {PLAY_ONE_VERSION}");
        }
        let failed = shares.iter().filter(|share| share.error().is_some()).min_by_key(|share| share.is_incomplete());
        let (failure, provenance) = (failed.and_then(Outcome::error).cloned(), failed.unwrap_or(&shares[0]).provenance);
        let mut games: Vec<_> = shares.iter().flat_map(Outcome::transcripts).cloned().collect();
        // Every shard played all the trials, since none could tell alone whether the player uses chance.
        if agree_with_one_tree(games.iter().filter(|game| game.trial == 1)) {
            games.retain(|game| game.trial == 1);
        }
        let joined =
            Outcome::of_saved_player(&rules, strategy.clone(), seconds, games, failure).map_err(|_| disagree())?;
        return Ok(Outcome { provenance, fingerprint, ..joined });
    }
    let measured = match shares.into_iter().map(|share| share.measured).collect() {
        Ok(measured) => Ok(join_measurements(measured).ok_or_else(disagree)?),
        Err(failure) => Err(failure),
    };
    Ok(Outcome { rules, strategy, seconds, measured, provenance, fingerprint, transcripts: Arc::default() })
}

fn join_measurements(mut shares: Vec<Measurements>) -> Option<Measurements> {
    let extent = |share: &Measurements| (share.basis, share.trial_totals.len(), share.trees.len());
    shares.iter().all(|share| extent(share) == extent(&shares[0])).then_some(())?;
    let (rules, trials) = (shares[0].trees.first()?.rules().clone(), shares[0].trees.len());
    let mut stretches: Vec<_> = shares.iter_mut().map(|share| std::mem::take(&mut share.trees).into_iter()).collect();
    let stitch = |_| Tree::stitch(&rules, stretches.iter_mut().filter_map(Iterator::next));
    let trees = (0..trials).map(stitch).collect::<Option<_>>()?;
    let counts = shares.into_iter().reduce(|mut whole, share| {
        add_counts(&mut whole.trial_totals, &share.trial_totals);
        add_counts(&mut whole.distribution, &share.distribution);
        add_scores(&mut whole.scores, &share.scores);
        match (&mut whole.lengths, &share.lengths) {
            (Some(lengths), Some(more)) => lengths.add(more),
            _ => whole.lengths = None,
        }
        whole.weighted = whole.weighted.zip(share.weighted).map(|(whole, share)| whole.beside(share));
        whole
    })?;
    let whole = Measurements { trees, ..counts };
    whole.check(&rules).ok().map(|()| whole)
}
