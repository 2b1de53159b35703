//! What a list loses on its way from a file to a game.

use std::collections::BTreeSet;
use std::fmt;

use super::{Entries, Kind};
use crate::game::letters::Case;
use crate::support::text::{grouped, joined, quoted};
use crate::support::{Result, bail, ensure};

/// The entries of a word list that were left out. It displays how many, and why.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Dropped {
    malformed: usize,
    other_length: usize,
    duplicates: usize,
    /// The first that is not all letters or digits.
    first_malformed: Option<String>,
    /// Whether the last list that was sifted is one of numbers.
    pub(in crate::game) are_numbers: bool,
    pub(in crate::game) notes: Vec<String>,
}

impl Dropped {
    /// The number of entries left out.
    pub fn count(&self) -> usize {
        self.malformed + self.other_length + self.duplicates
    }

    /// How the files were read, such as which line was taken for a header.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Reads a file, and drops what is neither a word nor a number.
    pub(in crate::game) fn sift(&mut self, text: &str) -> Result<Entries> {
        let (mut entries, kind) = super::read(text)?;
        let malformed: Vec<String> = entries.texts.extract_if(.., |text| !kind.includes(text)).collect();
        self.are_numbers = kind == Kind::Numbers;
        self.malformed += malformed.len();
        self.first_malformed = malformed.first().cloned().or(self.first_malformed.take());
        if malformed.len() > entries.texts.len() {
            let (unit, example) = (self.unit(), quoted(&malformed[0]));
            bail!("most entries are not all {unit}, such as {example}; give a list with one word a line");
        }
        Ok(entries)
    }

    /// The words of one length, in the list's letter case, and the notes on their file. It is an error if a row in
    /// doubt has a word that they lack.
    pub(in crate::game) fn keep_distinct(
        &mut self,
        mut entries: Entries,
        length: usize,
        case: Case,
    ) -> Result<(BTreeSet<String>, Vec<String>)> {
        let playable = |word: &String| Some(case.apply(word)).filter(|word| word.chars().count() == length);
        let mut kept = BTreeSet::new();
        for word in entries.texts.iter().map(playable) {
            match word {
                Some(word) => self.duplicates += usize::from(!kept.insert(word)),
                None => self.other_length += 1,
            }
        }
        for doubt in &entries.doubts {
            let adds_nothing = doubt.words.iter().filter_map(playable).all(|word| kept.contains(&word));
            ensure!(adds_nothing, "{} could be {}", doubt.row, doubt.readings);
        }
        let more = if entries.doubts.len() > 1 { ", and so are others like it" } else { "" };
        entries.notes.extend(entries.doubts.first().map(|doubt| format!("{} is left out{more}", doubt.row)));
        Ok((kept, entries.notes))
    }

    fn unit(&self) -> &'static str {
        if self.are_numbers { "digits" } else { "letters" }
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let example = self.first_malformed.as_deref().map(quoted).unwrap_or_default();
        let reasons = [
            (self.other_length, "of another length"),
            (self.malformed, &format!("not all {} (such as {example})", self.unit())),
            (self.duplicates, "repeated"),
        ];
        let reasons = reasons.iter().filter(|(count, _)| *count > 0).map(|(n, why)| format!("{} {why}", grouped(n)));
        let entries = if self.count() == 1 { "entry" } else { "entries" };
        write!(f, "{} {entries} dropped", grouped(self.count()))?;
        if self.count() > 0 { write!(f, ": {}", joined(reasons, ", ")) } else { Ok(()) }
    }
}
