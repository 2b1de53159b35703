//! The words of a table's rows: those of the column that a header names, or else the one word or the list of each row.

use std::collections::HashSet;

use super::entries::{Entries, Kind, column_of_words, length};
use crate::support::table::{Format, MOST_TITLES, Row, Table, commonest};

/// A row with more words than this, and nothing else, is a list and not a word with its translation or the like.
const MOST_ABOUT_A_WORD: usize = 3;

const QUOTES: [char; 8] = ['"', '\'', '“', '”', '‘', '’', '[', ']'];

const TITLE: &str = "a title or part of the list; put `#` before a title, or else move the line down";
const SEVERAL: &str = "words of the list, or have other text among them; give one word a line, or add a header that \
    calls one column `word`";

/// The cells of the column that a header calls the words, if one does.
pub(super) fn named_column(table: &Table, kind: Kind) -> Option<Entries> {
    let (rows, width) = (Vec::from_iter(table.keys.iter().chain(&table.rows)), table.usual_width());
    let named = |(top, row): (usize, &&Row)| {
        // `words,8741` is an entry with its count.
        let may_be_names = table.keys.is_some() || row.cells.len() > 1 && !row.has_a_number();
        let column = column_of_words(&row.cells).filter(|_| may_be_names)?;
        // `words` or `answer` may itself be one of the words, or part of a title, where the next row is all words.
        let (next, is_spaced) = (rows.get(top + 1).unwrap_or(row), table.format == Format::Spaced);
        let is_even = row.cells.iter().all(|cell| length(cell) == length(next.cell(0)));
        let is_plain = row.cell(column).eq_ignore_ascii_case("word") && rows.len() > top + 1;
        let is_loose = (is_spaced || row.cells.len() > MOST_ABOUT_A_WORD) && !is_plain;
        // Between two words of its length, such a name counts as a word too, whatever the other columns hold.
        let is_alike = |other: &Row| length(other.cell(column)) == length(row.cell(column));
        let is_amid = top > 0 && is_alike(rows[top - 1]) && is_alike(next);
        let may_be_words = is_amid || (is_even || is_loose) && next.cells.iter().all(|cell| kind.includes(cell));
        (table.keys.is_some() || !may_be_words && (!is_spaced || row.cells.len() == width)).then_some((top, column))
    };
    let searched = if table.format == Format::Json { table.keys.iter().len() } else { MOST_TITLES + 1 };
    let (top, column) = rows.iter().take(searched).enumerate().find_map(named)?;
    let texts = rows[top + 1..].iter().map(|row| row.cell(column).to_owned()).collect();
    let notes = table.rows.iter().take(top + 1 - table.keys.iter().len()).map(as_a_title).collect();
    Some(Entries { kind, texts, notes, doubts: Vec::new() })
}

fn as_a_title(row: &Row) -> String {
    format!("{} is read as a title or header", row.shown())
}

/// The fields of the row at `place` that could be entries. That rules out a bullet, the row's own number, a phrase in a
/// later cell, and anything in a column of `remarks`.
fn words_of(row: &Row, place: usize, remarks: &[usize], kind: Kind) -> Vec<String> {
    let is_searched = |&(at, cell): &(usize, &String)| at == 0 || !cell.contains(' ') && !remarks.contains(&at);
    let fields = row.cells.iter().enumerate().filter(is_searched).flat_map(|(_, cell)| cell.split([' ', ',', ';']));
    let mut fields = Vec::from_iter(fields.map(|field| field.trim_matches(QUOTES)).filter(|field| !field.is_empty()));
    if fields.len() > 1 {
        let numbers_the_row = fields[0].parse().is_ok_and(|number: usize| number.abs_diff(place) <= 1);
        let others = fields[numbers_the_row.into()..].iter().map(|field| field.trim_end_matches(':'));
        fields = others.filter(|field| length(field) > 1).collect();
    }
    fields.into_iter().filter(|field| kind.includes(field)).map(String::from).collect()
}

