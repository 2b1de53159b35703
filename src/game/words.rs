//! Word lists as codes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::letters::{Case, Merging};
use super::symbols::Symbols;
use super::word_file::{self, Entries, Kind};
use super::{Code, Dropped, MAX_COLORS, MAX_PEGS, Repeats};
use crate::support::files;
use crate::support::memory::MEGABYTE;
use crate::support::table::{Commonest, commonest};
use crate::support::text::{content_hash, counted, joined, noted_at, quoted};
use crate::support::{Error, Result, ensure};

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
pub struct WordList {
    written: Arc<Written>,
    /// It is empty until a rule set takes the list, since the rules decide which letters there are.
    played: Arc<Played>,
}

/// The words as they were read, in the list's letter case and in alphabetical order.
#[derive(Debug, PartialEq, Eq)]
struct Written {
    length: usize,
    case: Case,
    secrets: Vec<String>,
    /// The guesses that are no secrets.
    further: Vec<String>,
    hash: String,
}

/// The words as the codes of one rule set.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Played {
    merging: Merging,
    alphabet: Symbols,
    secrets: Vec<Code>,
    /// The secrets too.
    guesses: Vec<Code>,
    /// How a word is written, if it plays as other letters.
    spellings: BTreeMap<Code, String>,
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
    /// A line that may or may not belong to the list is an error, which says how to settle it.
    ///
    /// `length` picks the words of one length. Without it, nine in ten of the secrets must have the same length.
    pub fn parse(secrets: &str, guesses: &str, length: Option<usize>) -> Result<(Self, Dropped)> {
        Self::from_texts([(secrets, None), (guesses, None)], length)
    }

    /// The secrets and the further guesses, each with what messages call it.
    fn from_texts([secrets, guesses]: [(&str, Option<String>); 2], length: Option<usize>) -> Result<(Self, Dropped)> {
        let mut dropped = Dropped::default();
        let in_file = |name: &Option<String>, error| name.iter().fold(error, Error::at);
        let further = dropped.sift(guesses.0).map_err(|error| in_file(&guesses.1, error))?;
        let words = dropped.sift(secrets.0).map_err(|error| in_file(&secrets.1, error))?;
        let length =
            playable_length(&words, length, dropped.are_numbers).map_err(|error| in_file(&secrets.1, error))?;
        let case = Case::of(words.words().chain(further.words()).filter(|word| word_file::length(word) == length));
        let mut keep = |entries, name: &Option<String>| {
            let (kept, notes) = dropped.keep_distinct(entries, length, case).map_err(|error| in_file(name, error))?;
            dropped.notes.extend(notes.into_iter().map(|note| name.iter().fold(note, noted_at)));
            Ok::<_, Error>(kept)
        };
        let list = Self::from_words(keep(words, &secrets.1)?, &keep(further, &guesses.1)?, length, case);
        dropped.notes.extend(case.note().map(String::from));
        Ok((list, dropped))
    }

    /// The lists that [`as_read`](Self::as_read) gave. They are our own, so no word is taken for a heading.
    pub(crate) fn from_saved<'a>(lists: [impl IntoIterator<Item = &'a str>; 2]) -> Result<Self> {
        let lists = lists.map(Vec::from_iter);
        let case = Case::of(lists.iter().flatten().copied());
        let [secrets, guesses] = lists.map(|words| BTreeSet::from_iter(words.into_iter().map(|word| case.apply(word))));
        let length = secrets.first().map_or(0, |word| word.chars().count());
        let is_whole = |word: &String| {
            word.chars().count() == length
                && word.chars().all(|c| c.is_ascii_digit() || Kind::Words.includes(&c.to_string()))
        };
        ensure!(
            (1..=MAX_PEGS).contains(&length) && secrets.iter().chain(&guesses).all(is_whole),
            "the saved words are missing, differ in length or are not all letters; restore the file"
        );
        Ok(Self::from_words(secrets, &guesses, length, case))
    }

    fn from_words(secrets: BTreeSet<String>, guesses: &BTreeSet<String>, length: usize, case: Case) -> Self {
        let hash = content_hash(&format!("{}\n\n{}\n", joined(&secrets, "\n"), joined(secrets.union(guesses), "\n")));
        let places: BTreeMap<char, u32> = alphabet_of(secrets.iter().chain(guesses)).into_iter().zip(0..).collect();
        let further = Vec::from_iter(guesses.difference(&secrets).cloned());
        let [secrets, further] = [Vec::from_iter(secrets), further].map(|mut words| {
            words.sort_by_cached_key(|word| Vec::from_iter(word.chars().map(|letter| places[&letter])));
            words
        });
        Self { written: Arc::new(Written { length, case, secrets, further, hash }), played: Arc::default() }
    }

    /// The SHA-256 hash of the words that were read, which tells lists apart however their files were saved.
    pub fn content_hash(&self) -> &str {
        &self.written.hash
    }

    /// The number of letters in each word.
    pub fn length(&self) -> usize {
        self.written.length
    }

    /// The number of secrets that were read. A rule set may play fewer, if it merges letters or forbids repeats.
    pub fn secret_count(&self) -> usize {
        self.written.secrets.len()
    }

    /// The same for the guesses, which include the secrets.
    pub fn guess_count(&self) -> usize {
        self.secret_count() + self.written.further.len()
    }

    /// The secrets and the further guesses, from which [`from_saved`](Self::from_saved) makes the same lists.
    pub(crate) fn as_read(&self) -> [&[String]; 2] {
        [&self.written.secrets, &self.written.further]
    }

    /// The words that remain when letters are merged, and `repeats` applies to them. Words that play alike become one,
    /// which is written as the first secret among them is.
    pub(super) fn as_played(&self, repeats: Repeats, merging: Merging) -> Result<Self> {
        let (mut words, mut secrets) = (BTreeMap::new(), BTreeSet::new());
        for (place, written) in self.as_read().into_iter().flatten().enumerate() {
            let letters = merging.apply(written);
            ensure!(
                letters.chars().count() == self.length(),
                "{} has an accent that counts as a letter; drop the word, or `accents`",
                quoted(written)
            );
            secrets.extend((place < self.secret_count()).then(|| letters.clone()));
            words.entry(letters).or_insert(written);
        }
        // A letter that only words with repeats have keeps its color while there is room, since chance goes by colors.
        let whole_alphabet = Some(alphabet_of(words.keys())).filter(|letters| letters.len() <= MAX_COLORS);
        let has_repeats = |word: &String| BTreeSet::from_iter(word.chars()).len() < self.length();
        secrets.retain(|word| repeats == Repeats::Yes || !has_repeats(word));
        words.retain(|word, _| repeats != Repeats::No || !has_repeats(word));
        ensure!(!secrets.is_empty(), "every word repeats a letter; allow repeats");
        let letters = whole_alphabet.unwrap_or_else(|| alphabet_of(words.keys()));
        ensure!(
            letters.len() <= MAX_COLORS,
            "the words use {} different letters, and at most {MAX_COLORS} can be played; add `:accents=fold` to the \
             rules, join letters with `:alike=A/B`, or drop words",
            letters.len()
        );

        let colors: BTreeMap<char, u8> = letters.iter().copied().zip(0..).collect();
        let code = |word: &String| Code::from_slice(&Vec::from_iter(word.chars().map(|letter| colors[&letter])));
        let respelt = words.iter().filter(|(letters, written)| letters != *written);
        let played = Played {
            merging,
            alphabet: Symbols::new(letters.iter().map(char::to_string).collect()),
            secrets: Vec::from_iter(BTreeSet::from_iter(secrets.iter().map(code))),
            guesses: Vec::from_iter(BTreeSet::from_iter(words.keys().map(code))),
            spellings: respelt.map(|(letters, &written)| (code(letters), written.clone())).collect(),
        };
        Ok(Self { written: self.written.clone(), played: Arc::new(played) })
    }

    /// The letters that a word plays as, in whatever case it is typed.
    pub(super) fn letters_of(&self, word: &str) -> String {
        self.merging().apply(&self.case().apply(word))
    }

    /// How a word is written, if it plays as other letters.
    #[inline]
    pub(super) fn spelling(&self, code: Code) -> Option<&str> {
        self.played.spellings.get(&code).map(String::as_str)
    }

    pub(super) fn in_plain_letters(&self) -> Self {
        let played = Played { spellings: BTreeMap::new(), ..Played::clone(&self.played) };
        Self { written: self.written.clone(), played: Arc::new(played) }
    }

    pub(super) fn case(&self) -> Case {
        self.written.case
    }

    pub(super) fn merging(&self) -> &Merging {
        &self.played.merging
    }

    pub(super) fn alphabet(&self) -> &Symbols {
        &self.played.alphabet
    }

    pub(super) fn secrets(&self) -> &[Code] {
        &self.played.secrets
    }

    pub(super) fn guesses(&self) -> &[Code] {
        &self.played.guesses
    }
}

