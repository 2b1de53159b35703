//! Reads a formula, or points at what is wrong with it.

use winnow::ascii::{digit0, digit1, multispace0};
use winnow::combinator::{Infix, Prefix, alt, delimited, dispatch, expression, fail, opt, preceded};
use winnow::error::{ErrMode, ParserError};
use winnow::prelude::*;
use winnow::token::{any, one_of, take_while};

use super::evaluate::{EXTREMES, Expression, FUNCTIONS};
use crate::support::text::{grouped, is_printable, joined, quoted};
use crate::support::{Error, Result, ensure};

const MOST_CHARACTERS: usize = 1000;
const MOST_NESTED: usize = 32;

/// The variables that a formula may use.
pub(crate) struct Names<'a, V> {
    /// The variable that a name stands for.
    pub find: &'a dyn Fn(&str) -> Option<V>,
    /// The names, for a message.
    pub listed: String,
}

/// Reads a formula such as `1/rank`.
pub(crate) fn parse<V>(text: &str, names: &Names<V>) -> Result<Expression<V>> {
    parse_with(text, |input| {
        let term = term(input, names)?;
        if input.trim().is_empty() { Ok(term) } else { stop(input, "expected one of `+ - * / ^`") }
    })
}

/// Reads `sum(TERM)` or `max(TERM)`. It gives the first word, in small letters, and the term.
pub(crate) fn parse_call<V>(text: &str, names: &Names<V>) -> Result<(String, Expression<V>)> {
    parse_with(text, |input| call(input, names))
}

fn parse_with<T>(text: &str, whole: impl FnOnce(&mut &str) -> Parsed<T>) -> Result<T> {
    let length = text.chars().count();
    ensure!(
        length <= MOST_CHARACTERS,
        "the formula has {} characters; shorten it to {}",
        grouped(length),
        grouped(MOST_CHARACTERS)
    );
    let parsed = check_nesting(text).and_then(|()| whole(&mut &*text));
    parsed.map_err(|fault| match fault {
        ErrMode::Backtrack(fault) | ErrMode::Cut(fault) => fault.pointed_at(text),
        ErrMode::Incomplete(_) => Error::input("the formula is incomplete; finish it"),
    })
}

/// What is wrong, and where.
#[derive(Debug)]
struct Fault {
    /// The bytes from there to the end.
    left: usize,
    message: String,
}

type Parsed<T> = ModalResult<T, Fault>;

fn stop<T>(at: &str, message: impl Into<String>) -> Parsed<T> {
    Err(ErrMode::Cut(Fault { left: at.trim_start().len(), message: message.into() }))
}

fn check_nesting(text: &str) -> Parsed<()> {
    let mut depth = 0_usize;
    for (index, bracket) in text.match_indices(['(', ')']) {
        depth = if bracket == "(" { depth + 1 } else { depth.saturating_sub(1) };
        if depth > MOST_NESTED {
            return stop(&text[index..], format!("brackets are nested more than {MOST_NESTED} deep; use fewer"));
        }
    }
    Ok(())
}

fn call<V>(input: &mut &str, names: &Names<V>) -> Parsed<(String, Expression<V>)> {
    let start = *input;
    let fold = opt(word).parse_next(input)?.unwrap_or_default().to_lowercase();
    if !["sum", "max"].contains(&&*fold) {
        return stop(start, "a formula starts with `sum` or `max`, as in `sum(n^2)`");
    }
    expect(input, '(', "expected `(` and a term, as in `sum(n^2)`")?;
    let term = term(input, names)?;
    close(input)?;
    if !input.trim().is_empty() {
        return stop(
            input,
            format!("a formula is one `{fold}(...)`, and nothing can follow; put the whole term inside it"),
        );
    }
    Ok((fold, term))
}

fn term<V>(input: &mut &str, names: &Names<V>) -> Parsed<Expression<V>> {
    use Expression as E;
    // A sign binds less tightly than a power, so `-n^2` is `-(n^2)`.
    let sign = dispatch! {any;
        '-' => Prefix(5, |_, a| Ok(E::Function(|a| -a, Box::new(a)))),
        '+' => Prefix(5, |_, a| Ok(a)),
        _ => fail,
    };
    let operator = dispatch! {any;
        '+' => Infix::Left(1, |_, a, b| Ok(E::apply(|a, b| a + b, a, b))),
        '-' => Infix::Left(1, |_, a, b| Ok(E::apply(|a, b| a - b, a, b))),
        '*' => Infix::Left(3, |_, a, b| Ok(E::apply(|a, b| a * b, a, b))),
        '/' => Infix::Left(3, |_, a, b| Ok(E::apply(|a, b| a / b, a, b))),
        '^' => Infix::Right(7, |_, a, b| Ok(E::apply(libm::pow, a, b))),
        _ => fail,
    };
    let operand = |input: &mut &str| operand(input, names);
    expression(operand).prefix(preceded(multispace0, sign)).infix(preceded(multispace0, operator)).parse_next(input)
}

