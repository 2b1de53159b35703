//! What a file of words lists, before any of it is checked.
//!
//! Where some entries may or may not belong to the list, a reader does not choose. It sets them aside as a [`Doubt`],
//! which becomes an error if any of them could be played. So a first line `Trees` is left out above words of four
//! letters, and is an error above words of five.

use unicode_normalization::char::is_combining_mark;

use crate::game::symbols::fold;
use crate::support::cells::is_among;
use crate::support::table::Row;

/// What people call a column of words, without a plural's `s`. A name of the first group comes before the others.
const WORD_HEADERS: [&str; 2] = [
    "word code spelling ortho palabra paraula paraule palavra mot wort parola woord slovo",
    "wordlist answer solution secret lemma term token entry prime",
];

#[derive(Default)]
pub(super) struct Entries {
    pub kind: Kind,
    pub texts: Vec<String>,
    pub doubts: Vec<Doubt>,
    /// How the file was read, where a person may want to check that.
    pub notes: Vec<String>,
}

/// A row that has two readings: under one, its `words` belong to the list.
pub(super) struct Doubt {
    pub row: String,
    /// What the row could be, and how to settle that.
    pub readings: &'static str,
    pub words: Vec<String>,
}

impl Entries {
    /// The words; or those in doubt, if there are no others.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        let in_doubt = self.doubts.iter().filter(|_| self.texts.is_empty()).flat_map(|doubt| &doubt.words);
        self.texts.iter().chain(in_doubt).map(String::as_str)
    }

    pub fn doubt(&mut self, row: &Row, readings: &'static str, words: Vec<String>) {
        self.doubts.push(Doubt { row: row.shown(), readings, words });
    }
}

/// What a list is made of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Words,
    Numbers,
}

impl Kind {
    /// A list is one of numbers only if most rows have no letter: beside a word, a number is its count or rank.
    pub fn of(have_letters: impl ExactSizeIterator<Item = bool>) -> Self {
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

/// The column that a header calls the words or the codes, if just one of its `names` does.
pub(in crate::game) fn column_of_words(names: &[String]) -> Option<usize> {
    let is_in = |group: &str, column: usize| is_among(group, &names[column].to_lowercase());
    let columns_named = |group| Vec::from_iter((0..names.len()).filter(|&column| is_in(group, column)));
    let named = WORD_HEADERS.into_iter().map(columns_named).find(|columns| !columns.is_empty())?;
    (named.len() == 1).then(|| named[0])
}

/// The number of letters in a word, however its accents are encoded.
pub(super) fn length(word: &str) -> usize {
    if word.is_ascii() { word.len() } else { fold(word).chars().count() }
}
