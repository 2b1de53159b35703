//! The files that a program's command names, which are part of what the program is.
//!
//! A command may also name a file that the program writes, such as a log. That shows by changing as soon as the program
//! plays. So a file that has changed by the first look is left out from then on, unless it is the first that is named:
//! that one is the program itself. Any other change means that someone has edited the program in the middle of a run.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::time::SystemTime;

use crate::support::text::{in_hexadecimal, quoted};
use crate::support::{Error, Result};

#[derive(Default)]
pub(crate) struct NamedFiles {
    /// In the order of the command.
    files: Vec<NamedFile>,
    has_played: bool,
}

struct NamedFile {
    path: String,
    hash: String,
    /// Its size and the time of its last change, which are far quicker to compare than its content.
    stamp: Option<(u64, SystemTime)>,
}

impl NamedFiles {
    /// A word names a file by itself, or after the `=` of an option. So do the words of a script that is given to a
    /// shell. A program that is found on the `PATH`, such as an interpreter, is not among them.
    pub fn of(command: &[String]) -> Self {
        let is_on_the_path = command.first().is_some_and(|program| !program.contains('/'));
        let mut files: Vec<NamedFile> = Vec::new();
        for word in &command[usize::from(is_on_the_path)..] {
            for path in std::iter::once(word.as_str()).chain(word.split(['=', ' ', ';'])) {
                if files.iter().all(|file| file.path != path) {
                    files.extend(NamedFile::read(path));
                }
            }
        }
        Self { files, has_played: false }
    }

    pub fn hashes(&self) -> BTreeMap<String, String> {
        self.files.iter().map(|file| (file.path.clone(), file.hash.clone())).collect()
    }

    /// The hash of the first file, which is the program itself.
    pub fn hash_of_program(&self) -> &str {
        self.files.first().map_or("", |file| &file.hash)
    }

    /// Looks at the files after the program has played, and fails if it was edited. Returns those that turn out to be
    /// its own output.
    pub fn look_again(&mut self) -> Result<Vec<String>> {
        let mut outputs = Vec::new();
        for (place, file) in self.files.iter_mut().enumerate() {
            if !file.has_changed() {
                continue;
            }
            if place == 0 || self.has_played {
                let path = quoted(&file.path);
                return Err(Error::failed(format!(
                    "was stopped, since {path} changed while it played; restore the file and resume, or play it afresh"
                )));
            }
            outputs.push(file.path.clone());
        }
        self.has_played = true;
        self.files.retain(|file| !outputs.contains(&file.path));
        Ok(outputs)
    }
}

impl NamedFile {
    /// Nothing unless it is a plain file that can be read.
    fn read(path: &str) -> Option<Self> {
        let stamp = Some(stamp_of(path)?);
        Some(Self { path: path.to_owned(), hash: hash_of(path).ok()?, stamp })
    }

    fn has_changed(&mut self) -> bool {
        let stamp = stamp_of(&self.path);
        if stamp != self.stamp && hash_of(&self.path).is_ok_and(|hash| hash == self.hash) {
            self.stamp = stamp;
        }
        stamp != self.stamp
    }
}

fn stamp_of(path: &str) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// SHA-256, a block at a time, since the file may hold a model's weights.
fn hash_of(path: &str) -> io::Result<String> {
    let (mut file, mut hash) = (BufReader::with_capacity(1 << 16, File::open(path)?), hmac_sha256::Hash::new());
    while let block @ [_, ..] = file.fill_buf()? {
        hash.update(block);
        let length = block.len();
        file.consume(length);
    }
    Ok(in_hexadecimal(&hash.finalize()))
}
