//! Which column of a prior has the codes, and which give their weights.

use super::Rules;
use super::word_file::column_of_words;
use crate::support::arithmetic::{self, Expression, Names};
use crate::support::cells::words_of_name;
use crate::support::numbers::{is_a_number, two_readings};
use crate::support::table::{Format, MOST_TITLES, Row, Table};
use crate::support::text::{joined, quoted};
use crate::support::{Error, Result, bail, ensure};

/// What a column of weights is called, without a plural's `s`.
const WEIGHT_WORDS: &str = "weight count freq frequency frequencie freqcount wordcount prob probability probabilitie";
/// Words that may stand beside those. Any other could change the meaning, as in `log_freq` or `frequency rank`.
const HARMLESS_WORDS: &str = "word raw total relative prior per million";

pub(super) struct Columns {
    pub code: usize,
    /// Its variables are the places of columns.
    pub weight: Expression<usize>,
    pub width: usize,
    pub format: Format,
}

impl Columns {
    /// Finds the columns, and leaves `table` only the rows below its titles and header. There is at least one.
    pub fn take_from(table: &mut Table, rules: &Rules, formula: Option<&str>) -> Result<Self> {
        let header = table.keys.take().or_else(|| take_header(table, rules));
        let Some(first) = table.rows.first() else {
            bail!("there are no weights; give a code and its weight on each line, such as `1122 3`");
        };
        let width = header.as_ref().map_or_else(|| table.usual_width().max(2), |header| header.cells.len());
        let name = |column: usize| match header.as_ref().map(|header| header.cell(column)) {
            None | Some("") => format!("column{}", column + 1),
            Some(name) => name.to_owned(),
        };
        let names: Vec<String> = (0..width).map(name).collect();
        let weight = match (formula, &header) {
            (Some(formula), _) => parse_weight(formula, &names)?,
            (None, Some(_)) => Expression::Variable(named_weight(&names).ok_or_else(|| ask_for_weight(&names, first))?),
            (None, None) => Expression::Variable(unnamed_weight(&table.rows, &names, rules)?),
        };
        let others: Vec<usize> = (0..width).filter(|column| !weight.variables().contains(&column)).collect();
        let code = code_column(&table.rows, &names, &others, rules)?;
        Ok(Self { code, weight, width, format: table.format })
    }
}

/// Removes the titles, with a note for each, and the header. That is the last row of names above the first entry.
fn take_header(table: &mut Table, rules: &Rules) -> Option<Row> {
    let has_a_secret = |row: &Row| row.cells.iter().any(|cell| rules.listed_secret(cell).is_some());
    let has_a_number = |row: &Row| row.cells.iter().any(|cell| is_a_number(cell));
    let top = table.rows.iter().take(MOST_TITLES + 1).take_while(|row| !has_a_secret(row) || !has_a_number(row));
    // In `sound,n/a` there is no number, and yet it is an entry. In `word,count` there may be a secret.
    let is_a_header = |row: &Row| {
        let has_known_names = column_of_words(&row.cells).is_some() || named_weight(&row.cells).is_some();
        row.cells.len() > 1 && !has_a_number(row) && (has_known_names || !has_a_secret(row))
    };
    let place = Vec::from_iter(top).into_iter().rposition(is_a_header).filter(|_| table.format != Format::Json)?;
    let mut above: Vec<Row> = table.rows.drain(..=place).collect();
    let header = above.pop();
    table.notes.extend(above.iter().map(|title| format!("{} is read as a title", title.shown())));
    header
}

/// The column whose header says that it is a weight, unless another might be one too.
fn named_weight(names: &[String]) -> Option<usize> {
    let is_among = |list: &str, word: &str| list.split(' ').any(|known| known == word.trim_end_matches('s'));
    let hints_at_it =
        |word: &String| is_among(WEIGHT_WORDS, word) || word.starts_with("freq") || word.ends_with("count");
    let hinted = (0..names.len()).filter(|&column| words_of_name(&names[column]).iter().any(hints_at_it));
    let [only] = Vec::from_iter(hinted)[..] else { return None };
    let is_known = |word: &String| is_among(WEIGHT_WORDS, word) || is_among(HARMLESS_WORDS, word);
    words_of_name(&names[only]).iter().all(is_known).then_some(only)
}

