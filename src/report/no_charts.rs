//! Stands in for `charts` when that feature is off: a run then has none.

use super::chart_export::Wanted;
use crate::experiment::{ChartFormat, ChartOptions};
use crate::results::{Contest, Regrets, Results};
use crate::support::Result;

pub(super) enum Chart {}

impl Chart {
    pub fn name(&self) -> &str {
        match *self {}
    }

    pub fn svg(&self) -> &str {
        match *self {}
    }

    pub fn to_format(&self, _: ChartFormat) -> Result<Vec<u8>> {
        match *self {}
    }
}

pub(super) fn of_review(_: &Contest, _: &[Regrets], _: &ChartOptions) -> Result<Option<Chart>> {
    Ok(None)
}

pub(super) fn check_size(_: &ChartOptions, _: usize) -> Result<()> {
    Ok(())
}

pub(super) fn of_run(_: &Results, _: &ChartOptions, _: &Wanted) -> Result<Vec<Chart>> {
    Ok(Vec::new())
}

pub(super) fn of_contest(_: &Contest, _: &ChartOptions, _: &Wanted) -> Result<Vec<Chart>> {
    Ok(Vec::new())
}
