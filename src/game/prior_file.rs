//! A prior as text: a code and its weight on each line.

use std::collections::HashMap;
use std::path::Path;

use super::prior_rows::{Columns, Row, is_a_number, is_weight_header, rows, weights};
use super::symbols::fold;
use super::word_file::is_word_header;
use super::{Code, Rules};
use crate::support::memory::MEGABYTE;
use crate::support::text::{counted, noted_at, quoted};
use crate::support::{Error, Result, bail, ensure, files};

const LARGEST_FILE: u64 = 64 * MEGABYTE;
const MOST_TITLES: usize = 10;

impl Rules {
    /// Reads a [prior](Self::with_prior) from a file. See [`with_prior_text`](Self::with_prior_text).
    pub fn with_prior_file(&self, path: impl AsRef<Path>) -> Result<(Self, Vec<String>)> {
        let (path, text) = (path.as_ref().display(), files::read_text(path.as_ref(), LARGEST_FILE)?);
        let (rules, notes) = self.with_prior_text(&text).map_err(|error| error.at(&path))?;
        Ok((rules, notes.into_iter().map(|note| noted_at(note, &path)).collect()))
    }

    /// Reads a [prior](Self::with_prior) from lines of a code and a weight, such as a `word,count` list with or
    /// without its header. `#` starts a comment. The notes tell what was left out.
    ///
    /// ```
    /// use mastermind_lab::Rules;
    ///
    /// let (rules, notes) = Rules::default().with_prior_text("code,weight\n1122,3\n1234,1\n7777,5")?;
    /// assert_eq!(rules.chances(&[rules.parse_secret("1122")?, rules.parse_secret("1234")?]), [0.75, 0.25]);
    /// assert!(notes[0].starts_with("1 code is not a secret under 4x6"));
    /// # Ok::<(), mastermind_lab::Error>(())
    /// ```
    pub fn with_prior_text(&self, text: &str) -> Result<(Self, Vec<String>)> {
        let rows = rows(text);
        let (titles, rows) = rows.split_at(self.lines_of_title(&rows));
        let (columns, mut rows) = self.columns(rows)?;
        let weights = weights(rows, columns)?;
        let mut notes = Vec::from_iter(titles.iter().map(|title| format!("line {} is read as a title", title.line)));
        if let [earlier @ .., last] = rows
            && last.cell(columns.code).eq_ignore_ascii_case("total")
            && earlier.len() > 1
            && (weights[earlier.len()] / weights[..earlier.len()].iter().sum::<f64>() - 1.0).abs() < 1e-4
        {
            notes.push(format!("line {} is the sum of the others, and is left out", last.line));
            rows = earlier;
        }

        let (mut listed, mut lines, mut strays) = (HashMap::<Code, f64>::new(), HashMap::new(), Vec::new());
        for (row, weight) in rows.iter().zip(weights) {
            let text = row.cell(columns.code);
            let Some(secret) = self.listed_secret(text) else {
                strays.push(row);
                continue;
            };
            // Words that differ in their accents alone may play as one, which then has the weight of them all.
            if let Some(earlier) = lines.insert((secret, self.folds_accents().then(|| fold(text))), row.line) {
                bail!(
                    "line {}: {} is listed twice, first on line {earlier}; give it one weight",
                    row.line,
                    quoted(text)
                );
            }
            *listed.entry(secret).or_default() += weight;
        }
        if let Some(first) = strays.first() {
            let (line, text) = (first.line, first.cell(columns.code));
            if let Some(cause) = self.parse_secret(text).err().filter(|_| listed.is_empty()) {
                return Err(cause.at(format_args!("none of its codes is a secret under {self}; line {line}")));
            }
            let (are, secrets) = if strays.len() == 1 { ("is", "a secret") } else { ("are", "secrets") };
            let count = counted(strays.len(), "code");
            let first = format!("the first is {} on line {line}", quoted(text));
            notes.push(format!("{count} {are} not {secrets} under {self}, and {are} left out; {first}"));
        }
        let last = rows[rows.len() - 1].line;
        ensure!(
            listed.values().any(|&weight| weight > 0.0),
            "every secret weighs 0, up to line {last}; give at least one a weight above 0"
        );
        if let unlisted @ 1.. = self.secret_count() - listed.len() as u128 {
            let are = if unlisted == 1 { "is not listed, and weighs" } else { "are not listed, and weigh" };
            notes.push(format!("{} of {self} {are} 0", counted(unlisted, "secret")));
        }
        Ok((self.with_prior(listed)?, notes))
    }

