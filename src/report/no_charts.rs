//! Stands in for `charts` when that feature is off: a run then has none.

use super::figures::Sink;
use crate::experiment::ChartOptions;
use crate::results::{Contest, Results, RunReview};
use crate::support::Result;

pub(super) enum Chart {}

impl Chart {
    pub fn svg(&self) -> &str {
        match *self {}
    }

    pub fn export(&self, _: &str, _: &Sink) -> Result<Vec<String>> {
        match *self {}
    }
}

pub(super) fn file_names() -> impl Iterator<Item = String> {
    std::iter::empty()
}

pub(super) const REGRET: &str = "regret";

pub(super) fn names_of(_: &str, _: &str) -> [String; 0] {
    []
}

pub(super) fn of_review(_: &RunReview, _: &Contest) -> Option<Chart> {
    None
}

pub(super) fn check_size(_: &ChartOptions, _: usize) -> Result<()> {
    Ok(())
}

pub(super) fn of_run(_: &Results, _: &ChartOptions) -> Vec<Chart> {
    Vec::new()
}

pub(super) fn of_contest(_: &Contest, _: &ChartOptions, _: usize) -> Vec<Chart> {
    Vec::new()
}
