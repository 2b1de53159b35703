//! The cells of tables, as spreadsheets read and write them.

use std::borrow::Cow;

/// What may separate the cells of a table. The earlier ones are less likely to stand inside a cell.
pub(crate) const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

/// The cells of one row of a table, without empty ones at its end. With no delimiter, white space separates them.
pub(crate) fn cells(row: &str, delimiter: Option<char>) -> Vec<String> {
    let row = row.trim_matches([' ', '|']);
    let mut cells: Vec<String> = match delimiter {
        None => row.split_whitespace().map(str::to_owned).collect(),
        Some(delimiter) if !row.contains('"') => row.split(delimiter).map(|cell| cell.trim().to_owned()).collect(),
        Some(delimiter) => {
            let mut format = csv::ReaderBuilder::new();
            format.delimiter(delimiter as u8).has_headers(false).buffer_capacity(row.len());
            let record = format.from_reader(row.as_bytes()).into_records().flatten().next().unwrap_or_default();
            record.iter().map(|cell| cell.trim().to_owned()).collect()
        }
    };
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// Drops the mark with which Windows starts a file. Any line may have one, once files have been joined.
pub(crate) fn without_byte_order_mark(line: &str) -> &str {
    line.trim_start_matches('\u{feff}')
}

/// Where the comment of a line starts, or else its length.
///
/// A comment starts at a `#` outside quotes that begins the line or follows a space, so `c#` is a cell. The exceptions
/// are the `#N/A` of a spreadsheet, a `#` that heads a column, and a `#` before text that `is_data` accepts.
pub(crate) fn comment_start(line: &str, is_data: impl Fn(&str) -> bool) -> usize {
    let starts_a_comment = |&place: &usize| {
        let (before, after) = (&line[..place], &line[place + 1..]);
        let heads_a_column = after.starts_with([',', ';']) || after.starts_with(" |") && before.trim() == "|";
        (before.is_empty() || before.ends_with(char::is_whitespace))
            && before.matches('"').count().is_multiple_of(2)
            && !(heads_a_column || is_a_broken_cell(&line[place..]) || is_data(after))
    };
    line.match_indices('#').map(|(place, _)| place).find(starts_a_comment).unwrap_or(line.len())
}

/// Whether text starts with what a spreadsheet shows for a broken cell.
pub(crate) fn is_a_broken_cell(text: &str) -> bool {
    ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"].iter().any(|error| text.starts_with(error))
}

/// The words of a column's name, in small letters. `whitePegs` and `white_pegs` have two.
pub(crate) fn words_of_name(name: &str) -> Vec<String> {
    let (mut spaced, mut follows_small) = (String::new(), false);
    for character in name.chars() {
        spaced.extend((follows_small && character.is_uppercase()).then_some(' '));
        spaced.extend(character.to_lowercase());
        follows_small = character.is_lowercase();
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether a word, or its singular, is in a `list` that has spaces between its words.
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| word == known || known.len() > 2 && word.strip_suffix('s') == Some(known))
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula, or that starts with one already.
pub(crate) fn guard_cell(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) { format!("'{text}").into() } else { text.into() }
}
