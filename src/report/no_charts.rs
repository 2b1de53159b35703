//! Stands in for `charts/` when that feature is off: a run then has none.

use crate::experiment::{ChartFormat, ChartOptions};
use crate::results::{Contest, Regrets, Results};
use crate::support::Result;

pub(super) type Wanted<'a> = dyn Fn(&str) -> bool + 'a;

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

pub(crate) fn check_charts(options: &ChartOptions, names: &[&str]) -> Result<()> {
    options.check()?;
    options.select(names).map(drop)
}

pub(super) fn of_run(_: &Results, _: &ChartOptions, _: &Wanted) -> Result<Vec<Chart>> {
    Ok(Vec::new())
}

pub(super) fn of_contest(_: &Contest, _: &[Regrets], _: &ChartOptions, _: &Wanted) -> Result<Vec<Chart>> {
    Ok(Vec::new())
}
