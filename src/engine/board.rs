use std::sync::OnceLock;

use super::families::Families;
use crate::game::Rules;
use crate::support::Result;

/// A rule set that is small enough to analyse, with the tables that all of its positions share.
pub(crate) struct Board {
    rules: Rules,
    families: OnceLock<Families>,
}

impl Board {
    pub fn new(rules: &Rules) -> Result<Self> {
        rules.check_size()?;
        Ok(Self { rules: rules.clone(), families: OnceLock::new() })
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Every legal guess. Built on first use, since many strategies never ask.
    pub(super) fn families(&self) -> &Families {
        // On one thread: one that waited here for others might take up a job that needs this table, and deadlock.
        self.families.get_or_init(|| Families::of_space(&self.rules))
    }
}
