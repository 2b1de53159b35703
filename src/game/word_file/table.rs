//! Lists with columns, such as `word,count`, with a header or without. The words are those of one column.

use std::collections::HashSet;

use super::{Entries, Kind, Line, commonest, is_word_header, length, shared_length, unquoted};
use crate::support::cells::{DELIMITERS, cells};
use crate::support::text::{quoted, warning};

/// With more columns than this, and nothing but words in them, the words were laid out to fill a page.
const WIDEST_OF_WORDS: usize = 3;

/// The cells of one column, below the first row.
struct Column<'a>(Vec<&'a str>);

/// `None` if the lines are no table, or if all that they hold belongs to the list.
pub(super) fn read(lines: &[Line], kind: Kind) -> Option<Entries> {
    let is_in_most = |&mark: &char| 2 * lines.iter().filter(|(_, line)| line.contains(mark)).count() > lines.len();
    let delimiter = DELIMITERS.into_iter().find(is_in_most);
    let rows: Vec<Vec<String>> = lines.iter().map(|(_, line)| cells(line, delimiter)).collect();
    let (width, of_that_width) = commonest(rows.iter().map(Vec::len)).filter(|&(width, _)| width > 1)?;
    let is_regular = of_that_width + 1 + rows.len() / 10 >= rows.len();
    let top = rows.iter().position(|row| row.len() == width || delimiter.is_some() && row.len() > 1)?;
    let (first, below) = rows[top..].split_first()?;
    if below.is_empty() {
        let is_a_header = delimiter.is_some() && width <= WIDEST_OF_WORDS && first[0].eq_ignore_ascii_case("word");
        return (is_a_header && first.iter().any(|cell| length(cell) != length(&first[0]))).then(Entries::default);
    }
    let above = |index: usize| first.get(index).map_or("", |cell| unquoted(cell));
    let column = |index: usize| {
        let cells: Vec<&str> = below.iter().filter_map(|row| row.get(index)).map(|cell| unquoted(cell)).collect();
        Column(if cells.is_empty() { vec![above(index)] } else { cells })
    };
    let columns: Vec<Column> = (0..width).map(column).collect();

    let of_words: Vec<usize> = (0..width).filter(|&index| columns[index].may_be_the_list(kind)).collect();
    let is_wide = of_words.len() > WIDEST_OF_WORDS && of_words.len() + 1 >= width;
    let named = of_words.iter().copied().find(|&index| is_word_header(above(index)) && !is_wide);
    let has_header = named.is_some() || (0..width).any(|index| columns[index].is_headed_by(above(index), kind));
    let word_cells = of_words.iter().flat_map(|&index| columns[index].0.iter().copied());
    let is_grid = of_words.len() > 1 && (is_wide || shared_length(word_cells).is_some());
    let is_ragged = !is_regular && (delimiter.is_none() || of_words.len() == width);
    let is_titled = has_header && delimiter.is_none() && of_words.len() == width;
    let follows_text = columns[..*of_words.first()?].iter().any(|column| column.has_text() && !has_header);
    if named.is_none() && (is_grid && (!has_header || is_titled) || is_ragged || follows_text) {
        return None;
    }

    let (chosen, body) = (named.or(of_words.first().copied())?, top + usize::from(has_header));
    let usual = shared_length(columns[chosen].0.iter().copied());
    let is_of_the_list = |cell: &&String| kind.includes(cell) && Some(length(cell)) == usual;
    if rows[..top].iter().any(|row| row.len() > width && 2 * row.iter().filter(is_of_the_list).count() > row.len()) {
        return None;
    }
    let note = |(index, (number, line)): (usize, &Line)| {
        format!("line {number}: {} is read as a {}", quoted(line.trim()), if index == top { "header" } else { "title" })
    };
    let mut notes: Vec<String> = lines[..body].iter().enumerate().map(note).collect();
    if named.is_none() && of_words.len() > 1 {
        notes.push(warning(format_args!(
            "several columns could be the list, and column {} is taken; to take another, add a header that calls \
             it `word`, and to take all, give one word a line",
            chosen + 1
        )));
    }
    let entry =
        |(row, (_, line)): (&Vec<String>, &Line)| row.get(chosen).map_or(*line, |cell| unquoted(cell)).to_owned();
    let mut texts: Vec<String> = rows.iter().zip(lines).skip(body).map(entry).collect();
    if let Some(last) = texts.pop_if(|last| last.eq_ignore_ascii_case("total")) {
        let doubt = "is read as a spreadsheet's sum; if it belongs to the list, move it up";
        notes.push(warning(format_args!("the last row, {}, {doubt}", quoted(&last))));
    }
    Some(Entries { texts, notes })
}

impl Column<'_> {
    fn mostly(&self, holds: impl Fn(&str) -> bool) -> bool {
        2 * self.0.iter().filter(|cell| holds(cell)).count() > self.0.len()
    }

    /// Whether it sorts the rows into a few kinds, as `True` and `False` or `noun` and `verb` do.
    fn has_labels(&self) -> bool {
        self.mostly(is_flag) || 2 * self.0.iter().collect::<HashSet<_>>().len() <= self.0.len()
    }

    /// Whether its cells may hold words of the list among other things, as `A: aspen` does.
    fn has_text(&self) -> bool {
        let has_a_word = |cell: &str| cell.split(' ').any(|field| Kind::Words.includes(field) && field.len() > 1);
        !self.has_labels() && self.mostly(|cell| has_a_word(cell) && !cell.contains(char::is_numeric))
    }

    fn counts_the_rows(&self) -> bool {
        (0..=2).any(|first: usize| (first..).zip(&self.0).all(|(number, cell)| cell.parse() == Ok(number)))
    }

    fn may_be_the_list(&self, kind: Kind) -> bool {
        self.mostly(|cell| kind.includes(cell) && length(cell) > 1) && !self.has_labels() && !self.counts_the_rows()
    }

    /// Whether the cell above it is unlike its own.
    fn is_headed_by(&self, above: &str, kind: Kind) -> bool {
        let is_number = |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit()) || cell.parse::<f64>().is_ok();
        let is_a_name = above.contains(char::is_alphabetic) && !is_number(above) && !is_flag(above);
        let is_no_label = || kind == Kind::Words && self.has_labels() && !self.0.contains(&above);
        is_a_name && (self.mostly(is_number) || is_no_label())
    }
}

fn is_flag(cell: &str) -> bool {
    ["true", "false", "yes", "no", "y", "n", "t", "f"].iter().any(|flag| flag.eq_ignore_ascii_case(cell))
}
