//! Tells a title from a clue that is badly written. A line is a title only if it could be no clue.

use super::CountOrder;
use super::clue_text::{self, first_field};
use super::marks::is_square;
use super::reply_text::{self, WILDCARDS};
use super::vocabulary::{self, Count};
use crate::game::Rules;

/// Whether a line that cannot be read may have been meant as a clue. Such a line is never skipped.
pub(super) fn may_be_a_clue(line: &str, rules: &Rules) -> bool {
    !is_a_shared_score(line)
        && (has_marks(line, rules) || has_a_code_then_a_reply(line, rules) || starts_like_a_clue(line, rules))
}

/// `Wordle 900 3/6`, as the game writes it above a grid.
fn is_a_shared_score(line: &str) -> bool {
    let score = line.split_whitespace().nth(2).and_then(|field| field.trim_end_matches('*').split_once('/'));
    let is_score = |(taken, limit): (&str, &str)| taken.len() == 1 && limit.parse::<u8>().is_ok();
    line.split_whitespace().count() == 3
        && line.trim_start().starts_with(char::is_alphabetic)
        && score.is_some_and(is_score)
}

fn is_date(field: &str) -> bool {
    field.len() >= 8 && field.matches(['-', '/', '.']).count() == 2 && field.starts_with(char::is_numeric)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Whether it has about a row of marks anywhere, however that is joined to the rest.
fn has_marks(line: &str, rules: &Rules) -> bool {
    let least = (rules.pegs() - 1).max(4);
    let is_a_row = |run: &str| run.len() >= least && run.contains(char::is_alphabetic);
    let has_colors = || {
        words(line).filter(|word| ["green", "yellow", "grey", "gray"].contains(&&word.to_lowercase()[..])).count() > 0
    };
    let last_letters = line.chars().rev().filter(|c| c.is_alphanumeric()).take_while(|&c| "gybxGYBX".contains(c));
    line.matches(is_square).count() > 1
        || last_letters.count() >= least
        || line.split(|c| !"gybxGYBX-_".contains(c)).any(is_a_row)
        || rules.words().is_some() && has_colors()
}

fn has_a_code_then_a_reply(line: &str, rules: &Rules) -> bool {
    let fields = line.split_whitespace().filter(|field| !is_date(field) && !is_time(field));
    let tokens = fields.flat_map(|field| field.split(|c: char| !c.is_alphanumeric())).filter(|token| !token.is_empty());
    let is_code = |token: &str| match rules.words() {
        Some(_) => {
            token.chars().count() == rules.pegs() && token.chars().all(char::is_alphabetic)
                || rules.parse_guess(token).is_ok()
        }
        None => token.chars().count() == rules.pegs() && token.chars().all(|c| rules.color(&c.to_string()).is_ok()),
    };
    let after: Vec<&str> = tokens.skip_while(|token| !is_code(token)).skip(1).collect();
    let is_number = |token: &&&str| {
        let is_spelt =
            ["none", "no", "nothing", "zero", "one", "two", "three", "four"].contains(&&token.to_lowercase()[..]);
        is_spelt || token.parse().is_ok_and(|count: usize| count <= rules.pegs())
    };
    let names_a_count = |token: &&str| {
        token.len() > 2 && vocabulary::words(token).iter().any(|word| Count::named(word, false).is_some())
    };
    // Marks in letters that we do not know still repeat them.
    let may_be_marks = |token: &&str| {
        let kinds = std::collections::HashSet::<char>::from_iter(token.chars()).len();
        token.chars().count() == rules.pegs() && kinds <= 3 && kinds + 1 < rules.pegs()
    };
    let (numbers, is_named) = (after.iter().filter(is_number).count(), after.iter().any(names_a_count));
    numbers >= 2
        || numbers == 1 && (is_named || rules.feedback().has_one_count())
        || is_named && rules.words().is_none()
        || after.iter().any(may_be_marks)
}

fn is_time(field: &str) -> bool {
    field.split_once(':').is_some_and(|(hours, rest)| {
        hours.parse::<u8>().is_ok() && rest.len() >= 2 && rest.starts_with(char::is_numeric)
    })
}

fn starts_like_a_clue(line: &str, rules: &Rules) -> bool {
    const MOST_FIELDS: usize = 20;
    let (first, rest) = first_field(line, rules);
    if is_date(first) || !line.contains(char::is_alphabetic) {
        return !is_date(first);
    }
    let mut later_fields =
        line.match_indices([' ', '\t', ',', ';', ':']).take(MOST_FIELDS).map(|(place, _)| &line[place..]);
    if later_fields.any(|rest| clue_text::parse(rest, rules, CountOrder::ExactFirst).is_ok()) {
        return true;
    }
    let ends_with_a_reply = reply_text::parse(rest, rules, CountOrder::ExactFirst).is_ok();
    if !rules.has_letter_symbols() {
        let colors = words(line).filter(|word| rules.color(word).is_ok()).count();
        return ends_with_a_reply || 2 * colors >= words(line).count().max(rules.pegs());
    }
    let length = first.chars().count();
    let symbols = first.chars().filter(|&c| WILDCARDS.contains(&c) || rules.color(&c.to_string()).is_ok()).count();
    // With most of the alphabet as symbols, any word is made of them.
    let is_code = symbols == length && length == rules.pegs() && rules.colors() < 20;
    let is_keys = |word: &str| 2 * word.to_lowercase().matches(['g', 'y', 'b', 'w']).count() > word.len();
    let has_prose = words(rest).any(|word| word.chars().count() >= 3 && !is_keys(word));
    let is_near = (rules.pegs().saturating_sub(2)..=rules.pegs() + 2).contains(&length);
    let has_digit = first.contains(char::is_numeric);
    is_code
        || (is_near && ends_with_a_reply)
        || (!has_prose && (has_digit || length == 1 || (is_near && 2 * symbols > length)))
}
