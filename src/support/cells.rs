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

/// Puts an apostrophe before text that a spreadsheet would run as a formula, or that starts with one already.
pub(crate) fn guard_cell(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) { format!("'{text}").into() } else { text.into() }
}
