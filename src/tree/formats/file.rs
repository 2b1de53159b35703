use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use super::{DEEPEST, braces, dot, json, knuth, paths};
use crate::game::{Feedback, Rules};
use crate::support::files::{self, MEGABYTE};
use crate::support::{Error, Result, bail, ensure, options};
use crate::tree::{Draft, Tree};

const LARGEST_FILE: u64 = 2048 * MEGABYTE;

/// A way to write a tree as text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeFormat {
    /// Nested objects, with the rules and a format version.
    Json,
    /// The notation of Knuth's paper.
    Knuth,
    /// Nested braces, the most compact.
    Braces,
    /// One line of guesses for each secret.
    Paths,
    /// A drawing for Graphviz of the first `depth` guesses. It cannot be read back.
    Dot {
        /// The number of guesses to draw.
        depth: usize,
    },
}

impl TreeFormat {
    const NAMES: [(&str, Self); 5] = [
        ("json", Self::Json),
        ("knuth", Self::Knuth),
        ("braces", Self::Braces),
        ("paths", Self::Paths),
        ("dot", Self::Dot { depth: 2 }),
    ];

    /// Refuses rules that the format cannot hold.
    pub fn check(self, rules: &Rules) -> Result<()> {
        let most_colors = match self {
            Self::Knuth => knuth::COLORS.len(),
            Self::Braces => braces::COLORS.len(),
            _ => return Ok(()),
        };
        let fits = rules.pegs() <= 9 && rules.colors() <= most_colors && rules.words().is_none();
        ensure!(
            fits && rules.feedback() == Feedback::Standard,
            "the {self} format holds standard feedback on up to 9 pegs and {most_colors} colors, and not {rules}; \
             use json or paths"
        );
        Ok(())
    }
}

impl FromStr for TreeFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        options::choose("tree format", name, &Self::NAMES)
    }
}

impl fmt::Display for TreeFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if matches!(self, Self::Dot { .. }) { "dot" } else { options::name_of(self, &Self::NAMES) })
    }
}

impl Tree {
    /// Writes the tree. If the format cannot hold it, that is an error of the kind `InvalidInput`.
    pub fn write(&self, format: TreeFormat, mut out: impl Write) -> io::Result<()> {
        let refuse = |error: Error| io::Error::new(io::ErrorKind::InvalidInput, error);
        format.check(self.rules()).map_err(refuse)?;
        match format {
            TreeFormat::Paths => paths::write(self, &mut out),
            TreeFormat::Dot { depth } => dot::write(self, depth, &mut out),
            _ if self.distribution().len() > DEEPEST => Err(refuse(Error::input(format!(
                "the {format} format holds games of up to {DEEPEST} guesses; use paths"
            )))),
            TreeFormat::Json => json::write(self, &mut out),
            TreeFormat::Knuth => knuth::write(self, &mut out),
            TreeFormat::Braces => braces::write(self, &mut out),
        }
    }
}

/// The text of a tree, in a format that is recognised from its content. Nothing in it is trusted until it is verified.
///
/// ```
/// use mastermind_lab::TreeFile;
///
/// let file = TreeFile::new("example", "9 (11: 0, 0, 4 (22: 0, 0, 1; 2 (23); 1); 4 (12); 1)");
/// let (tree, slips) = file.verify(&"2x3".parse()?)?;
/// assert_eq!(tree.games().len(), 9);
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Clone)]
pub struct TreeFile {
    name: String,
    text: String,
}

impl TreeFile {
    /// A tree in memory, which messages call `name`.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Reads a file in UTF-8, UTF-16 or Windows-1252. The path `-` is standard input.
    pub fn read(path: &Path) -> Result<Self> {
        let name = if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() };
        Ok(Self::new(name, files::read_text_or_input(path, LARGEST_FILE)?))
    }

    /// The rules that the file states. Only `json` does.
    pub fn rules(&self) -> Result<Option<Rules>> {
        json::is_json(&self.text).then(|| json::rules(&self.text)).transpose().map_err(|error| error.at(&self.name))
    }

    /// Replays every secret. Returns the tree, and the slips in the file that did not obscure its meaning.
    ///
    /// A faulty strategy is an error of the kind [`Failed`](crate::ErrorKind::Failed).
    pub fn verify(&self, rules: &Rules) -> Result<(Tree, Vec<String>)> {
        self.draft(rules)?.replay(rules, &rules.secrets()?).map_err(|error| error.at(&self.name))
    }

    pub(crate) fn draft(&self, rules: &Rules) -> Result<Draft> {
        rules.check_size()?;
        let read = |format: TreeFormat| {
            format.check(rules)?;
            match format {
                TreeFormat::Json => json::read(&self.text, rules),
                TreeFormat::Knuth => knuth::read(&self.text, rules),
                TreeFormat::Braces => braces::read(&self.text, rules),
                TreeFormat::Paths => paths::read(&self.text, rules),
                TreeFormat::Dot { .. } => bail!("this is a drawing, which cannot be read back; use the json format"),
            }
        };
        self.format(rules).and_then(read).map_err(|error| error.at(&self.name))
    }

    fn format(&self, rules: &Rules) -> Result<TreeFormat> {
        let mut lines = self.text.lines().map(str::trim).filter(|line| !paths::is_blank(line, rules));
        let Some(first) = lines.next() else {
            bail!("the file is empty; give a tree, such as `mastermind tree` writes")
        };
        let second = lines.next();
        let after_count = first.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start();
        let opens = |line: &str| line.starts_with('(');
        let has_count = after_count.len() < first.len();
        let is_label = |text: &str| text.len() == 1 && second.is_some_and(|line| line.contains('='));
        Ok(match first {
            _ if json::is_json(&self.text) => TreeFormat::Json,
            _ if has_count && after_count.is_empty() && second.is_some_and(opens) => TreeFormat::Knuth,
            _ if paths::is_game(first, rules) => TreeFormat::Paths,
            _ if first.starts_with("digraph") => TreeFormat::Dot { depth: 0 },
            _ if has_count && (opens(after_count) || is_label(after_count)) => TreeFormat::Knuth,
            // A board with one or two secrets needs no brackets.
            "1" | "2" if second.is_none() => TreeFormat::Knuth,
            _ if first.starts_with('{') || (second.is_none() && first.bytes().all(|b| b == b'A')) => TreeFormat::Braces,
            _ => TreeFormat::Paths,
        })
    }
}

impl fmt::Debug for TreeFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeFile").field("name", &self.name).finish_non_exhaustive()
    }
}
