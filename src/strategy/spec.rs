//! A built-in entrant as it was asked for. It displays as text that reads back as the same.

use std::fmt;

use super::{BuiltIn, Key, Opener, Options, Recipe, Shortlist};
use crate::support::options::unknown;
use crate::support::{Result, ensure};

const OPENER: Key = Key {
    name: "opener",
    help: "a code; best (try each distinct opener, keep the lowest total); each (enter them all)",
};
const SHORTLIST: Key = Key {
    name: "shortlist",
    help: "with opener=best or each: N (the N openers of lowest cost); all (every legal one)",
};
const NAME: Key = Key { name: "name", help: "any text, which names it in tables, charts and files" };

/// The options that every built-in entrant has.
pub(super) const SHARED_KEYS: &[Key] = &[OPENER, SHORTLIST, NAME];

#[derive(Debug, Clone)]
pub(crate) struct Spec {
    build: fn(&Options) -> Result<Recipe>,
    options: Options,
}

impl Spec {
    /// `head` is the strategy's name or formula, and the keys of `given` are in lower case.
    pub fn new(built_in: &BuiltIn, head: &str, given: &[(String, &str)]) -> Result<Self> {
        let known = |(key, value): &(String, &str)| {
            let own = built_in.options().map(|(own, _)| own).find(|own| own == key);
            let own = own.ok_or_else(|| unknown("key", key, built_in.options().map(|(own, _)| own)))?;
            Ok((own, (*value).to_owned()))
        };
        let options = Options { head: head.to_owned(), given: given.iter().map(known).collect::<Result<_>>()? };
        let spec = Self { build: built_in.build, options };
        ensure!(spec.given(NAME) != Some(""), "`name` is empty; give it some text");
        ensure!(
            spec.shortlist()?.is_none() || matches!(spec.opener(), Opener::Best | Opener::Each),
            "`shortlist` chooses the openers to try; add `opener=best` or `opener=each`"
        );
        let opener = spec.opener();
        Ok(spec.with_opener(&opener))
    }

    /// Fails if the strategy cannot use the value of one of its options.
    pub fn build(&self) -> Result<Recipe> {
        (self.build)(&self.options)
    }

    /// What results call it.
    pub(super) fn name(&self) -> String {
        self.given(NAME).map_or_else(|| self.to_string(), String::from)
    }

    pub(super) fn opener(&self) -> Opener {
        self.given(OPENER).map(Opener::from).unwrap_or_default()
    }

    pub(super) fn shortlist(&self) -> Result<Option<Shortlist>> {
        self.options.get(SHORTLIST, Shortlist::parse)
    }

    /// Only a choice among several openers keeps a shortlist.
    pub(super) fn with_opener(self, opener: &Opener) -> Self {
        let spec = self.with(OPENER, opener.as_option());
        if matches!(opener, Opener::Best | Opener::Each) { spec } else { spec.with(SHORTLIST, None) }
    }

    pub(super) fn with_shortlist(self, shortlist: Shortlist) -> Self {
        self.with(SHORTLIST, Some(shortlist.to_string()))
    }

    /// Its strategy and that strategy's own options, in an order that does not depend on how they were written.
    pub(super) fn definition(&self) -> String {
        let mut spec = SHARED_KEYS.iter().fold(self.clone(), |spec, &key| spec.with(key, None));
        spec.options.given.sort();
        spec.to_string()
    }

    pub(super) fn is_named(&self) -> bool {
        self.given(NAME).is_some()
    }

    fn given(&self, key: Key) -> Option<&str> {
        self.options.given.iter().find(|(name, _)| *name == key.name).map(|(_, value)| value.as_str())
    }

    /// A new value takes the place of an earlier one, and otherwise comes last.
    fn with(mut self, key: Key, value: Option<String>) -> Self {
        let given = &mut self.options.given;
        let place = given.iter().position(|(name, _)| *name == key.name).unwrap_or(given.len());
        given.splice(place..given.len().min(place + 1), value.map(|value| (key.name, value)));
        self
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.options.head)?;
        self.options.given.iter().try_for_each(|(key, value)| write!(f, ":{key}={value}"))
    }
}
