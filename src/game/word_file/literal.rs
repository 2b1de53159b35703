//! Lists in JSON or source code, such as `const pool = ['maple', 'cedar'];`.
//!
//! Only quotes, brackets, commas and colons are understood, which most languages share. A list is a pair of brackets
//! whose items each hold one string: alone, as a key (`"maple": 40`), under a date or a number, or in a record (`{"word": "maple"}`).

use winnow::Parser;
use winnow::combinator::{alt, delimited, repeat};
use winnow::token::{any, none_of, take_till, take_until, take_while};

use super::{Entries, is_word_header};
use crate::support::text::{joined, quoted};
use crate::support::{Result, bail, ensure};

const DEEPEST: usize = 32;

#[derive(Clone)]
enum Token<'a> {
    /// With its quotes.
    String(&'a str),
    Name(&'a str),
    Mark(char),
    Brackets(Vec<Token<'a>>),
    /// White space or a comment.
    Nothing,
}

/// `None` if the text has no list of strings in brackets.
pub(super) fn read(text: &str) -> Result<Option<Entries>> {
    let Some((tokens, is_closed)) = nested(text) else { return Ok(None) };
    let mut lists = Vec::new();
    let records: Option<Vec<&str>> =
        tokens.chunks(1).map(|line| word_of(line).filter(|_| has_brackets(line))).collect();
    match records.filter(|records| records.len() > 1) {
        // JSON Lines.
        Some(words) => lists.push(words),
        None => find_lists(&tokens, &mut lists),
    }
    lists.retain(|list| !list.is_empty());
    // One string in brackets is more likely an argument, or part of a definition.
    if lists.iter().any(|list| list.len() > 1) || !matches!(tokens[..], [Token::Brackets(_)]) {
        lists.retain(|list| list.len() > 1);
    }
    match &lists[..] {
        [] => Ok(None),
        [list] => {
            ensure!(is_closed, "a bracket is never closed; the file may have been cut short");
            Ok(Some(Entries { texts: list.iter().map(|string| content(string)).collect(), notes: Vec::new() }))
        }
        _ => bail!(
            "it holds {} lists, which start with {}; keep one list in a file, and give any further guesses in another",
            lists.len(),
            joined(lists.iter().take(2).map(|list| quoted(&content(list[0]))), " and ")
        ),
    }
}

fn token<'a>(input: &mut &'a str) -> winnow::Result<Token<'a>> {
    let string = |quote: char| {
        let character = alt((('\\', any).void(), none_of([quote, '\\', '\n']).void()));
        delimited(quote, repeat::<_, _, (), _, _>(0.., character), quote).take().map(Token::String)
    };
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    let comment = alt(((alt(("//", "#")), take_till(0.., '\n')).void(), ("/*", take_until(0.., "*/"), "*/").void()));
    alt((
        alt((take_while(1.., is_blank).void(), comment)).value(Token::Nothing),
        alt((string('"'), string('\''), string('`'))),
        take_while(1.., char::is_alphanumeric).map(Token::Name),
        any.map(Token::Mark),
    ))
    .parse_next(input)
}

/// The tokens, with those between brackets as one, and whether every bracket was closed.
fn nested(mut text: &str) -> Option<(Vec<Token<'_>>, bool)> {
    (text.contains(['[', '(', '{']) && text.contains(['"', '\'', '`'])).then_some(())?;
    let (mut outer, mut tokens) = (Vec::new(), Vec::new());
    let close = |outer: Vec<_>, tokens: &mut Vec<_>| {
        let inner = std::mem::replace(tokens, outer);
        tokens.push(Token::Brackets(inner));
    };
    while let Ok(next) = token(&mut text) {
        match next {
            Token::Mark('[' | '(' | '{') if outer.len() == DEEPEST => return None,
            Token::Mark('[' | '(' | '{') => outer.push(std::mem::take(&mut tokens)),
            Token::Mark(']' | ')' | '}') => outer.pop().into_iter().for_each(|outer| close(outer, &mut tokens)),
            Token::Nothing => {}
            other => tokens.push(other),
        }
    }
    let is_closed = outer.is_empty();
    outer.into_iter().rev().for_each(|outer| close(outer, &mut tokens));
    Some((tokens, is_closed))
}

fn items<'a, 'b>(tokens: &'b [Token<'a>]) -> impl Iterator<Item = &'b [Token<'a>]> {
    tokens.split(|token| matches!(token, Token::Mark(','))).filter(|item| !item.is_empty())
}

fn find_lists<'a>(tokens: &[Token<'a>], lists: &mut Vec<Vec<&'a str>>) {
    for call in tokens.windows(3) {
        if let [Token::String(words), Token::Mark('.'), Token::Name("split")] = call {
            lists.push(words.split([' ', ',', ';', '|']).filter(|word| word.contains(char::is_alphanumeric)).collect());
        }
    }
    for token in tokens {
        let Token::Brackets(inner) = token else { continue };
        let (words, all) = (Vec::from_iter(items(inner).filter_map(word_of)), items(inner).count());
        // Where a file was cut short, its last item may be half a string.
        let is_list = words.len() == all || words.len() > 1 && words.len() + 1 == all && !has_brackets(inner);
        if is_list && all > 0 { lists.push(words) } else { find_lists(inner, lists) }
    }
}

fn has_brackets(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| matches!(token, Token::Brackets(_)))
}

fn word_of<'a>(item: &[Token<'a>]) -> Option<&'a str> {
    match item {
        [Token::String(word)] => Some(word),
        [Token::String(key), Token::Mark(':'), Token::String(word)] if !key.contains(char::is_alphabetic) => Some(word),
        [Token::String(key), Token::Mark(':'), value @ ..] if !has_brackets(value) => Some(key),
        [Token::Brackets(record)] => word_of_record(record),
        _ => None,
    }
}

/// The string that is named as a word, or else the only one.
fn word_of_record<'a>(record: &[Token<'a>]) -> Option<&'a str> {
    let field = |item: &[Token<'a>]| match *item {
        [Token::String(key) | Token::Name(key), Token::Mark(':'), Token::String(value)] => {
            Some((is_word_header(&content(key)), value))
        }
        [Token::String(value)] => Some((false, value)),
        _ => None,
    };
    let strings: Vec<(bool, &str)> = items(record).filter_map(field).collect();
    strings.iter().find(|(is_named, _)| *is_named || strings.len() == 1).map(|&(_, value)| value)
}

/// A string without its quotes, and with escapes such as `\u00f1` read.
fn content(string: &str) -> String {
    let inner = string.trim_matches(['"', '\'', '`']);
    let unescaped = inner.contains('\\').then(|| serde_json::from_str(&format!("\"{inner}\"")).ok());
    unescaped.flatten().unwrap_or_else(|| inner.trim().to_owned())
}
