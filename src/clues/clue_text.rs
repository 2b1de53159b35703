//! Reads one clue: a guess, and then its reply.

use unicode_normalization::UnicodeNormalization;

use super::clue::{Clue, Peg};
use super::marks::is_square;
use super::{CountOrder, reply_text};
use crate::game::{Repeats, Rules, changed_by_a_spreadsheet};
use crate::support::text::{counted, joined, quoted};
use crate::support::{Error, Result, bail, ensure};

/// Each unknown peg multiplies the work of testing a secret.
const MOST_UNKNOWN_PEGS: usize = 6;
const LONGEST_CLUE: usize = 2000;

/// The first field of `text`, and the rest.
pub(super) fn first_field<'a>(text: &'a str, rules: &Rules) -> (&'a str, &'a str) {
    let ends = |c: char| c.is_whitespace() || ",;:=+".contains(c) || ("()[]|\"'→".contains(c) && rules.is_free(c));
    let text = text.trim_start_matches(ends);
    let end = [text.find(ends), text.find("->")].into_iter().flatten().min();
    text.split_at(end.unwrap_or(text.len()))
}

/// Refuses a row of the grid that people share, which has marks and hides the guesses.
pub(super) fn refuse_a_grid(line: &str, rules: &Rules) -> Result<()> {
    let is_mark = |c: char| is_square(c) && rules.is_free(c);
    ensure!(
        line.matches(is_mark).count() < 2 || !line.chars().all(|c| is_mark(c) || c.is_whitespace() || c == '\u{fe0f}'),
        "the guesses are missing: a shared grid shows only the marks; write each guess before its row of squares"
    );
    Ok(())
}

pub(super) fn parse(text: &str, rules: &Rules, order: CountOrder) -> Result<Clue> {
    refuse_a_grid(text, rules)?;
    ensure!(text.len() <= LONGEST_CLUE, "the line is far too long for a clue; write one clue a line");
    let starts_with_marks = text.trim_start().starts_with(|c| is_square(c) && rules.is_free(c));
    ensure!(!starts_with_marks, "the marks come first; write the guess, and then its marks");
    let text: String = text.nfc().collect();
    let text = without_row_number(&text, rules);
    let explain = |error| changed_by_a_spreadsheet(text).or_else(|| unknown_color_names(text, rules)).unwrap_or(error);
    let (words, reply) = split(text, rules).map_err(explain)?;
    let pegs: Vec<Peg> = words.iter().map(|word| peg(word, rules)).collect::<Result<_>>().map_err(explain)?;
    let unknown = pegs.iter().filter(|&&peg| peg == Peg::Unknown).count();
    ensure!(unknown <= MOST_UNKNOWN_PEGS, "the guess has {unknown} unknown pegs; give at most {MOST_UNKNOWN_PEGS}");
    let colors: Vec<u8> =
        pegs.iter().filter_map(|&peg| if let Peg::Color(color) = peg { Some(color) } else { None }).collect();
    let repeats = (1..colors.len()).any(|peg| colors[..peg].contains(&colors[peg]));
    ensure!(
        !repeats || rules.repeats() != Repeats::No,
        "the guess repeats a color, which {rules} forbids; mend it, or use `:repeats=guesses`"
    );
    let spell = |(peg, word): (&Peg, &String)| match *peg {
        Peg::Color(color) => rules.symbols()[usize::from(color)].clone(),
        Peg::Unknown => "?".to_owned(),
        Peg::Hole => word.replace('-', "_").to_uppercase(),
    };
    let guess_text = joined(pegs.iter().zip(&words).map(spell), if rules.has_letter_symbols() { "" } else { "+" });
    let guess_text = rules.code(&colors).map_or(guess_text, |guess| rules.format(guess));
    Ok(Clue { pegs, told: reply_text::parse(reply, rules, order).map_err(explain)?, guess_text })
}

