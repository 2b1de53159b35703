use std::collections::BTreeSet;
use std::fmt::Display;

use crate::support::text::{grouped, printable};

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
    /// The row and column of each cell that stands out.
    pub(super) bold: BTreeSet<(usize, usize)>,
}

impl Table {
    /// A table with no columns yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: printable(&title.into()),
            columns: Vec::new(),
            rows: Vec::new(),
            notes: Vec::new(),
            bold: BTreeSet::new(),
        }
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

    /// The line above it.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The header of each column. Like the rest of a table for people, they may be reworded in a later release.
    pub fn headers(&self) -> impl ExactSizeIterator<Item = &str> {
        self.columns.iter().map(|(header, _)| header.as_str())
    }

    /// The cells of each row, one under each header.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    /// The lines below it.
    pub fn notes(&self) -> &[String] {
        &self.notes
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

    pub(super) fn embolden(&mut self, column: usize, in_row: impl Fn(usize) -> bool) {
        self.bold.extend((0..self.rows.len()).filter(|&row| in_row(row)).map(|row| (row, column)));
    }

    pub(super) fn is_bold(&self, row: usize, column: usize) -> bool {
        self.bold.contains(&(row, column))
    }

    /// Each cell as `plain` gives it, and then as `bold` does if it stands out.
    pub(super) fn cells(
        &self,
        plain: fn(&str) -> String,
        bold: fn(String) -> String,
    ) -> impl Iterator<Item = Vec<String>> {
        self.rows.iter().enumerate().map(move |(row, cells)| {
            let cell = |(column, text): (usize, &String)| {
                if self.is_bold(row, column) { bold(plain(text)) } else { plain(text) }
            };
            cells.iter().enumerate().map(cell).collect()
        })
    }

    /// Says so if it has room for only the best `most` of `all` entrants.
    pub(super) fn noting_the_best(self, most: usize, all: usize) -> Self {
        if all <= most {
            self
        } else {
            self.with_note(format!("Only the best {most} of {} strategies are shown.", grouped(all)))
        }
    }

    /// The table as people see it.
    pub(super) fn without_empty_columns(&self) -> Self {
        self.with_only(|column, _| self.rows.iter().any(|row| !row[column].is_empty()))
    }

    /// The table with only some columns, which are picked by their places and headers.
    pub(super) fn with_only(&self, is_kept: impl Fn(usize, &str) -> bool) -> Self {
        let kept: Vec<usize> =
            (0..self.columns.len()).filter(|&column| is_kept(column, &self.columns[column].0)).collect();
        let thinned = |row: &Vec<String>| kept.iter().map(|&column| row[column].clone()).collect();
        Self {
            title: self.title.clone(),
            columns: kept.iter().map(|&column| self.columns[column].clone()).collect(),
            rows: self.rows.iter().filter(|_| !kept.is_empty()).map(thinned).collect(),
            notes: self.notes.clone(),
            bold: self
                .bold
                .iter()
                .filter_map(|&(row, column)| Some((row, kept.binary_search(&column).ok()?)))
                .collect(),
        }
    }
}
