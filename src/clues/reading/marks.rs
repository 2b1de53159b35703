//! The ways in which people write a mark for each peg.

use crate::game::Mark;

/// Each notation has its signs for absent, misplaced and exact. A reply keeps to one notation.
const NOTATIONS: [[&str; 3]; 6] = [
    ["b⬛⬜", "y🟨", "g🟩"],
    ["x", "y", "g"],
    [".", "y", "g"],
    ["0", "1", "2"],
    // The game's colors of high contrast.
    ["⬛⬜", "🟦", "🟧"],
    ["-_", "y🟨", "g🟩"],
];

pub(super) fn is_square(character: char) -> bool {
    "⬛⬜🟨🟩🟦🟧".contains(character)
}

/// The mark that a word in small letters stands for.
pub(super) fn mark_named(word: &str) -> Option<Mark> {
    match word {
        "green" | "correct" => Some(Mark::Exact),
        "yellow" | "present" | "misplaced" => Some(Mark::Misplaced),
        "grey" | "gray" | "absent" => Some(Mark::Absent),
        _ => None,
    }
}

/// A mark for each peg, or `None` for one that is unknown. The `fields` are in small letters.
pub(super) fn parse(fields: &[&str], pegs: usize) -> Option<Vec<Option<Mark>>> {
    let named = Vec::from_iter(fields.iter().filter(|&&field| field != "-").map(|field| mark_named(field)));
    if named.len() == pegs && !named.contains(&None) {
        return Some(named);
    }
    let text = fields.concat();
    // A dash may stand between the guess and its marks, where it cannot be one of them.
    let is_joiner = |marks: &&str| marks.chars().count() == pegs && (fields[0] == "-" || !marks.contains(['-', '_']));
    let text = text.strip_prefix('-').filter(is_joiner).unwrap_or(&text);
    let in_notation = |signs: &[&str; 3]| {
        // A dash is grey, unless the reply has another sign for that. Two digits are two counts.
        let has_grey = text.contains(|c| signs[0].contains(c));
        (signs[0] != "0" || pegs > 2).then_some(())?;
        let mark = |c: char| match signs.iter().position(|signs| signs.contains(c)) {
            Some(kind) => Some(Some(Mark::ALL[kind])),
            None => ("?*".contains(c) || "-_".contains(c) && has_grey).then_some(None),
        };
        text.chars().map(mark).collect::<Option<Vec<_>>>()
    };
    NOTATIONS.iter().find_map(in_notation).filter(|marks| marks.len() == pegs)
}
