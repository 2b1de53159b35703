//! How text and numbers are written as the cells of a CSV file.

use std::borrow::Cow;

use crate::game::Rules;
use crate::support::cells::guard_cell;
use crate::support::text::rounded;

/// Text as a cell that no spreadsheet runs, in quotes if it needs them.
pub(super) fn cell(text: &str) -> Cow<'_, str> {
    match guard_cell(text) {
        text if text.contains([',', '"', '\n', '\r']) => format!("\"{}\"", text.replace('"', "\"\"")).into(),
        text => text,
    }
}

pub(super) fn decimal(number: f64) -> String {
    rounded(number, 6)
}

/// The two cells that start every row.
pub(super) fn row_start(rules: &Rules, strategy: &str) -> String {
    format!("{},{}", cell(&rules.to_string()), cell(strategy))
}