    /// Its prior, if it has one, as [`with_prior_text`](Self::with_prior_text) reads it.
    pub fn prior_text(&self) -> Option<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        // Nothing can fail in writing equally long rows to memory.
        let _ = writer.write_record(["code", "weight"]);
        for (secret, weight) in self.listed_weights() {
            let weight = format!("{weight:?}");
            let _ = writer.write_record([&self.format(secret), weight.trim_end_matches(".0")]);
        }
        self.has_prior().then(|| String::from_utf8(writer.into_inner().ok()?).ok())?
    }

    fn listed_secret(&self, text: &str) -> Option<Code> {
        self.parse_saved_guess(text).ok().filter(|&code| self.secret_space().contains(code))
    }

    /// The rows above a header that names the weights. None of them has a secret and a number.
    fn lines_of_title(&self, rows: &[Row]) -> usize {
        let is_an_entry = |row: &Row| {
            let secret = row.cells.iter().position(|cell| self.listed_secret(cell).is_some());
            secret.is_some_and(|secret| (0..).zip(&row.cells).any(|(place, cell)| place != secret && is_a_number(cell)))
        };
        let above = rows.iter().take(MOST_TITLES + 1).take_while(|row| !is_an_entry(row)).count();
        rows[..above].iter().rposition(Row::names_weights).unwrap_or(0)
    }

    /// Whether the rows are as `uniq -c` writes them. Where codes are numbers too, only its indents can show that.
    fn has_counts_first(&self, rows: &[Row]) -> bool {
        let secrets_in = |column| rows.iter().filter(|row| self.parse_secret(row.cell(column)).is_ok()).count();
        rows.iter().all(|row| is_a_number(row.cell(0)) && (row.is_indented || !is_a_number(row.cell(1))))
            && secrets_in(1) > secrets_in(0)
    }

    /// Which columns to read, and the rows below any header. There is at least one.
    fn columns<'a>(&self, rows: &'a [Row]) -> Result<(Columns, &'a [Row])> {
        let empty = || Error::input("there are no weights; give a code and its weight on each line, such as `1122 3`");
        let (first, below) = rows.split_first().ok_or_else(empty)?;
        let names_codes = |cell: &String| is_word_header(cell) || cell.to_lowercase().starts_with("code");
        let is_header = first.names_weights()
            || first.cells.len() > 1 && !first.has_a_number() && self.listed_secret(first.cell(0)).is_none();
        let (header, rows) = if is_header { (&first.cells[..], below) } else { (&[][..], rows) };
        let width = rows.first().map(|_| first.cells.len()).ok_or_else(empty)?;
        ensure!(
            header.iter().any(|cell| is_weight_header(cell))
                || !header.iter().any(|cell| cell.to_lowercase().starts_with("rank")),
            "line {}: a rank is lowest for the commonest; give counts, or weights such as 1 over the rank",
            first.line
        );
        let named = header.iter().position(names_codes).zip(header.iter().rposition(|cell| is_weight_header(cell)));
        let (code, weight) = match named {
            Some(named) => named,
            None if width == 2 && self.has_counts_first(rows) => (1, 0),
            None if width <= 2 => (0, 1),
            None => bail!(
                "line {} has {width} columns; give two, write each code without spaces, or add a header that names \
                 one `code` and one `weight`",
                first.line
            ),
        };
        Ok((Columns { code, weight, width: width.max(2) }, rows))
    }
}