/// The length that was `given`, or else the one that nine in ten of the secrets have.
fn playable_length(secrets: &Entries, given: Option<usize>, are_numbers: bool) -> Result<usize> {
    let lengths = Vec::from_iter(secrets.words().map(word_file::length));
    ensure!(!lengths.is_empty(), "there are no words; give a list with one word a line");
    let Commonest { value: usual, count } = commonest(lengths.iter().copied());
    if given.is_none() {
        ensure!(
            !are_numbers || count == lengths.len(),
            ["pegs"],
            "the numbers differ in length; restore any leading zeros that a spreadsheet dropped, or pick one length, \
             such as {usual}"
        );
        ensure!(
            count * 10 >= lengths.len() * 9,
            ["pegs"],
            "the words differ in length; pick one length, such as {usual}"
        );
    }
    let length = given.unwrap_or(usual);
    ensure!((1..=MAX_PEGS).contains(&length), "words of {length} letters cannot be played; use 1 to {MAX_PEGS}");
    ensure!(lengths.contains(&length), ["pegs"], "no word has {}; choose another length", counted(length, "letter"));
    Ok(length)
}

/// The letters of some words, in order.
fn alphabet_of<'a>(words: impl Iterator<Item = &'a String>) -> Vec<char> {
    let mut letters = Vec::from_iter(BTreeSet::from_iter(words.flat_map(|word| word.chars())));
    // Decomposed, an accented letter sorts right after its base letter: N, Ñ, O.
    letters.sort_by_cached_key(|&letter| std::iter::once(letter).nfd().collect::<String>());
    letters
}
