//! Reads one of our CSV files, also after a spreadsheet has saved it.

use std::path::Path;

use crate::support::files::{self, MEGABYTE};
use crate::support::text::quoted;
use crate::support::{Error, Result, bail};

const LARGEST_FILE: u64 = 16 * 1024 * MEGABYTE;
/// The header may follow this many lines of title.
const MOST_TITLE_LINES: usize = 20;

/// Calls `visit` with the line number and the named cells of each row. Other columns, and their order, do not matter.
pub(super) fn read_rows<const N: usize>(
    path: &Path,
    columns: [&str; N],
    mut visit: impl FnMut(usize, [&str; N]) -> Result<()>,
) -> Result<()> {
    let text = files::read_text(path, LARGEST_FILE)?;
    let header_with = |delimiter: u8| {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
        let places = reader.records().take(MOST_TITLE_LINES).map_while(|row| row.ok()).find_map(|row| {
            let places = columns.map(|name| row.iter().position(|cell| is_header(cell, name)));
            places.iter().all(Option::is_some).then(|| places.map(Option::unwrap_or_default))
        })?;
        Some((reader, places))
    };
    let Some((mut reader, places)) = b",;\t|".iter().copied().find_map(header_with) else {
        return Err(files::damaged(path, format_args!("it has no header with the columns {}", columns.join(", "))));
    };
    let mut row = csv::StringRecord::new();
    while reader.read_record(&mut row).map_err(|cause| files::damaged(path, cause))? {
        let cells = places.map(|place| unguarded(row.get(place).unwrap_or_default().trim()));
        let line = row.position().map_or(0, |position| position.line() as usize);
        // No rule set is empty or starts so, which leaves blank rows and comments.
        if !cells[0].is_empty() && !cells[0].starts_with('#') {
            visit(line, cells).map_err(|error: Error| error.at(format_args!("{}: line {line}", path.display())))?;
        }
    }
    Ok(())
}

fn is_header(cell: &str, name: &str) -> bool {
    cell.trim().trim_start_matches('\u{feff}').replace([' ', '-'], "_").eq_ignore_ascii_case(name)
}

fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').unwrap_or(cell)
}

/// A whole number, which may have gained decimals (`5801,00`) or separators between thousands (`5,801`).
pub(super) fn whole_number(cell: &str) -> Result<u64> {
    let digits = cell.parse().ok().or_else(|| {
        let mut groups: Vec<&str> = cell.split(['.', ',', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
        groups.pop_if(|last| last.len() != 3 && last.bytes().all(|digit| digit == b'0'));
        groups.iter().skip(1).all(|group| group.len() == 3).then(|| groups.concat().parse().ok())?
    });
    let Some(number) = digits else { bail!("{} is not a whole number; restore the file", quoted(cell)) };
    Ok(number)
}