/// The second of two columns without a header; or the first, in what `uniq -c` writes.
fn unnamed_weight(rows: &[Row], names: &[String], rules: &Rules) -> Result<usize> {
    // A spreadsheet may have empty columns before or between the two.
    let filled = (0..names.len()).filter(|&column| rows.iter().any(|row| !row.cell(column).is_empty()));
    let (left, right) = match Vec::from_iter(filled)[..] {
        [_] => (0, 1),
        [left, right] => (left, right),
        _ => return Err(ask_for_weight(names, &rows[0])),
    };
    // Where codes are numbers too, only the indents of `uniq -c` can show that the counts come first.
    let starts_with_a_count = |row: &&Row| is_a_number(row.cell(left)) && !is_a_number(row.cell(right));
    let is_indented = rows.iter().all(|row| row.text.starts_with(' '));
    let secrets_in = |column| rows.iter().filter(|row| rules.parse_secret(row.cell(column)).is_ok()).count();
    let may_be_swapped = is_indented || 2 * rows.iter().filter(starts_with_a_count).count() > rows.len();
    let weight = if may_be_swapped && secrets_in(right) > secrets_in(left) { left } else { right };

    let counts_up_from = |first: usize| (first..).zip(rows).all(|(place, row)| row.cell(weight).parse() == Ok(place));
    ensure!(
        rows.len() < 4 || !counts_up_from(1) && !counts_up_from(0),
        ["prior_weight"],
        "{0}: the numbers count the rows, so they could be weights, or ranks that are lowest for the commonest; give \
         the weight as `{1}` or `1/{1}`",
        rows[1].shown(),
        names[weight]
    );
    Ok(weight)
}

fn ask_for_weight(names: &[String], first: &Row) -> Error {
    let doubt = first.cells.iter().find_map(|cell| two_readings(cell));
    let message = format!(
        "its columns are {}, which do not tell the weight of {}; give the weight as a formula over their names: `NAME` \
         for a count, `1/NAME` for a rank, or `10^NAME` for a logarithm{}",
        joined(names.iter().map(|name| quoted(name)), ", "),
        first.shown(),
        doubt.as_ref().map(|doubt| format!(". Besides, {doubt}")).unwrap_or_default()
    );
    Error::input(message).about(if doubt.is_some() { &["prior_weight", "prior_decimal"] } else { &["prior_weight"] })
}

/// A name in a formula may differ from its column's in letter case and punctuation: `zipf_value` is `Zipf-value`.
fn parse_weight(formula: &str, names: &[String]) -> Result<Expression<usize>> {
    let key = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let only = |fits: &dyn Fn(&String) -> bool| {
        names.iter().position(fits).filter(|_| names.iter().filter(|name| fits(name)).count() == 1)
    };
    let find = |name: &str| only(&|own| own == name).or_else(|| only(&|own| key(own) == key(name)));
    if let Some(column) = only(&|own| own == formula.trim()) {
        return Ok(Expression::Variable(column));
    }
    let spelt = |name: &String| quoted(&name.replace(|c: char| !c.is_alphanumeric(), "_")).replace('`', "");
    let parsed = arithmetic::parse(formula, &Names { find: &find, listed: joined(names.iter().map(spelt), " ") });
    parsed.map_err(|error| error.at("the formula of the weight").about(&["prior_weight"]))
}

/// The one of `columns` that is named for codes, or else the only one with a secret in it.
fn code_column(rows: &[Row], names: &[String], columns: &[usize], rules: &Rules) -> Result<usize> {
    let has_a_secret = |&column: &usize| rows.iter().any(|row| rules.listed_secret(row.cell(column)).is_some());
    let with_secrets: Vec<usize> = columns.iter().copied().filter(has_a_secret).collect();
    let named = column_of_words(names).filter(|named| columns.contains(named));
    match (named, &with_secrets[..]) {
        (Some(named), _) if with_secrets.is_empty() || with_secrets.contains(&named) => Ok(named),
        (_, [one, other, ..]) => bail!(
            "the codes could be those of {} or of {}; call their column `code` or `word` in a header",
            quoted(&names[*one]),
            quoted(&names[*other])
        ),
        _ => with_secrets.first().or(columns.first()).copied().ok_or_else(|| {
            Error::input("the weight uses every column, which leaves none for the codes; drop one")
                .about(&["prior_weight"])
        }),
    }
}