/// The cause, if the pegs are written as words or letters where the rules have none.
fn unknown_color_names(text: &str, rules: &Rules) -> Option<Error> {
    let next = |&(_, rest): &(&str, _)| Some(first_field(rest, rules));
    let fields = std::iter::successors(Some(first_field(text, rules)), next).map(|(field, _)| field);
    let is_word = |field: &str| !field.is_empty() && field.chars().all(char::is_alphabetic);
    let (first, names) = (first_field(text, rules).0, Vec::from_iter(fields.take(rules.pegs())));
    let example = match first.chars().count() {
        _ if rules.words().is_some() || !rules.has_letter_symbols() || !is_word(first) => return None,
        2.. if names.iter().all(|name| is_word(name)) => "red+green+blue+...",
        _ if first.chars().count() == rules.pegs() && first.chars().all(|c| rules.color(&c.to_string()).is_err()) => {
            "RGBY..."
        }
        _ => return None,
    };
    let (board, symbols) = (format!("{}x{}", rules.pegs(), rules.colors()), rules.symbols().join(" "));
    let remedy = format!("use {symbols}, or name your colors in the rules, as in `{board}:symbols={example}`");
    let unknown = if example.contains('+') { first.to_owned() } else { first.chars().take(1).collect() };
    Some(Error::input(format!("{} is not a color here; {remedy}", quoted(&unknown))).about(&["rules"]))
}

/// Drops the `3)` or `3.` of a numbered list.
fn without_row_number<'a>(text: &'a str, rules: &Rules) -> &'a str {
    let after_digits = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = (1..=2).contains(&(text.trim_start().len() - after_digits.len()));
    let rest = after_digits.strip_prefix(|c: char| ").".contains(c) && rules.is_free(c));
    rest.filter(|rest| is_numbered && rest.starts_with(char::is_whitespace)).unwrap_or(text)
}

/// A word for each peg, and the text of the reply.
fn split<'a>(text: &'a str, rules: &Rules) -> Result<(Vec<String>, &'a str)> {
    let (pegs, (first, rest)) = (rules.pegs(), first_field(text, rules));
    let (length, letters) = (first.chars().count(), |text: &str| text.chars().map(String::from).collect());
    let has_letters = rules.has_letter_symbols();
    if length == pegs && (has_letters || rules.color(first).is_err() && first.chars().all(|c| starts_a_name(c, rules)))
    {
        return Ok((letters(first), rest));
    }
    if length == 1 || !has_letters {
        let (mut words, mut rest) = (Vec::new(), text);
        while words.len() < pegs {
            let word;
            (word, rest) = first_field(rest, rules);
            ensure!(!word.is_empty(), "the clue is too short; give {} and then the reply", counted(pegs, "peg"));
            words.push(word.to_owned());
        }
        return Ok((words, rest));
    }
    // In `112211`, the reply follows with no space.
    if let Some((end, _)) =
        first.char_indices().nth(pegs).filter(|_| rest.trim_matches([' ', ',', ';', '\t', '"']).is_empty())
    {
        return Ok((letters(&first[..end]), &first[end..]));
    }
    // In a cell of a spreadsheet, 0123 becomes 123.
    match rules.parse_saved_guess(first).ok().filter(|_| rest.starts_with([',', ';', '\t', '"'])) {
        Some(guess) => Ok((letters(&rules.format(guess)), rest)),
        None => bail!(
            ["rules"],
            "the guess {} has {}, and {rules} has {pegs}; mend it, or give the rules",
            quoted(first),
            counted(length, "peg")
        ),
    }
}

fn starts_a_name(initial: char, rules: &Rules) -> bool {
    let starts = |name: &String| name.to_lowercase().starts_with(&initial.to_lowercase().to_string());
    reply_text::WILDCARDS.contains(&initial) || rules.symbols().iter().any(starts)
}

fn peg(word: &str, rules: &Rules) -> Result<Peg> {
    let are_numbers = rules.symbols().iter().all(|symbol| symbol.starts_with(char::is_numeric));
    let is_like_the_symbols = |c: char| if are_numbers { c.is_ascii_digit() } else { c.is_alphabetic() };
    match (word, rules.color(word)) {
        ("?" | "*", _) => Ok(Peg::Unknown),
        ("_" | "-", _) => Ok(Peg::Hole),
        (_, Ok(color)) => Ok(Peg::Color(color)),
        // A letter that no word of the lists has can match nothing.
        _ if rules.words().is_some() && word.chars().count() == 1 && word.chars().all(is_like_the_symbols) => {
            Ok(Peg::Hole)
        }
        (".", _) => bail!("`.` is a blank, which needs `:blank=yes`; for a hole that matches nothing, write `_`"),
        (_, Err(error)) => Err(error),
    }
}
