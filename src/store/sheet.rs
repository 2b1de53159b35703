//! Reads one of our CSV files, also after a spreadsheet has saved it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::support::encoding;
use crate::support::memory::MEGABYTE;
use crate::support::text::quoted;
use crate::support::{Error, Result, bail, files};

/// The header may follow this many lines of title.
const MOST_TITLE_LINES: usize = 20;

/// Calls `visit` with the named cells of each row, as it is read. Other columns, and their order, do not matter.
pub(super) fn read_rows<const N: usize>(
    file: &File,
    path: &Path,
    columns: [&str; N],
    mut visit: impl FnMut([&str; N]) -> Result<()>,
) -> Result<()> {
    let encoding = encoding_of(file).map_err(|cause| Error::reading(path, cause))?;
    let header_with = |delimiter: u8| {
        let mut file = file;
        file.rewind().ok()?;
        let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(file);
        let mut reader =
            csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text);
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
    while reader.read_record(&mut row).map_err(|cause| Error::reading(path, cause.into()))? {
        let cells = places.map(|place| unguarded(row.get(place).unwrap_or_default().trim()));
        let number = reader.position().record();
        // No rule set is empty or starts so, which leaves blank rows and comments.
        if !cells[0].is_empty() && !cells[0].starts_with('#') {
            visit(cells).map_err(|error: Error| error.at(format_args!("{}: row {number}", path.display())))?;
        }
    }
    Ok(())
}

/// The encoding that the whole file has, found a stretch of lines at a time.
fn encoding_of(file: &File) -> io::Result<&'static Encoding> {
    let (mut file, mut stretch) = (BufReader::new(file), Vec::new());
    loop {
        stretch.clear();
        file.by_ref().take(MEGABYTE).read_to_end(&mut stretch)?;
        file.by_ref().take(MEGABYTE).read_until(b'\n', &mut stretch)?;
        match encoding::encoding_of(&stretch) {
            encoding if encoding != UTF_8 || stretch.is_empty() => return Ok(encoding),
            _ => {}
        }
    }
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
