//! An outcome as JSON: a finished pair of an unfinished run, or a shard's part of one.
//!
//! Trees are written from, and read into, their own compact form a node at a time.

use std::fmt;
use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use serde::de::{self, DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::transcripts::records;
use crate::game::Rules;
use crate::player::Record;
use crate::results::{Lengths, Measurements, Outcome, Provenance, Score, Slips, WeightedCounts};
use crate::strategy::{Basis, Fingerprint};
use crate::support::{Error, Result, files};
use crate::tree::{Assembly, NodeNumbers, Tree};

/// `T` is the form of a tree: borrowed for writing, and being assembled for reading.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedOutcome<T> {
    pub rules: String,
    pub strategy: String,
    seconds: f64,
    result: SavedResult<T>,
    /// The first release did not record it.
    pub provenance: Option<Provenance>,
    #[serde(default)]
    fingerprint: Fingerprint,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    transcripts: Vec<Record>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedResult<T> {
    Measured(SavedMeasurements<T>),
    /// A player finished, and its transcripts tell how.
    Played,
    Failure(String),
}

#[derive(Serialize, Deserialize)]
struct SavedMeasurements<T> {
    basis: Basis,
    is_random: bool,
    opener: Option<u32>,
    trial_totals: Vec<u64>,
    distribution: Vec<u64>,
    /// Each is a list of [`NodeNumbers`].
    trees: Vec<T>,
    /// Each secret's rank, longest game and total.
    scores: Vec<(u32, u32, u32)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lengths: Option<Lengths>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weighted: Option<WeightedCounts>,
}

pub(super) struct TreeToWrite<'a>(&'a Tree);

pub(super) struct TreeAsRead(Assembly);

impl<'a> SavedOutcome<TreeToWrite<'a>> {
    pub fn of(outcome: &'a Outcome) -> Self {
        let result = match &outcome.measured {
            Ok(_) if outcome.is_player() => SavedResult::Played,
            Ok(measured) => SavedResult::Measured(SavedMeasurements {
                basis: measured.basis,
                is_random: measured.is_random,
                opener: measured.opener,
                trial_totals: measured.trial_totals.clone(),
                distribution: measured.distribution.clone(),
                trees: measured.trees.iter().map(TreeToWrite).collect(),
                scores: measured.scores.iter().map(|score| (score.secret, score.max, score.total)).collect(),
                lengths: measured.lengths.clone(),
                weighted: measured.weighted.clone(),
            }),
            Err(failure) => SavedResult::Failure(failure.to_string()),
        };
        let (rules, strategy) = (outcome.rules.to_string(), outcome.strategy.clone());
        Self {
            rules,
            strategy,
            seconds: outcome.seconds,
            result,
            provenance: Some(outcome.provenance),
            fingerprint: outcome.fingerprint.clone(),
            transcripts: records(outcome).collect(),
        }
    }
}

impl SavedOutcome<TreeAsRead> {
    /// The outcome, or what is wrong with it.
    pub fn restore(self, rules: &Rules) -> Result<Outcome, &'static str> {
        let Self { strategy, seconds, result, provenance, fingerprint, transcripts, .. } = self;
        let provenance = provenance.unwrap_or_default();
        let of_player = |strategy, failure| {
            let games = transcripts.into_iter().map(|record| record.restore(rules).ok()).collect::<Option<_>>();
            let outcome =
                Outcome::of_saved_player(rules, strategy, seconds, games.ok_or("a game is malformed")?, failure)?;
            Ok(Outcome { fingerprint: fingerprint.clone(), ..outcome })
        };
        let measured = match result {
            SavedResult::Played => return of_player(strategy, None),
            SavedResult::Failure(failure) if provenance.is_player => {
                return of_player(strategy, Some(Error::failed(failure)));
            }
            SavedResult::Failure(failure) => Err(Error::failed(failure)),
            SavedResult::Measured(saved) => Ok(saved.restore(rules)?),
        };
        Ok(Outcome {
            rules: rules.clone(),
            strategy,
            seconds,
            measured,
            provenance,
            fingerprint,
            transcripts: Arc::default(),
        })
    }
}

impl SavedMeasurements<TreeAsRead> {
    fn restore(self, rules: &Rules) -> Result<Measurements, &'static str> {
        let Self { basis, is_random, opener, trial_totals, distribution, trees, scores, lengths, weighted } = self;
        let trees = trees.into_iter().map(|tree| tree.0.finish(rules)).collect::<Option<_>>().ok_or(MALFORMED)?;
        let scores = scores.into_iter().map(|(secret, max, total)| Score { secret, max, total, lost: 0 }).collect();
        let measured = Measurements {
            basis,
            is_random,
            opener,
            trial_totals,
            distribution,
            trees,
            scores,
            lengths,
            slips: Slips::default(),
            weighted,
        };
        measured.check(rules)?;
        Ok(measured)
    }
}

const MALFORMED: &str = "a tree is malformed";

impl Serialize for TreeToWrite<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.numbers())
    }
}

impl<'de> Deserialize<'de> for TreeAsRead {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_seq(Self(Assembly::default()))
    }
}

impl<'de> Visitor<'de> for TreeAsRead {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of nodes")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut nodes: A) -> Result<Self, A::Error> {
        while let Some(node) = nodes.next_element::<NodeNumbers>()? {
            self.0.push(node).ok_or_else(|| de::Error::custom(MALFORMED))?;
        }
        self.0.shrink();
        Ok(self)
    }
}

/// Reads JSON that we wrote.
pub(super) fn read_json<T: DeserializeOwned>(file: impl Read, path: &Path) -> Result<T> {
    serde_json::from_reader(BufReader::new(file)).map_err(|cause| match cause.is_io() {
        true => Error::reading(path, cause.into()),
        false => files::damaged(path, cause),
    })
}
