//! Reads a word list by the structure of its file. Nothing is scraped from text whose structure is unknown.
//!
//! Where some entries may or may not belong to the list, a reader does not choose. It sets them aside as a [`Doubt`],
//! which becomes an error if any of them could be played.

mod dropped;
mod literal;
mod rows;

use unicode_normalization::char::is_combining_mark;

pub use dropped::Dropped;

use super::symbols::fold;
use crate::support::cells::is_among;
use crate::support::numbers::two_readings;
use crate::support::table::{Format, Row, Table};
use crate::support::{Result, bail};

/// What people call a column of words, without a plural's `s`. A name of the first group comes before the others.
const WORD_HEADERS: [&str; 2] = [
    "word code spelling ortho palabra paraula paraule palavra mot wort parola woord slovo",
    "wordlist answer solution secret lemma term token entry prime",
];

/// What a file lists, before any of it is checked.
#[derive(Default)]
pub(super) struct Entries {
    texts: Vec<String>,
    doubts: Vec<Doubt>,
    /// How the file was read, where a person may want to check that.
    notes: Vec<String>,
}

/// A row that has two readings: under one, its `words` belong to the list.
struct Doubt {
    row: String,
    /// What it could be, and how to settle that.
    readings: &'static str,
    words: Vec<String>,
}

impl Entries {
    /// Its words; or those in doubt, if it has no others.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        let in_doubt = self.doubts.iter().filter(|_| self.texts.is_empty()).flat_map(|doubt| &doubt.words);
        self.texts.iter().chain(in_doubt).map(String::as_str)
    }

    fn doubt(&mut self, row: &Row, readings: &'static str, words: Vec<String>) {
        self.doubts.push(Doubt { row: row.shown(), readings, words });
    }
}

/// What a list is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Words,
    Numbers,
}

fn read(text: &str) -> Result<(Entries, Kind)> {
    let text = text.trim_start_matches('\u{feff}');
    let json = Table::from_json(text)?;
    if json.is_none()
        && let Some(texts) = literal::quoted_strings(text)?.or_else(|| literal::hunspell_stems(text))
    {
        let kind = Kind::of(texts.iter().map(|text| text.contains(char::is_alphabetic)));
        return Ok((Entries { texts, ..Entries::default() }, kind));
    }
    // A `#` may number something, as in `#12 MAPLE`.
    let table = json.map_or_else(|| Table::from_text(text, |after| after.starts_with(char::is_numeric)), Ok)?;
    let is_one_number = |row: &Row| row.cell(0).len() < 3 && two_readings(row.text.trim()).is_some();
    if let Some(first) = table.rows.first().filter(|_| table.rows.iter().all(is_one_number)) {
        bail!("{}: the mark could separate thousands or columns; remove it, or put a space after it", first.shown());
    }
    let kind = Kind::of(table.rows.iter().map(|row| row.cells.iter().any(|cell| cell.contains(char::is_alphabetic))));
    let mut entries = rows::named_column(&table, kind).unwrap_or_else(|| rows::unnamed(&table, kind));
    let has_figures = |row: &&Row| table.format != Format::Json && row.text.contains(char::is_numeric);
    if let Some(last) = table.rows.last().filter(has_figures)
        && let Some(total) = entries.texts.pop_if(|text| text.eq_ignore_ascii_case("total"))
    {
        entries.doubt(last, "a sum or part of the list; put `#` before a sum, or else move the line up", vec![total]);
    }
    entries.notes.extend(table.notes);
    Ok((entries, kind))
}

impl Kind {
    /// Numbers only if most rows have no letter: beside a word, a number is its count or rank.
    fn of(have_letters: impl ExactSizeIterator<Item = bool>) -> Self {
        let all = have_letters.len();
        if 2 * have_letters.filter(|&has| has).count() < all { Self::Numbers } else { Self::Words }
    }

    pub fn includes(self, text: &str) -> bool {
        let belongs = |c: char| match self {
            Self::Words => c.is_alphabetic() || is_combining_mark(c),
            Self::Numbers => c.is_ascii_digit(),
        };
        !text.is_empty() && text.chars().all(belongs)
    }
}

/// The one of a header's `names` that calls its column the words or the codes.
pub(super) fn column_of_words(names: &[String]) -> Option<usize> {
    let is_in = |group: &str, column: usize| is_among(group, &names[column].to_lowercase());
    let columns_named = |group| Vec::from_iter((0..names.len()).filter(|&column| is_in(group, column)));
    let named = WORD_HEADERS.into_iter().map(columns_named).find(|columns| !columns.is_empty())?;
    (named.len() == 1).then(|| named[0])
}

pub(super) fn length(word: &str) -> usize {
    if word.is_ascii() { word.len() } else { fold(word).chars().count() }
}
