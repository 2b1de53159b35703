//! Text on its way in from people, and on its way out to them.

use std::borrow::Cow;
use std::fmt::Display;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use sha2::{Digest, Sha256};

const WARNING: &str = "warning: ";

/// Decodes a file as people save it: UTF-8, UTF-16 or Windows-1252, with any line endings.
pub fn decode_text(bytes: &[u8]) -> String {
    let (text, ..) = encoding_of(bytes).decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

/// The detectors that exist as crates do not recognise UTF-16 without a byte-order mark.
pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // Such text is valid UTF-8; its NULs give it away.
    let nuls_from = |start: usize| bytes.iter().take(512).skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let many = bytes.len().min(512) / 16;
    match (nuls_from(0), nuls_from(1)) {
        (even, odd) if odd > even.max(many) => UTF_16LE,
        (even, _) if even > many => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// SHA-256, in hexadecimal.
pub(crate) fn content_hash(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Someone's text for a message: in backticks, short, and with control characters spelt out.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = text.chars().take(LONGEST).collect();
    let ellipsis = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{ellipsis}`", printable(&shown))
}

/// Text that cannot move a terminal's cursor or break a line, and that XML can hold.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|c| if is_printable(c) { c.to_string() } else { c.escape_default().to_string() }).collect()
}

pub(crate) fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula, or that starts with one already.
pub(crate) fn guard_cell(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) { format!("'{text}").into() } else { text.into() }
}

/// A note that something may not be as it was meant.
pub(crate) fn warning(text: impl Display) -> String {
    format!("{WARNING}{text}")
}

/// A note or a warning, with the place that it is about.
pub(crate) fn noted_at(note: String, place: impl Display) -> String {
    note.strip_prefix(WARNING)
        .map_or_else(|| format!("{place}: {note}"), |text| warning(format_args!("{place}: {text}")))
}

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

/// A whole number with commas between the thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// A number with so many decimals, or nothing for the mean of no games.
pub(crate) fn rounded(number: f64, decimals: usize) -> String {
    if number.is_nan() { String::new() } else { format!("{number:.decimals$}") }
}

/// A share as a percentage without its sign. Rounding hides no game: only all of them are 100, and only none 0.
pub(crate) fn percentage(share: f64) -> String {
    let percent = 100.0 * share;
    if share == 1.0 || share == 0.0 { percent.to_string() } else { format!("{:.1}", percent.clamp(0.1, 99.9)) }
}

/// `1 secret`, `2 secrets`, `3 guesses`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    match noun {
        _ if count == "1" => format!("1 {noun}"),
        _ if noun.ends_with('s') => format!("{count} {noun}es"),
        _ => format!("{count} {noun}s"),
    }
}

/// The items with `separator` between them.
pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let text = "año 1\nb 2\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = [&[0xff, 0xfe], &little[..]].concat();
        let files: [&[u8]; 6] =
            [text.as_bytes(), &little, &big, &marked, b"a\xf1o 1\r\nb 2\r\n", "\u{feff}año 1\rb 2\r".as_bytes()];
        for file in files {
            assert_eq!(decode(file), text);
        }
    }

    #[test]
    fn numbers_are_grouped_in_threes() {
        assert_eq!([0, 999, 1296, 100_000, 1_679_616].map(grouped), ["0", "999", "1,296", "100,000", "1,679,616"]);
    }
}
