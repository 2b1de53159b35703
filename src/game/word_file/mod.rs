//! Reads a word list by the structure of its file. Nothing is scraped from text whose structure is unknown.
//!
//! Each structure has a reader that either recognises it or declines, and they are tried from the most particular.

mod dropped;
mod lines;
mod literal;
mod table;

use std::collections::HashMap;
use std::hash::Hash;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub use dropped::Dropped;

use crate::support::text::quoted;
use crate::support::{Result, ensure};

/// What people call a column of words.
const WORD_HEADERS: [&str; 24] = [
    "word",
    "words",
    "wordlist",
    "answer",
    "answers",
    "solution",
    "solutions",
    "secret",
    "secrets",
    "lemma",
    "term",
    "entry",
    "palabra",
    "palabras",
    "paraula",
    "paraules",
    "palavra",
    "mot",
    "mots",
    "wort",
    "parola",
    "prime",
    "woord",
    "slovo",
];

/// What a file lists, before any of it is checked.
#[derive(Default)]
struct Entries {
    texts: Vec<String>,
    /// How the file was read, where a person may want to check that.
    notes: Vec<String>,
}

/// What a list is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Words,
    Numbers,
}

/// A line without its comment, and its number from 1.
type Line<'a> = (usize, &'a str);

fn read(text: &str) -> Result<(Entries, Kind)> {
    if let Some(entries) = literal::read(text)? {
        let kind = Kind::of(entries.texts.iter().map(String::as_str));
        return Ok((entries, kind));
    }
    let numbered = (1..).zip(text.lines().map(without_comment));
    let lines: Vec<Line> = numbered.filter(|(_, line)| line.contains(char::is_alphanumeric)).collect();
    let kind = Kind::of(lines.iter().map(|&(_, line)| line));
    ensure!(
        lines.len() < 2 || !lines.iter().all(|(_, line)| may_have_thousands(line)),
        "the comma of {} could separate thousands or columns; remove it, or put a space after it",
        quoted(lines[0].1)
    );
    let entries = lines::hunspell_stems(&lines, kind).or_else(|| table::read(&lines, kind));
    Ok((entries.unwrap_or_else(|| lines::read(&lines, kind)), kind))
}

/// `#` starts a comment, unless it numbers something, as in `#12 MAPLE`.
fn without_comment(line: &str) -> &str {
    let mut signs = line.match_indices('#').map(|(place, _)| place);
    let start = signs.find(|&place| !line[place + 1..].starts_with(|c: char| c.is_ascii_digit()));
    line[..start.unwrap_or(line.len())].trim_start_matches('\u{feff}')
}

fn may_have_thousands(line: &str) -> bool {
    let mut groups = line.trim_matches([' ', '"']).split(',');
    let is_digits = |group: &str, most| Kind::Numbers.includes(group) && group.len() <= most;
    line.contains(',')
        && groups.next().is_some_and(|first| is_digits(first, 2))
        && groups.all(|group| group.len() == 3 && is_digits(group, 3))
}

impl Kind {
    /// Numbers only if most lines have no letter: beside a word, a number is its count or rank.
    fn of<'a>(lines: impl ExactSizeIterator<Item = &'a str>) -> Self {
        let all = lines.len();
        let with_letters = lines.filter(|line| line.contains(char::is_alphabetic)).count();
        if 2 * with_letters < all { Self::Numbers } else { Self::Words }
    }

    fn includes(self, text: &str) -> bool {
        let belongs = |c: char| match self {
            Self::Words => c.is_alphabetic() || is_combining_mark(c),
            Self::Numbers => c.is_ascii_digit(),
        };
        !text.is_empty() && text.chars().all(belongs)
    }
}

pub(super) fn is_word_header(text: &str) -> bool {
    WORD_HEADERS.iter().any(|header| header.eq_ignore_ascii_case(text))
}

/// A field without the quotes around it.
fn unquoted(field: &str) -> &str {
    let within = |(open, close): (char, char)| field.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')].into_iter().find_map(within).unwrap_or(field).trim()
}

fn length(word: &str) -> usize {
    if word.is_ascii() { word.len() } else { word.nfc().count() }
}

/// The value that comes up most often, the highest of several, and how often it does.
fn commonest<T: Copy + Ord + Hash>(values: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = HashMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(value, count)| (count, value))
}

/// The length that nine in ten of the texts have, if there is one.
fn shared_length<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let (usual, count) = commonest(texts.clone().map(length))?;
    (count * 10 >= texts.count() * 9).then_some(usual)
}
