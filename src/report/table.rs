use std::fmt::{self, Display, Write};

use comfy_table::{CellAlignment, presets};
use serde_json::Value;

use super::escape;
use crate::results::guard_cell;
use crate::support::text::{joined, printable};

/// A titled table of text. It displays as aligned columns for a terminal.
///
/// [`Contest`](crate::Contest) makes the usual ones, and you can make your own:
///
/// ```
/// let table = mastermind_lab::Table::new("Worst cases")
///     .with_text("rules", ["4x6", "5x8"])
///     .with_figures("worst", [5, 7]);
/// assert_eq!(table.to_csv(), "rules,worst\n4x6,5\n5x8,7\n");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    pub(super) title: String,
    /// Each header, and whether the column is aligned right.
    pub(super) columns: Vec<(String, bool)>,
    pub(super) rows: Vec<Vec<String>>,
    pub(super) notes: Vec<String>,
}

impl Table {
    /// A table with no columns yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), columns: Vec::new(), rows: Vec::new(), notes: Vec::new() }
    }

    /// Adds a column of text, aligned left. Only CSV and JSON show a column whose every cell is empty.
    #[must_use]
    pub fn with_text(self, header: impl Display, cells: impl IntoIterator<Item = impl Display>) -> Self {
        self.with_column(header, false, cells)
    }

    /// The same for figures, which are aligned right and are numbers in JSON.
    #[must_use]
    pub fn with_figures(self, header: impl Display, cells: impl IntoIterator<Item = impl Display>) -> Self {
        self.with_column(header, true, cells)
    }

    /// Adds a line below the table.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(printable(&note.into()));
        self
    }

    /// Adds the rows of another table, each cell under the header that it has there.
    #[must_use]
    pub fn with_rows_of(mut self, other: Self) -> Self {
        let first = self.rows.len();
        self.rows.resize(first + other.rows.len(), vec![String::new(); self.columns.len()]);
        for (from, column) in other.columns.iter().enumerate() {
            let to = self.columns.iter().position(|own| own.0 == column.0).unwrap_or(self.columns.len());
            if to == self.columns.len() {
                self.columns.push(column.clone());
                self.rows.iter_mut().for_each(|row| row.push(String::new()));
            }
            self.rows[first..].iter_mut().zip(&other.rows).for_each(|(row, cells)| row[to].clone_from(&cells[from]));
        }
        self
    }

    fn with_column(
        mut self,
        header: impl Display,
        is_right: bool,
        cells: impl IntoIterator<Item = impl Display>,
    ) -> Self {
        let mut cells: Vec<String> = cells.into_iter().map(|cell| printable(&cell.to_string())).collect();
        let rows = self.rows.len().max(cells.len());
        self.rows.resize(rows, vec![String::new(); self.columns.len()]);
        cells.resize(rows, String::new());
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        self.columns.push((printable(&header.to_string()), is_right));
        self
    }

    /// The table as people see it.
    pub(super) fn without_empty_columns(&self) -> Self {
        let is_filled = |&column: &usize| self.rows.iter().any(|row| !row[column].is_empty());
        let kept: Vec<usize> = (0..self.columns.len()).filter(is_filled).collect();
        let thinned = |row: &Vec<String>| kept.iter().map(|&column| row[column].clone()).collect();
        Self {
            title: self.title.clone(),
            columns: kept.iter().map(|&column| self.columns[column].clone()).collect(),
            rows: self.rows.iter().filter(|_| !kept.is_empty()).map(thinned).collect(),
            notes: self.notes.clone(),
        }
    }

    pub(super) fn headers(&self) -> impl Iterator<Item = &String> {
        self.columns.iter().map(|(header, _)| header)
    }

    /// The header and the rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe before it.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        // Nothing can fail in writing equally long rows to memory.
        let _ = writer.write_record(self.headers().map(|header| guard_cell(header).into_owned()));
        for row in &self.rows {
            let guard =
                |(cell, &(_, is_figure)): (&String, _)| if is_figure { cell.clone() } else { guard_cell(cell).into() };
            let _ = writer.write_record(row.iter().zip(&self.columns).map(guard));
        }
        String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
    }

    /// The rows as a JSON array of objects, with figures as numbers.
    pub fn to_json(&self) -> String {
        let field = |(cell, (header, is_figure)): (&String, &(String, bool))| {
            let value = match cell.parse() {
                Ok(number) if *is_figure => Value::Number(number),
                _ if *is_figure && cell.is_empty() => Value::Null,
                _ => Value::from(&**cell),
            };
            (header.clone(), value)
        };
        let rows = self.rows.iter().map(|row| Value::Object(row.iter().zip(&self.columns).map(field).collect()));
        format!("{:#}\n", Value::from_iter(rows))
    }

    /// The table in GitHub's Markdown.
    pub fn to_markdown(&self) -> String {
        let table = self.without_empty_columns();
        let line = |cells: &mut dyn Iterator<Item = &String>| {
            format!("| {} |\n", joined(cells.map(|cell| escape::markdown(cell)), " | "))
        };
        let mut text = format!("**{}**\n\n", escape::markdown(&table.title));
        if !table.rows.is_empty() {
            text += &line(&mut table.headers());
            let _ = writeln!(text, "|{}|", joined(table.columns.iter().map(|c| if c.1 { "--:" } else { "---" }), "|"));
            text.extend(table.rows.iter().map(|row| line(&mut row.iter())));
        }
        text.extend(table.notes.iter().map(|note| format!("\n{}\n", escape::markdown(note))));
        text
    }

    /// The table as a LaTeX `tabular` that needs the `booktabs` package. The title and notes are comments.
    pub fn to_latex(&self) -> String {
        let table = self.without_empty_columns();
        let line = |cells: &mut dyn Iterator<Item = &String>| {
            format!("{} \\\\\n", joined(cells.map(|cell| escape::latex(cell)), " & "))
        };
        let comments = std::iter::once(&table.title).chain(&table.notes);
        let mut text: String = comments.map(|comment| format!("% {}\n", printable(comment))).collect();
        if !table.rows.is_empty() {
            let alignments: String =
                table.columns.iter().map(|&(_, is_right)| if is_right { 'r' } else { 'l' }).collect();
            let body: String = table.rows.iter().map(|row| line(&mut row.iter())).collect();
            let header = line(&mut table.headers());
            // Small and tight, so that a full ranking fits the text width of an article.
            text += "{\\footnotesize\\setlength{\\tabcolsep}{3pt}%\n";
            let _ = write!(text, "\\begin{{tabular}}{{@{{}}{alignments}@{{}}}}\n\\toprule\n{header}\\midrule\n{body}");
            text += "\\bottomrule\n\\end{tabular}}\n";
        }
        text
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = self.without_empty_columns();
        if !table.title.is_empty() {
            writeln!(f, "{}", printable(&table.title))?;
        }
        if !table.rows.is_empty() {
            let mut text = comfy_table::Table::new();
            text.load_style(presets::NOTHING).set_header(table.headers()).add_rows(&table.rows);
            for (column, &(_, is_right)) in text.column_iter_mut().zip(&table.columns) {
                column.set_padding((2, 0));
                column.set_cell_alignment(if is_right { CellAlignment::Right } else { CellAlignment::Left });
            }
            writeln!(f, "{}", text.trim_fmt())?;
        }
        table.notes.iter().try_for_each(|note| writeln!(f, "  {note}"))
    }
}