fn operand<V>(input: &mut &str, names: &Names<V>) -> Parsed<Expression<V>> {
    let start = input.trim_start();
    if let Some(number) = opt(number).parse_next(input)? {
        return if number.is_finite() {
            Ok(Expression::Number(number))
        } else {
            stop(start, "this number is too large")
        };
    }
    if takes(input, '(') {
        let inner = term(input, names)?;
        return close(input).map(|()| inner);
    }
    match opt(alt((word, name_in_quotes))).parse_next(input)? {
        Some(name) => named(name, start, input, names),
        None if start.starts_with(['-', '+']) => fail(input),
        None if start.starts_with('*') => stop(start, "expected a number, a name or `(`; a power is written `n^2`"),
        None => stop(start, "expected a number, a name or `(`"),
    }
}

/// A variable, or a function with its arguments.
fn named<V>(name: &str, start: &str, input: &mut &str, names: &Names<V>) -> Parsed<Expression<V>> {
    fn find<T: Copy>(name: &str, known: &[(&str, T)]) -> Option<T> {
        known.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, meaning)| meaning)
    }
    if let Some(variable) = (names.find)(name) {
        return Ok(Expression::Variable(variable));
    }
    let first_argument = |input: &mut &str| {
        expect(input, '(', &format!("expected `(` after `{name}`"))?;
        term(input, names)
    };
    let called = if let Some(function) = find(name, &FUNCTIONS) {
        Expression::Function(function, Box::new(first_argument(input)?))
    } else if let Some(extreme) = find(name, &EXTREMES) {
        let mut so_far = first_argument(input)?;
        expect(input, ',', &format!("expected `,`: `{name}` compares two or more values, as in `{name}(n,10)`"))?;
        loop {
            so_far = Expression::apply(extreme, so_far, term(input, names)?);
            if !takes(input, ',') {
                break so_far;
            }
        }
    } else {
        let variables = &names.listed;
        let functions = joined(FUNCTIONS.map(|(name, _)| name).into_iter().chain(EXTREMES.map(|(name, _)| name)), " ");
        return stop(
            start,
            format!("unknown name {}; use `{variables}`, or the functions `{functions}`", quoted(name)),
        );
    };
    close(input).map(|()| called)
}

fn number(input: &mut &str) -> Parsed<f64> {
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    preceded(multispace0, (digits, opt(exponent)).take().parse_to()).parse_next(input)
}

fn word<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    preceded(multispace0, take_while(1.., |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '_'))
        .parse_next(input)
}

fn name_in_quotes<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    delimited((multispace0, '"'), take_while(1.., |c| c != '"'), '"').parse_next(input)
}

fn takes(input: &mut &str, symbol: char) -> bool {
    input.trim_start().strip_prefix(symbol).map(|rest| *input = rest).is_some()
}

fn expect(input: &mut &str, symbol: char, otherwise: &str) -> Parsed<()> {
    if takes(input, symbol) { Ok(()) } else { stop(input, otherwise) }
}

fn close(input: &mut &str) -> Parsed<()> {
    let otherwise = match input.trim_start().chars().next() {
        None => "a bracket is still open; close it with `)`",
        Some(next) if next.is_ascii_alphanumeric() || next == '(' => "expected an operator; a product is written `2*n`",
        Some(',') => "expected `)`: only `min` and `max` inside a term take several values, and decimals have a point",
        Some(_) => "expected `)` or one of `+ - * / ^`",
    };
    expect(input, ')', otherwise)
}

impl Fault {
    /// Its message, and under it the text around its place, with a caret.
    fn pointed_at(self, text: &str) -> Error {
        const AROUND: usize = 36;
        let place = text[..text.len() - self.left].chars().count();
        let (skipped, shown) = (place.saturating_sub(AROUND), |c: char| if is_printable(c) { c } else { ' ' });
        let excerpt: String = text.chars().skip(skipped).take(2 * AROUND).map(shown).collect();
        let before = if skipped > 0 { "..." } else { "" };
        let caret = " ".repeat(before.len() + place - skipped) + "^";
        Error::input(format!("at character {}: {}\n  {before}{excerpt}\n  {caret}", place + 1, self.message))
    }
}

impl ParserError<&str> for Fault {
    type Inner = Self;

    fn from_input(input: &&str) -> Self {
        Self { left: input.trim_start().len(), message: "expected a number, a name or `(`".to_owned() }
    }

    fn into_inner(self) -> std::result::Result<Self, Self> {
        Ok(self)
    }
}
