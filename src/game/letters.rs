//! How the letters of a word list are written, and which of them play as one.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::symbols::{fold, without_accents};
use crate::support::text::{joined, quoted};
use crate::support::{Result, bail, ensure};

/// The letter case of a list. Words are written in capitals, in such a way that no two small letters become one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Case {
    /// Whether `I` is the capital of `ı`, and `İ` that of `i`, as in Turkish.
    is_turkish: bool,
    /// Whether words stay in small letters, since capitals would lose a letter: `σ` and `ς` are both `Σ`.
    is_small: bool,
}

impl Case {
    /// The case that suits some words. It is the same for those words once it has been applied to them.
    pub fn of<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut letters = BTreeSet::new();
        words.for_each(|word| letters.extend(composed(word).chars()));
        let has = |letter| letters.contains(&letter);
        let small: Vec<&char> = letters.iter().filter(|&&letter| letter.is_lowercase() && letter != 'ı').collect();
        let capitals: BTreeSet<String> = small.iter().map(|letter| fold(&letter.to_string())).collect();
        // In capitals, only an `İ` can show that an `I` is Turkish.
        let hides_its_i = has('ı') && !has('i') && !has('İ');
        // A Turkish list in small letters has `ı`. Beside `i` alone, an `İ` only starts a name such as `İzmir`.
        Self { is_turkish: has('ı') || has('İ') && !has('i'), is_small: capitals.len() < small.len() || hides_its_i }
    }

    /// A word, typed in any case, as the list writes it.
    pub fn apply(self, word: &str) -> String {
        if self == Self::default() {
            return fold(word);
        }
        let word = composed(word);
        if self.is_small {
            return self.in_small_letters(&word).nfc().collect();
        }
        let capital = |letter| if matches!(letter, 'i' | 'İ') { "İ".to_owned() } else { fold(&String::from(letter)) };
        word.chars().map(capital).collect::<String>().nfc().collect()
    }

    pub fn in_small_letters(self, word: &str) -> String {
        let word = word.replace('İ', "i").replace('I', if self.is_turkish { "ı" } else { "i" });
        // The standard library knows a final sigma by the letter before it, which a clue may leave unknown.
        match word.strip_suffix('Σ').filter(|start| !start.is_empty()) {
            Some(start) => start.to_lowercase().replace('ς', "σ") + "ς",
            None => word.to_lowercase(),
        }
    }

    /// What a person should know of it.
    pub fn note(self) -> Option<&'static str> {
        if self.is_turkish {
            Some("the words have `ı` or `İ`, so `I` is the capital of `ı`, and `i` is another letter")
        } else {
            self.is_small.then_some(
                "small letters that share a capital stay apart; to play two as one, add a rule such as `alike=ς/σ`",
            )
        }
    }
}

/// Most programs make `i` and a separate dot of a small `İ`, and no composed form joins those.
fn composed(word: &str) -> String {
    if word.is_ascii() { word.to_owned() } else { word.replace("i\u{307}", "İ").nfc().collect() }
}

/// The rules `accents` and `alike`, for one list.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Merging {
    pub folds_accents: bool,
    /// Each letter that plays as another, in the list's case.
    alike: BTreeMap<char, char>,
}

impl Merging {
    /// `alike` is the value of that rule, such as `ё/е+й/и`.
    pub fn new(folds_accents: bool, alike: Option<&str>, case: Case) -> Result<Self> {
        let mut merging = Self { folds_accents, alike: BTreeMap::new() };
        for pair in alike.into_iter().flat_map(|pairs| pairs.split('+')) {
            let sides = pair.split_once('/').map(|(from, to)| [from, to].map(|side| case.apply(side.trim())));
            let letters = sides.and_then(|[from, to]| Some((only_letter(&from)?, only_letter(&merging.plain(&to))?)));
            let Some((from, to)) = letters else {
                bail!("{} is not two letters; write `alike=A/B+C/D` for A to play as B, and C as D", quoted(pair));
            };
            let earlier = (from != to).then(|| merging.alike.insert(from, to)).flatten();
            ensure!(earlier.is_none_or(|earlier| earlier == to), "`{from}` cannot play as two letters; give it one");
        }
        for (from, to) in &merging.alike {
            if let Some(last) = merging.alike.get(to) {
                bail!("`{from}` cannot play as `{to}`, which plays as `{last}`; name the letter that both play as");
            }
        }
        Ok(merging)
    }

    /// The letters that a word of the list plays as.
    pub fn apply(&self, word: &str) -> String {
        let replaced = |word: &str| String::from_iter(word.chars().map(|c| self.alike.get(&c).copied().unwrap_or(c)));
        // A pair may name a letter with its accent, or the plain letter that others fold to.
        replaced(&self.plain(&replaced(word)))
    }

    /// The value of `alike=`, if any letters are.
    pub fn alike(&self) -> Option<String> {
        (!self.alike.is_empty()).then(|| joined(self.alike.iter().map(|(from, to)| format!("{from}/{to}")), "+"))
    }

    fn plain(&self, word: &str) -> String {
        if self.folds_accents { without_accents(word) } else { word.to_owned() }
    }
}

fn only_letter(text: &str) -> Option<char> {
    text.parse().ok().filter(|letter: &char| letter.is_alphanumeric())
}
