//! A row that names the columns of the clues below it.

use super::CountOrder;
use super::vocabulary::{Count, names_a_guess, words};
use crate::support::cells::{DELIMITERS, cells};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Guess,
    Of(Count),
    Other,
}

pub(super) struct Header {
    delimiter: Option<char>,
    columns: Vec<Column>,
}

impl Header {
    /// Any line of names. `Cows and Bulls` is a title, and `1122 1 black 1 white` a clue.
    pub fn parse(line: &str) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter));
        let (cells, has) =
            (cells(line, delimiter), |known: &[&str]| words(line).iter().any(|word| known.contains(&&word[..])));
        let is_prose = delimiter.is_none() && has(&["and", "the", "of", "vs", "y", "i", "et", "und"]);
        let has_number = cells.iter().any(|cell| cell.starts_with(char::is_numeric));
        let column = |cell: &String| match (Count::of_phrase(&words(cell), has(&["a"])), cell.as_str()) {
            (Some(count), _) => Column::Of(count),
            (_, "+" | "●") => Column::Of(Count::Exact),
            (_, "-" | "○") => Column::Of(Count::Misplaced),
            _ if words(cell).iter().any(|word| names_a_guess(word)) => Column::Guess,
            _ => Column::Other,
        };
        (cells.len() > 1 && !is_prose && !has_number)
            .then(|| Self { delimiter, columns: cells.iter().map(column).collect() })
    }

    fn count(&self, kind: Column) -> usize {
        self.columns.iter().filter(|&&column| column == kind).count()
    }

    /// The place of a count, if just one column has its name.
    fn place(&self, count: Count) -> Option<usize> {
        let kind = Column::Of(count);
        self.columns.iter().position(|&column| column == kind).filter(|_| self.count(kind) == 1)
    }

    /// The order of the two counts, if it names both.
    pub fn order(&self) -> Option<CountOrder> {
        let (exact, misplaced) = (self.place(Count::Exact)?, self.place(Count::Misplaced)?);
        let is_a_header = self.delimiter.is_some() || self.count(Column::Guess) > 0 || self.count(Column::Other) <= 1;
        is_a_header.then_some(if exact < misplaced { CountOrder::ExactFirst } else { CountOrder::MisplacedFirst })
    }

    /// Whether it could name the cells of `row`, or its last two.
    pub fn may_head(&self, row: &str) -> bool {
        let names_a_count = self.columns.iter().any(|column| matches!(column, Column::Of(_)));
        let is_delimited = self.delimiter.is_some_and(|delimiter| row.contains(delimiter));
        names_a_count || is_delimited || cells(row, None).len() == self.columns.len()
    }

    /// The guess and the two counts of a row that has the header's columns, the counts in the header's order.
    pub fn pick(&self, row: &str, is_guess: impl Fn(&str) -> bool) -> Option<String> {
        let (cells, exact, misplaced) =
            (cells(row, self.delimiter), self.place(Count::Exact)?, self.place(Count::Misplaced)?);
        (exact.max(misplaced) < cells.len() && cells.len() <= self.columns.len()).then_some(())?;
        // `try` may head the guesses, or only number them.
        let others = (0..cells.len()).filter(|&place| place != exact && place != misplaced && is_guess(&cells[place]));
        let guess = others.min_by_key(|&place| self.columns[place] != Column::Guess)?;
        Some(format!("{};{};{}", cells[guess], cells[exact.min(misplaced)], cells[exact.max(misplaced)]))
    }
}
