//! Reads one of our CSV files, also after a spreadsheet has saved it.

use std::fs::File;
use std::io::Seek;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::support::encoding::not_utf8;
use crate::support::numbers::{DecimalMark, two_readings};
use crate::support::text::quoted;
use crate::support::{Error, Result, bail, ensure, files};

/// The header may follow this many lines of title.
const MOST_TITLE_LINES: usize = 20;

/// Calls `visit` with the named cells of each row, as it is read. Other columns, and their order, do not matter.
pub(super) fn read_rows<const N: usize>(
    file: &File,
    path: &Path,
    columns: [&str; N],
    mut visit: impl FnMut([&str; N]) -> Result<()>,
) -> Result<()> {
    let header_with = |delimiter: u8| {
        let mut file = file;
        file.rewind().ok()?;
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let mut reader =
            csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text);
        let places = reader.byte_records().take(MOST_TITLE_LINES).map_while(|row| row.ok()).find_map(|row| {
            let places =
                columns.map(|name| Vec::from_iter((0..row.len()).filter(|&place| is_header(&row[place], name))));
            places.iter().all(|places| !places.is_empty()).then_some(places)
        })?;
        Some((reader, places))
    };
    let Some((mut reader, places)) = b",;\t|".iter().copied().find_map(header_with) else {
        let names = columns.join(", ");
        return Err(files::damaged(
            path,
            format_args!("it is not in UTF-8, or has no header with the columns {names}"),
        ));
    };
    let mut record = csv::ByteRecord::new();
    while reader.read_byte_record(&mut record).map_err(|cause| Error::reading(path, cause.into()))? {
        let mut read = || {
            let cells = named_cells(&record, &columns, &places)?;
            // No rule set starts as a comment does.
            if cells.iter().all(|cell| cell.is_empty()) || cells[0].starts_with('#') {
                return Ok(());
            }
            ensure!(!cells[0].is_empty(), "it has nothing under `{}`; remove the row, or restore it", columns[0]);
            visit(cells)
        };
        read().map_err(|error| error.at(format_args!("{}: row {}", path.display(), reader.position().record())))?;
    }
    Ok(())
}

/// The cell of each name. A name that heads several `places` must have the same cell in all of them.
fn named_cells<'a, const N: usize>(
    record: &'a csv::ByteRecord,
    names: &[&str; N],
    places: &[Vec<usize>; N],
) -> Result<[&'a str; N]> {
    let cell_at = |place: usize| {
        let text = str::from_utf8(record.get(place).unwrap_or_default()).map_err(|_| not_utf8())?;
        Ok::<_, Error>(unguarded(text.trim()))
    };
    let mut cells = [""; N];
    for ((cell, name), places) in cells.iter_mut().zip(names).zip(places) {
        *cell = cell_at(places[0])?;
        for &place in &places[1..] {
            let other = cell_at(place)?;
            ensure!(
                other == *cell,
                "two columns are named `{name}`, and hold {} and {}; rename the one that was added",
                quoted(cell),
                quoted(other)
            );
        }
    }
    Ok(cells)
}

fn is_header(cell: &[u8], name: &str) -> bool {
    String::from_utf8_lossy(cell).trim().replace([' ', '-'], "_").eq_ignore_ascii_case(name)
}

fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').unwrap_or(cell)
}

/// A whole number, which may have gained decimals (`5801,00`) or separators between thousands (`5,801`).
pub(super) fn whole_number(cell: &str) -> Result<u64> {
    if let Ok(number) = cell.parse() {
        return Ok(number);
    }
    let is_whole = |number: &f64| number.fract() == 0.0 && *number >= 0.0;
    match (DecimalMark::BOTH.map(|mark| mark.read(cell).filter(is_whole)), two_readings(cell)) {
        ([Some(_), Some(_)], Some(both)) => bail!("{both}; save the column without decimals or marks of thousands"),
        ([Some(number), _] | [_, Some(number)], _) => Ok(number as u64),
        ([None, None], _) => bail!("{} is not a whole number; restore the file", quoted(cell)),
    }
}
