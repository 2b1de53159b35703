//! One search, as it is asked for.

use std::borrow::Cow;

use super::budget::Budget;
use super::options::{Depth, SearchOptions};
use super::record::Record;
use super::work::Work;
use crate::engine::{Board, Known, Pool};
use crate::game::Code;
use crate::support::{ErrorKind, Progress, Result};

#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub board: &'a Board,
    pub known: Known<'a>,
    pub candidates: &'a [Code],
    pub options: &'a SearchOptions,
    pub opener: Option<Code>,
    pub budget: &'a Budget,
    /// Whether no other search runs beside it, so that the memory and the progress are its own.
    pub is_alone: bool,
    /// Only a search from the first guess can have one.
    pub record: Option<&'a Record>,
    pub progress: &'a Progress,
    /// The cap on its work, if it has one.
    pub work: Option<&'a Work>,
    /// The seed of the keys by which sets are known. It changes no result.
    pub key_seed: u64,
}

impl<'a> Search<'a> {
    /// A search of all the games from a position, with any opener, beside other searches and with no record.
    pub fn new(
        board: &'a Board,
        known: Known<'a>,
        candidates: &'a [Code],
        options: &'a SearchOptions,
        budget: &'a Budget,
        progress: &'a Progress,
    ) -> Self {
        let (opener, record, work) = (None, None, None);
        Self { board, known, candidates, options, opener, budget, is_alone: false, record, progress, work, key_seed: 0 }
    }

    /// The candidates that the search must play. Those that weigh 0 cannot change the mean, so they are left out, unless
    /// they must be solved within a depth or are needed as guesses.
    pub(crate) fn secrets_that_count(&self) -> Cow<'_, [Code]> {
        let SearchOptions { pool, depth, limit, .. } = *self.options;
        match self.board.rules().weights_among(self.candidates) {
            Some(weights) if pool == Pool::All && depth == Depth::Any && limit.is_none() => {
                self.candidates.iter().copied().filter(|&secret| weights.units(secret) > 0).collect()
            }
            _ => self.candidates.into(),
        }
    }

    /// What `ask` finds with this search, or nothing if that takes more `work` than is allowed.
    pub fn within<T>(&self, work: &Work, ask: impl FnOnce(Search) -> Result<T>) -> Result<Option<T>> {
        /// Listing a guess and its keys, before the search begins.
        const UNITS_A_GUESS: u64 = 200;
        if !work.spend(self.board.rules().guess_count() as u64 * (UNITS_A_GUESS + self.candidates.len() as u64)) {
            return Ok(None);
        }
        // The search cancels this handle when its work runs out.
        let progress = &self.progress.for_a_step();
        match ask(Search { work: Some(work), progress, is_alone: false, record: None, ..*self }) {
            Err(error) if error.kind() == ErrorKind::Cancelled => self.progress.check().map(|()| None),
            found => found.map(Some),
        }
    }
}
