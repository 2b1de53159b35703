//! Text for a person: fitting it to the terminal, and writing it to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use console::Term;
use mastermind_lab::Rules;
use mastermind_lab::front_end::for_terminal;

use super::palette::with_colored_codes;

/// Whether everything that a command checked held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Held,
    Failed,
}

impl Verdict {
    pub fn of(held: bool) -> Self {
        if held { Self::Held } else { Self::Failed }
    }
}

/// Writes a line to standard error, which may be closed. Control characters are spelt out.
pub fn tell(message: impl Display) {
    tell_after("", &message.to_string());
}

/// Writes such a line after a label of the program's own, which may be in color.
pub fn tell_after(label: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{label}{}", for_terminal(message));
}

/// Tells one of the library's notes, which is a warning if it says so.
pub fn tell_note(note: &str) {
    let label = if note.starts_with("warning:") { "" } else { "note: " };
    tell(wrapped(&format!("{label}{note}"), width_of(&Term::stderr())));
}

/// The columns of a terminal; `None` for a file or a pipe.
pub fn width_of(terminal: &Term) -> Option<usize> {
    terminal.size_checked().map(|(_, columns)| columns.into())
}

/// Breaks the lines that are wider than `width` between words, and keeps their indents.
pub fn wrapped(text: &str, width: Option<usize>) -> String {
    let Some(width) = width else { return text.to_owned() };
    let wrap = |line: &str| {
        let indent = &line[..line.len() - line.trim_start().len()];
        let options = textwrap::Options::new(width).subsequent_indent(indent).break_words(false);
        textwrap::fill(line, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
    };
    Vec::from_iter(text.split('\n').map(wrap)).join("\n")
}

/// Text as standard output shows it: on a terminal, wrapped between words, and with named colors in color.
pub fn shown(rules: &Rules, text: &str) -> String {
    with_colored_codes(rules, &wrapped(&for_terminal(text), width_of(&Term::stdout())))
}
