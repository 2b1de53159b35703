//! The rows and numbers of a prior's text, whatever the rules.

use crate::support::cells::{DELIMITERS, cells};
use crate::support::text::quoted;
use crate::support::{Result, bail, ensure};

/// The header of a column of weights starts with one of these.
const WEIGHT_HEADERS: [&str; 9] = ["weight", "count", "freq", "frec", "prob", "chance", "share", "prior", "peso"];

/// The cells of a line, and its number from 1.
pub(super) struct Row {
    pub line: usize,
    pub is_indented: bool,
    pub cells: Vec<String>,
}

/// The places of the code and of the weight in a row.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub code: usize,
    pub weight: usize,
    pub width: usize,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim_matches('"'))
    }

    pub fn has_a_number(&self) -> bool {
        self.cells.iter().any(|cell| is_a_number(cell))
    }

    pub fn names_weights(&self) -> bool {
        !self.has_a_number() && self.cells.iter().skip(1).any(|cell| is_weight_header(cell))
    }
}

pub(super) fn is_weight_header(cell: &str) -> bool {
    WEIGHT_HEADERS.iter().any(|name| cell.to_lowercase().starts_with(name))
}

pub(super) fn rows(text: &str) -> Vec<Row> {
    let lines =
        (1..).zip(text.lines().map(|line| line.split('#').next().unwrap_or(line).trim_start_matches('\u{feff}')));
    let lines =
        Vec::from_iter(lines.filter(|(_, line)| line.contains(char::is_alphanumeric) && !line.starts_with("sep=")));
    // The comma of `1122 0,5` is part of the weight.
    let separates = |mark: char, line: &str| {
        line.split_once(mark).is_some_and(|(before, _)| mark != ',' || !is_a_code_and_a_number(before))
    };
    let is_in_most = |&mark: &char| 2 * lines.iter().filter(|(_, line)| separates(mark, line)).count() > lines.len();
    let delimiter = DELIMITERS.into_iter().find(is_in_most);
    let row = |&(line, text): &(usize, &str)| Row {
        line,
        is_indented: text.starts_with(' '),
        cells: cells(text, delimiter.filter(|&d| text.contains(d))),
    };
    let mut rows = Vec::from_iter(lines.iter().map(row));
    // A spreadsheet may have empty columns before or between the two.
    for column in (0..4).rev() {
        if rows.iter().all(|row| row.cell(column).is_empty()) {
            rows.iter_mut().filter(|row| column < row.cells.len()).for_each(|row| drop(row.cells.remove(column)));
        }
    }
    rows
}

fn is_a_code_and_a_number(text: &str) -> bool {
    matches!(text.split_whitespace().collect::<Vec<_>>()[..], [code, number] if code.len() > 1 && is_a_number(number))
}

pub(super) fn is_a_number(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit()) && cell.trim_end_matches('%').replace(',', "").parse::<f64>().is_ok()
}

pub(super) fn weights(rows: &[Row], columns: Columns) -> Result<Vec<f64>> {
    let comma = meaning_of_commas(rows, columns)?;
    let weight = |row: &Row| {
        let (line, text) = (row.line, row.cell(columns.weight));
        ensure!(
            row.cells.len() <= columns.width,
            "line {line} has {} columns, and the first has {}; write each code without spaces, and decimals with a point",
            row.cells.len(),
            columns.width
        );
        ensure!(!text.is_empty(), "line {line} has no weight; write a code and its weight, such as `1122 3`");
        let (number, scale) = text.strip_suffix('%').map_or((text, 1.0), |number| (number.trim(), 0.01));
        match number.replace(',', comma).parse::<f64>() {
            Ok(weight @ 0.0..f64::INFINITY) => Ok(weight * scale),
            Ok(..0.0) => bail!("line {line}: the weight {} is negative; give a number from 0 up", quoted(text)),
            _ => bail!("line {line}: the weight {} is not a number; write it like `3` or `0.25`", quoted(text)),
        }
    };
    rows.iter().map(weight).collect()
}

/// What to put in place of a comma in a weight: a point, or nothing if commas separate thousands.
fn meaning_of_commas(rows: &[Row], columns: Columns) -> Result<&'static str> {
    let with_commas = || rows.iter().map(|row| (row.line, row.cell(columns.weight))).filter(|(_, w)| w.contains(','));
    let may_have_thousands = |weight: &str| {
        let mut groups = weight.split('.').next().unwrap_or(weight).split(',');
        groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
            && groups.all(|group| group.len() == 3)
    };
    match with_commas().next() {
        Some((with_a_comma, _)) if !with_commas().all(|(_, weight)| may_have_thousands(weight)) => {
            let Some(Row { line, .. }) = rows.iter().find(|row| row.cell(columns.weight).contains('.')) else {
                return Ok(".");
            };
            bail!(
                "line {with_a_comma} has a decimal comma, and line {line} a point; mark decimals in one way, and no thousands"
            )
        }
        Some((line, weight)) if with_commas().all(|(_, weight)| weight.matches([',', '.']).count() == 1) => {
            bail!("line {line}: the comma of {} could mark thousands or decimals; write it without one", quoted(weight))
        }
        _ => Ok(""),
    }
}
