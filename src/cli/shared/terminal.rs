//! Standard error, and progress on it.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use console::Term;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use mastermind_lab::{Progress, for_terminal};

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
    tell_after("", message);
}

/// The same after a label of our own, which may be in color.
pub fn tell_after(label: impl Display, message: impl Display) {
    let _ = writeln!(io::stderr(), "{label}{}", for_terminal(&message.to_string()));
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

/// Does `work` while showing its progress: a bar on a terminal, and plain lines otherwise.
pub fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::new();
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let mut watcher = Watcher::new(&progress);
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                watcher.show();
            }
            watcher.finish();
        });
        let _running = running;
        work(&progress)
    })
}

struct Watcher<'a> {
    progress: &'a Progress,
    started: Instant,
    bar: Option<ProgressBar>,
    next_line: Duration,
}

impl<'a> Watcher<'a> {
    const BAR_STEPS: f64 = 1000.0;

    fn new(progress: &'a Progress) -> Self {
        Self { progress, started: Instant::now(), bar: None, next_line: Duration::from_secs(2) }
    }

    fn show(&mut self) {
        self.show_notices();
        let (elapsed, fraction) = (self.started.elapsed(), self.progress.fraction());
        let left = self.progress.time_left().filter(|left| left.as_secs() > 0);
        let left = left.map(|left| format!(", about {} left", HumanDuration(left))).unwrap_or_default();
        let status = format!("{:.0}%{left}: {}", (fraction * 100.0).floor(), self.progress.activity());
        if io::stderr().is_terminal() {
            let style = ProgressStyle::with_template("{bar:20} {wide_msg}").unwrap_or(ProgressStyle::default_bar());
            let bar = self.bar.get_or_insert_with(|| ProgressBar::new(Self::BAR_STEPS as u64).with_style(style));
            bar.set_position((fraction * Self::BAR_STEPS) as u64);
            bar.set_message(status);
        } else if elapsed >= self.next_line {
            // Ever more rarely, so that the log of a long run stays short.
            self.next_line = elapsed + (elapsed / 4).clamp(Duration::from_secs(2), Duration::from_secs(60));
            tell(status);
        }
    }

    fn show_notices(&self) {
        for notice in self.progress.take_notices() {
            let show = || tell_note(&notice);
            self.bar.as_ref().map_or_else(show, |bar| bar.suspend(show));
        }
    }

    fn finish(self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
        self.show_notices();
    }
}
