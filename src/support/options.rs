//! The `NAME:KEY=VALUE:KEY=VALUE` syntax that rule sets and strategies share.

use std::collections::HashSet;

use super::text::{joined, quoted};
use super::{Error, Result, bail, ensure};

/// A name and its options. The name and the keys are in lower case.
pub(crate) struct Spec<'a> {
    pub name: String,
    pub options: Vec<(String, &'a str)>,
}

impl<'a> Spec<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let mut fields = text.split(':').map(str::trim);
        let name = fields.next().unwrap_or_default().to_lowercase();
        let (mut options, mut keys) = (Vec::new(), HashSet::new());
        for field in fields {
            let Some((key, value)) = field.split_once('=') else {
                bail!("{} is not an option; write options as `:KEY=VALUE`", quoted(field));
            };
            let key = key.trim().to_lowercase();
            ensure!(keys.insert(key.clone()), "{} is given twice; give it once", quoted(&key));
            options.push((key, value.trim()));
        }
        Ok(Self { name, options })
    }
}

/// Looks `word` up among the `choices` for `what`, in any letter case.
pub(crate) fn choose<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|&(_, value)| value).ok_or_else(|| unknown(what, word, choices.iter().map(|(name, _)| name)))
}

/// The word that `choose` reads as `value`.
pub(crate) fn name_of<T: PartialEq>(value: &T, choices: &[(&'static str, T)]) -> &'static str {
    choices.iter().find(|(_, choice)| choice == value).map_or("", |(name, _)| name)
}

pub(crate) fn unknown(what: &str, word: &str, known: impl IntoIterator<Item = impl std::fmt::Display>) -> Error {
    Error::input(format!("unknown {what} {}; use one of: {}", quoted(word), joined(known, ", ")))
}

pub(crate) fn positive(key: &str, value: &str) -> Result<u32> {
    match value.parse() {
        Ok(number) if number > 0 => Ok(number),
        _ => bail!("`{key}` is {}; give a whole number from 1 to {}", quoted(value), u32::MAX),
    }
}
