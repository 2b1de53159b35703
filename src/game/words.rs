//! Word lists as codes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::symbols::{Symbols, fold, without_accents};
use super::{Code, Dropped, MAX_COLORS, MAX_PEGS, Repeats};
use crate::support::files;
use crate::support::memory::MEGABYTE;
use crate::support::text::{content_hash, counted, joined, quoted};
use crate::support::{Error, Result, bail, ensure};

const LARGEST_FILE: u64 = 256 * MEGABYTE;

/// The secrets and further guesses of a word game. Cloning one is cheap.
///
/// ```
/// use mastermind_lab::{Rules, WordList};
///
/// let (words, dropped) = WordList::parse("año\nsol\nSOL\nmar\nluna", "ola", Some(3))?;
/// assert_eq!(dropped.count(), 2);
/// let rules = &Rules::parse_sweep("words:feedback=wordle", Some(&words))?[0];
/// assert_eq!((rules.secret_count(), rules.guess_count()), (3, 4));
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WordList(Arc<Lists>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Lists {
    length: usize,
    alphabet: Symbols,
    secrets: Vec<Code>,
    /// The secrets too.
    guesses: Vec<Code>,
    hash: String,
    /// If accents are folded, how the words that had any were written.
    accented: Option<BTreeMap<Code, String>>,
    /// The lists before the rules thinned or folded them.
    as_read: Option<WordList>,
}

impl WordList {
    /// Reads the secrets, and any further guesses, from files. See [`parse`](Self::parse).
    pub fn read(secrets: impl AsRef<Path>, guesses: Option<&Path>, length: Option<usize>) -> Result<(Self, Dropped)> {
        let (secrets, read) = (secrets.as_ref(), |path| files::read_text(path, LARGEST_FILE));
        let name = |path: &Path| Some(path.display().to_string());
        let further = guesses.map(read).transpose()?.unwrap_or_default();
        Self::from_texts([(&read(secrets)?, name(secrets)), (&further, guesses.and_then(name))], length)
    }

    /// Reads words, or numbers, by the structure of their text: one a line or several, a column of a table, the quoted
    /// strings of a list in source code or JSON, or the stems of a Hunspell dictionary. `#` starts a comment.
    ///
    /// `length` picks the words of one length. Without it, nine in ten of the secrets must have the same length.
    pub fn parse(secrets: &str, guesses: &str, length: Option<usize>) -> Result<(Self, Dropped)> {
        Self::from_texts([(secrets, None), (guesses, None)], length)
    }

    /// The secrets and the further guesses, each with what messages call it.
    fn from_texts([secrets, guesses]: [(&str, Option<String>); 2], length: Option<usize>) -> Result<(Self, Dropped)> {
        let mut dropped = Dropped::default();
        let (further, words) = (dropped.sift(guesses.0, &guesses.1)?, dropped.sift(secrets.0, &secrets.1)?);
        let build = || {
            let length = length.map_or_else(|| usual_length(&words, dropped.are_numbers), Ok)?;
            ensure!(
                (1..=MAX_PEGS).contains(&length),
                "words of {length} letters cannot be played; use 1 to {MAX_PEGS}"
            );
            let [words, further] = [words, further].map(|words| dropped.keep_distinct(words, length));
            ensure!(!words.is_empty(), ["pegs"], "no word has {}; choose another length", counted(length, "letter"));
            Self::from_words(&words, &further, length)
        };
        let list = build().map_err(|error| secrets.1.iter().fold(error, Error::at))?;
        Ok((list, dropped))
    }

    /// The lists that [`as_read`](Self::as_read) gave. They are our own, so no word is taken for a heading.
    pub(crate) fn from_saved<'a>(lists: [impl IntoIterator<Item = &'a str>; 2]) -> Result<Self> {
        let [secrets, guesses] = lists.map(|words| BTreeSet::from_iter(words.into_iter().map(fold)));
        let length = secrets.first().map_or(0, |word| word.chars().count());
        ensure!(
            (1..=MAX_PEGS).contains(&length)
                && secrets.iter().chain(&guesses).all(|word| word.chars().count() == length),
            "the saved words are missing, or differ in length; restore the file"
        );
        Self::from_words(&secrets, &guesses, length)
    }

    fn from_words(secrets: &BTreeSet<String>, guesses: &BTreeSet<String>, length: usize) -> Result<Self> {
        let letters: BTreeSet<char> = secrets.iter().chain(guesses).flat_map(|word| word.chars()).collect();
        let size = letters.len();
        ensure!(size <= MAX_COLORS, "the words use {size} different letters; keep to words in at most {MAX_COLORS}");
        let mut letters = Vec::from_iter(letters);
        // Decomposed, an accented letter sorts right after its base letter: N, Ñ, O.
        letters.sort_by_cached_key(|&letter| std::iter::once(letter).nfd().collect::<String>());
        let colors: BTreeMap<char, u8> = letters.iter().copied().zip(0..).collect();
        let codes = |words: &mut dyn Iterator<Item = &String>| {
            let code = |word: &String| Code::from_slice(&word.chars().map(|c| colors[&c]).collect::<Vec<_>>());
            Vec::from_iter(words.map(code).collect::<BTreeSet<Code>>())
        };
        let alphabet = Symbols::checked(letters.iter().map(char::to_string).collect())?;
        let hash = content_hash(&format!("{}\n\n{}\n", joined(secrets, "\n"), joined(secrets.union(guesses), "\n")));
        let (secrets, guesses) = (codes(&mut secrets.iter()), codes(&mut secrets.union(guesses)));
        Ok(Self(Arc::new(Lists { length, alphabet, secrets, guesses, hash, accented: None, as_read: None })))
    }

    /// The SHA-256 hash of the words that were read, which tells lists apart however their files were saved.
    pub fn content_hash(&self) -> &str {
        &self.0.hash
    }

    /// The secrets and the further guesses, from which [`from_saved`](Self::from_saved) makes the same lists.
    pub(crate) fn as_read(&self) -> [Vec<String>; 2] {
        let lists = self.0.as_read.as_ref().unwrap_or(self);
        let letters = lists.alphabet().names();
        let spell = |code: &Code| code.pegs().iter().map(|&color| letters[usize::from(color)].as_str()).collect();
        let further = lists.guesses().iter().filter(|guess| lists.secrets().binary_search(guess).is_err());
        [lists.secrets().iter().map(spell).collect(), further.map(spell).collect()]
    }

    /// The words that remain when accents are folded, if they are, and `repeats` applies to letters.
    pub(super) fn as_played(&self, repeats: Repeats, folds_accents: bool) -> Result<Self> {
        let as_read = self.0.as_read.as_ref().unwrap_or(self);
        let mut lists = if folds_accents { as_read.folded()? } else { Lists::clone(&as_read.0) };
        lists.secrets.retain(|code| repeats == Repeats::Yes || !code.has_repeats());
        lists.guesses.retain(|code| repeats != Repeats::No || !code.has_repeats());
        ensure!(!lists.secrets.is_empty(), "every word repeats a letter; allow repeats");
        Ok(Self(Arc::new(Lists { hash: as_read.0.hash.clone(), as_read: Some(as_read.clone()), ..lists })))
    }

    /// Words that differ in their accents alone become one, which is written as the first secret among them is.
    fn folded(&self) -> Result<Lists> {
        let written = self.as_read();
        let [secrets, guesses] =
            written.each_ref().map(|words| words.iter().map(|word| without_accents(word)).collect());
        if let Some(word) = written.iter().flatten().find(|word| without_accents(word).chars().count() != self.length())
        {
            bail!("{} has an accent that counts as a letter; drop the word, or `accents`", quoted(word));
        }
        let lists = Arc::unwrap_or_clone(Self::from_words(&secrets, &guesses, self.length())?.0);
        let mut accented = BTreeMap::new();
        for word in written.into_iter().flatten() {
            let plain = without_accents(&word);
            let colors: Result<Vec<u8>> =
                plain.chars().map(|letter| lists.alphabet.find(&letter.to_string())).collect();
            accented.entry(Code::from_slice(&colors?)).or_insert((word != plain).then_some(word));
        }
        let accented = accented.into_iter().filter_map(|(code, word)| Some((code, word?))).collect();
        Ok(Lists { accented: Some(accented), ..lists })
    }

    pub(super) fn folds_accents(&self) -> bool {
        self.0.accented.is_some()
    }

    /// How a word was written, if it has lost an accent.
    #[inline]
    pub(super) fn accented(&self, code: Code) -> Option<&str> {
        self.0.accented.as_ref()?.get(&code).map(String::as_str)
    }

    pub(super) fn in_plain_letters(&self) -> Self {
        Self(Arc::new(Lists { accented: self.folds_accents().then(BTreeMap::new), ..Lists::clone(&self.0) }))
    }

    pub(super) fn length(&self) -> usize {
        self.0.length
    }

    pub(super) fn alphabet(&self) -> &Symbols {
        &self.0.alphabet
    }

    pub(super) fn secrets(&self) -> &[Code] {
        &self.0.secrets
    }

    pub(super) fn guesses(&self) -> &[Code] {
        &self.0.guesses
    }
}

fn usual_length(words: &[String], are_numbers: bool) -> Result<usize> {
    let mut counts = BTreeMap::new();
    for word in words {
        *counts.entry(word.chars().count()).or_insert(0) += 1;
    }
    match counts.iter().max_by_key(|&(_, count)| count) {
        None => bail!("there are no words; give a list with one word a line"),
        Some((length, _)) if are_numbers && counts.len() > 1 => bail!(
            ["pegs"],
            "the numbers differ in length; restore any leading zeros that a spreadsheet dropped, or pick one length, \
             such as {length}"
        ),
        Some((&length, &count)) if count * 10 >= words.len() * 9 => Ok(length),
        Some((length, _)) => bail!(["pegs"], "the words differ in length; pick one length, such as {length}"),
    }
}
