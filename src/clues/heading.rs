//! The lines of a file that are not clues: titles and header rows.

use super::clue_text::{self, first_field};
use super::reply_text::{self, WILDCARDS};
use crate::game::Rules;

const GUESS_WORDS: [&str; 9] = ["guess", "guesses", "code", "try", "attempt", "word", "combination", "intento", "cccc"];
const EXACT_WORDS: [&str; 12] =
    ["exact", "black", "blacks", "bull", "bulls", "correct", "right", "well", "hits", "a", "negras", "noirs"];
const MISPLACED_WORDS: [&str; 15] = [
    "misplaced",
    "white",
    "whites",
    "cow",
    "cows",
    "wrong",
    "near",
    "partial",
    "blows",
    "color",
    "colour",
    "w",
    "c",
    "blancas",
    "blancs",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Guess,
    Exact,
    Misplaced,
    Other,
}

/// A header row that names the two counts.
pub(super) struct Header {
    delimiter: Option<char>,
    columns: Vec<Column>,
}

impl Header {
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.to_lowercase();
        let delimiter = ['\t', ';', ',', '|'].into_iter().find(|&delimiter| line.contains(delimiter));
        let has_a = words(&line).any(|word| word == "a");
        let column = |cell: &str| match |names: &[&str]| words(cell).any(|word| names.contains(&word)) {
            // `B` is misplaced beside `A`, and otherwise black or bulls.
            has if has(&MISPLACED_WORDS) || (has_a && has(&["b"])) => Column::Misplaced,
            has if has(&EXACT_WORDS) || has(&["b"]) => Column::Exact,
            has if has(&GUESS_WORDS) => Column::Guess,
            _ => Column::Other,
        };
        let header = Self { delimiter, columns: cells(&line, delimiter).into_iter().map(column).collect() };
        let count = |kind| header.columns.iter().filter(|&&column| column == kind).count();
        // `Cows and Bulls` is a title, and `1122 1 black 1 white` a clue.
        let is_prose = words(&line).any(|word| ["and", "the", "of", "vs"].contains(&word));
        let has_number =
            cells(&line, delimiter).iter().any(|cell| cell.trim_matches(['"', ' ']).starts_with(char::is_numeric));
        let is_header = count(Column::Exact) == 1 && count(Column::Misplaced) == 1 && !is_prose && !has_number;
        (is_header && (count(Column::Guess) > 0 || count(Column::Other) <= 1)).then_some(header)
    }

    fn place(&self, kind: Column) -> Option<usize> {
        self.columns.iter().position(|&column| column == kind)
    }

    pub fn is_swapped(&self) -> bool {
        self.place(Column::Misplaced) < self.place(Column::Exact)
    }

    /// The guess and the two counts of a row that has the header's columns, the counts in the header's order.
    pub fn pick(&self, row: &str) -> Option<String> {
        let cells = cells(row, self.delimiter);
        let [guess, exact, misplaced] = [Column::Guess, Column::Exact, Column::Misplaced].map(|kind| self.place(kind));
        let (guess, first, second) = (guess?, exact.min(misplaced)?, exact.max(misplaced)?);
        let fits = cells.len() == self.columns.len() && (self.delimiter.is_some() || guess > 0);
        fits.then(|| format!("{};{};{}", cells[guess].trim(), cells[first], cells[second]))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

fn cells(line: &str, delimiter: Option<char>) -> Vec<&str> {
    delimiter.map_or_else(|| line.split_whitespace().collect(), |delimiter| line.split(delimiter).collect())
}

/// Whether a line starts with what a spreadsheet shows for a broken cell, which is no comment.
pub(super) fn starts_with_a_broken_cell(line: &str) -> bool {
    ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"].iter().any(|error| line.starts_with(error))
}

/// Whether a line that cannot be read may have been meant as a clue. Such a line is never skipped.
pub(super) fn looks_like_a_clue(line: &str, rules: &Rules) -> bool {
    const MOST_FIELDS: usize = 20;
    let (first, rest) = first_field(line, rules);
    let is_date =
        first.len() >= 8 && first.matches(['-', '/', '.']).count() == 2 && first.starts_with(char::is_numeric);
    if is_date || !line.contains(char::is_alphabetic) {
        return !is_date;
    }
    let mut later_fields =
        line.match_indices([' ', '\t', ',', ';', ':']).take(MOST_FIELDS).map(|(place, _)| &line[place..]);
    if later_fields.any(|rest| clue_text::parse(rest, rules, false).is_ok()) {
        return true;
    }
    let ends_with_a_reply = reply_text::parse(rest, rules, false).is_ok();
    if !rules.has_letter_symbols() {
        let colors = words(line).filter(|word| rules.color(word).is_ok()).count();
        return ends_with_a_reply || 2 * colors >= words(line).count().max(rules.pegs());
    }
    let length = first.chars().count();
    let symbols = first.chars().filter(|&c| WILDCARDS.contains(&c) || rules.color(&c.to_string()).is_ok()).count();
    // With most of the alphabet as symbols, any word is made of them.
    let is_code = symbols == length && length == rules.pegs() && rules.colors() < 20;
    let is_keys = |word: &str| 2 * word.to_lowercase().matches(['g', 'y', 'b', 'w']).count() > word.len();
    let has_prose = words(rest).any(|word| word.chars().count() >= 3 && !is_keys(word));
    let is_near = (rules.pegs().saturating_sub(2)..=rules.pegs() + 2).contains(&length);
    let has_digit = first.contains(char::is_numeric);
    is_code
        || (is_near && ends_with_a_reply)
        || (!has_prose && (has_digit || length == 1 || (is_near && 2 * symbols > length)))
}
