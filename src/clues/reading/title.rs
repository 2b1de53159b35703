//! Tells a title from a clue that is badly written. A line is a title only if it has nothing that a clue has.

use super::marks::{is_square, mark_named};
use super::vocabulary::Label;
use crate::game::Rules;

/// Whether a line that cannot be read may have been meant as a clue. Such a line is never skipped.
pub(super) fn may_be_a_clue(line: &str, rules: &Rules) -> bool {
    let fields = Vec::from_iter(line.split_whitespace().filter(|field| !is_a_date_or_time(field)));
    let words = fields.iter().flat_map(|field| field.split(|c: char| !c.is_alphanumeric()));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_lowercase));
    // `Wordle 900 3/6`, as the game writes it above a grid.
    let is_a_score = |field: &str| field.len() <= 5 && field.chars().nth(1) == Some('/');
    if words.is_empty() || matches!(fields[..], [name, _, .., last] if name.len() > 5 && is_a_score(last)) {
        return line.contains(|c| is_square(c) || "●○".contains(c));
    }

    // Titles are made of words too, so in a word game only a first word with little after it counts as a guess.
    let searched = if rules.words().is_none() { words.len() } else { usize::from(words.len() <= 2) };
    let has_a_guess = words[..searched].iter().any(|word| rules.parse_guess(word).is_ok())
        || words.iter().filter(|word| rules.color(word).is_ok()).count() + 1 >= rules.pegs().max(3);

    // A title may have one number after a word, as in `Game 3`, where that could be no reply.
    let is_a_number = |word: &&String| word.contains(char::is_numeric) && word.len() > 2 || word.parse::<u8>().is_ok();
    let numbers = Vec::from_iter(words.iter().filter(is_a_number));
    let takes_one = rules.feedback().has_one_count() || Label::of_each(&words).iter().any(|label| label.is_a_count());
    let has_counts =
        numbers.len() > 1 || numbers.iter().any(|&it| takes_one || *it == words[0] || it.parse::<u32>().is_err());

    // Marks in letters that we do not know still repeat them.
    let distinct = |word: &str| word.char_indices().filter(|&(place, c)| !word[..place].contains(c)).count();
    let repeats = |word: &str| word.len() == rules.pegs() && distinct(word) + 1 < word.len();
    let signs = if rules.feedback().is_peg_by_peg() { "gybx-_.?*" } else { "bw-+_?*" };
    let are_marks = |text: &str| text.chars().all(|c| signs.contains(c));
    let is_a_row = |word: &String| word.len() > 2 && are_marks(word) || repeats(word) || mark_named(word).is_some();
    let has_marks =
        words.iter().any(is_a_row) || are_marks(&words[words.len() - 1]) || are_marks(fields[fields.len() - 1]);
    has_a_guess || has_counts || has_marks || line.contains(|c| is_square(c) || "{●○".contains(c))
}

fn is_a_date_or_time(field: &str) -> bool {
    let is_date = field.len() >= 8 && field.matches(['-', '/', '.']).count() == 2;
    let is_time = field.find(':').is_some_and(|colon| colon <= 2 && field.len() >= colon + 3);
    (is_date || is_time) && field.trim_end_matches([',', ';']).chars().all(|c| c.is_ascii_digit() || "-/.:".contains(c))
}