/// Whether a column only describes the words: most of its cells are phrases, as definitions are, or it repeats a few
/// labels such as `noun` and `verb`.
fn has_remarks(table: &Table, column: usize) -> bool {
    let cells = Vec::from_iter(table.rows.iter().filter_map(|row| row.cells.get(column)));
    let phrases = cells.iter().filter(|cell| cell.contains(' ')).count();
    2 * phrases > cells.len() || 2 * HashSet::<_>::from_iter(&cells).len() <= cells.len()
}

/// Reads rows without a header that names the words.
pub(super) fn unnamed(table: &Table, kind: Kind) -> Entries {
    let (width, is_spaced) = (table.usual_width(), table.format == Format::Spaced);
    let remarks = Vec::from_iter((1..width).filter(|&column| has_remarks(table, column)));
    let words = Vec::from_iter(table.rows.iter().zip(0..).map(|(row, place)| words_of(row, place, &remarks, kind)));
    let usual_length = commonest(words.iter().flatten().map(|word| length(word))).value;
    let all_fit = |words: &[String]| !words.is_empty() && words.iter().all(|word| length(word) == usual_length);
    // Columns that mean different things show it by a header, by a phrase, or by a row with words of two lengths.
    let rows = || table.rows.iter().zip(&words);
    let has_a_phrase = |row: &Row| (1..width).any(|at| row.cell(at).contains(' ') && !remarks.contains(&at));
    let is_a_grid =
        is_spaced || rows().all(|(row, words)| all_fit(words) && !has_a_phrase(row) || row.cells.len() != width);

    // The titles end at the first row that has as many words as most rows have. JSON has none.
    let shared = commonest(words.iter().map(Vec::len));
    let may_have_titles = table.format != Format::Json && 2 * shared.count > words.len();
    let is_usual = |words: &Vec<_>| !may_have_titles || words.len() == shared.value;
    let top = words.iter().take(MOST_TITLES + 1).position(is_usual).unwrap_or(0);
    let has_a_heading = table.format != Format::Json && may_be_a_heading(&table.rows[top..]);

    let mut entries = Entries { kind, ..Entries::default() };
    for (place, (row, words)) in rows().enumerate() {
        let is_long = width.max(words.len()) > MOST_ABOUT_A_WORD || table.rows.len() == 1;
        let has_separators = !is_spaced || row.text.matches([',', ';']).count() + 1 >= words.len();
        let is_a_long_list = is_long && has_separators && words.len() == row.cells.len();
        let is_a_list = words.len() > 1 && (is_a_long_list || is_a_grid && all_fit(words));
        let is_other_text = width == 1 && row.cells.len() > 1 && !is_a_list || row.text.contains(['=', '<', '{']);
        if place < top && all_fit(words) && !(is_a_list && has_separators) || place == top && has_a_heading {
            entries.doubt(row, TITLE, words.clone());
        } else if place < top && !is_a_list {
            entries.notes.push(as_a_title(row));
        } else if words.is_empty() || is_other_text && width == 1 {
            entries.texts.push(row.cells.join(" "));
        } else if (words.len() == 1 || is_a_list) && !is_other_text {
            entries.texts.extend(words.iter().cloned());
        } else {
            entries.doubt(row, SEVERAL, words.clone());
        }
    }
    entries
}

/// Whether the first row may be a heading: it has the name of a column of words, or it alone has a gap below it or its
/// own letter case.
fn may_be_a_heading(rows: &[Row]) -> bool {
    let case = |row: &Row| (row.text.contains(char::is_uppercase), row.text.contains(char::is_lowercase));
    let gaps = Vec::from_iter(rows.windows(2).map(|pair| pair[1].number - pair[0].number));
    let is_set_off = gaps.split_first().is_some_and(|(first, rest)| rest.iter().all(|gap| gap < first));
    let stands_out = rows.len() > 2 && (is_set_off || rows[1..].iter().all(|row| case(row) != case(&rows[0])));
    let is_named = rows.len() > 1 && column_of_words(&rows[0].cells) == Some(0) && !rows[0].has_a_number();
    stands_out && rows[0].cells.len() == 1 || is_named
}
