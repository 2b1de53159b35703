//! Tells the format of a word list, and reads it in that format.

use super::entries::{Entries, Kind};
use super::{literal, rows};
use crate::support::numbers::two_readings;
use crate::support::table::{Format, Row, Table};
use crate::support::{Result, bail};

pub(super) fn read(text: &str) -> Result<Entries> {
    let text = text.trim_start_matches('\u{feff}');
    let json = Table::from_json(text)?;
    if json.is_none()
        && let Some(texts) = literal::quoted_strings(text)?.or_else(|| literal::hunspell_stems(text))
    {
        let kind = Kind::of(texts.iter().map(|text| text.contains(char::is_alphabetic)));
        return Ok(Entries { texts, kind, ..Entries::default() });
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
    Ok(entries)
}
