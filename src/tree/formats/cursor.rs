//! What the readers of the two bracketed formats share.

use super::limits::{DEEPEST, too_deep};
use crate::game::{Code, Rules};
use crate::support::text::quoted;
use crate::support::{Error, Result};
use crate::tree::draft::{Draft, at_line};

/// A place in text where white space and `#` comments may stand between any two things.
pub(super) struct Cursor<'a> {
    rest: &'a str,
    pub line: usize,
    depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, depth: 0 }
    }

    /// Skips white space and comments, and returns the character after them.
    pub fn peek(&mut self) -> Option<char> {
        loop {
            let next = self.rest.chars().next()?;
            match next {
                '#' => self.rest = self.rest.trim_start_matches(|c| c != '\n'),
                _ if next.is_whitespace() || next == '\u{feff}' => {
                    self.rest = &self.rest[next.len_utf8()..];
                    // The end of the text belongs to its last line.
                    self.line += usize::from(next == '\n' && !self.rest.is_empty());
                }
                _ => return Some(next),
            }
        }
    }

    /// Passes `expected`, in either letter case, if it is next.
    pub fn eat(&mut self, expected: char) -> bool {
        let is_next = self.peek().is_some_and(|next| next.eq_ignore_ascii_case(&expected));
        self.rest = &self.rest[if is_next { expected.len_utf8() } else { 0 }..];
        is_next
    }

    pub fn expect(&mut self, expected: char) -> Result<()> {
        if self.eat(expected) { Ok(()) } else { Err(self.unexpected(&format!("`{expected}`"))) }
    }

    /// The next run of such characters, which may be empty.
    pub fn word(&mut self, belongs: fn(&char) -> bool) -> &'a str {
        self.peek();
        let (word, rest) = self.rest.split_at(self.rest.find(|c| !belongs(&c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    /// Reads a guess written in `colors`. An illegal one is the strategy's fault, and reading goes on.
    pub fn guess(&mut self, colors: &str, rules: &Rules, draft: &mut Draft) -> Result<Option<Code>> {
        let belongs = if colors.starts_with('A') { char::is_ascii_alphabetic } else { char::is_ascii_digit };
        let word = self.word(belongs);
        if word.is_empty() {
            return Err(self.unexpected("a guess"));
        }
        if self.peek().is_none() && self.depth > 0 {
            return Err(self.unexpected("more"));
        }
        let pegs: Vec<u8> = word.chars().filter_map(|c| colors.find(c.to_ascii_uppercase())).map(|n| n as u8).collect();
        let guess = rules.code(&pegs).ok();
        if guess.is_none() {
            draft.blame(self.line, format!("{} is not a legal guess under {rules}", quoted(word)));
        }
        Ok(guess)
    }

    pub fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > DEEPEST { Err(self.error(too_deep())) } else { Ok(()) }
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
    }

    pub fn unexpected(&mut self, expected: &str) -> Error {
        self.peek();
        self.error(match self.rest.lines().next() {
            None => format!("the file ends where {expected} should be; it may have been cut short"),
            Some(found) => format!("expected {expected} at {}; mend the file there", quoted(found)),
        })
    }

    pub fn error(&self, message: String) -> Error {
        at_line(self.line, Error::input(message))
    }
}

/// A code with one character of `colors` for each peg.
pub(super) fn spelled(code: Code, colors: &str) -> String {
    code.pegs().iter().map(|&color| char::from(colors.as_bytes()[usize::from(color)])).collect()
}
