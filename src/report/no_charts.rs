//! Stands in for `charts` when that feature is off: a run then has none.

use crate::results::{ChartOptions, Contest, Results};
use crate::support::Result;
use crate::support::files::Staging;

pub(super) enum Chart {}

impl Chart {
    pub fn svg(&self) -> &str {
        match *self {}
    }

    pub fn stage(&self, _: &str, _: &Staging) -> Result<Vec<String>> {
        match *self {}
    }
}

pub(super) fn file_names() -> impl Iterator<Item = String> {
    std::iter::empty()
}

pub(super) fn of_run(_: &Results, _: &ChartOptions) -> Result<Vec<Chart>> {
    Ok(Vec::new())
}

pub(super) fn of_contest(_: &Contest, _: &ChartOptions) -> Result<Vec<Chart>> {
    Ok(Vec::new())
}
