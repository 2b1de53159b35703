//! Lists in source code, such as `const pool = ['maple', 'cedar'];`, and in Hunspell dictionaries.

use super::entries::Kind;
use crate::support::text::{joined, quoted};
use crate::support::{Result, bail, ensure};

/// The strings of the text's one list in brackets, if it has any. Quotes, commas and comments are much the same in
/// most languages, and nothing else is understood.
pub(super) fn quoted_strings(text: &str) -> Result<Option<Vec<String>>> {
    let code = joined(text.lines().filter_map(|line| line.split("//").next()?.split('#').next()), " ");
    let mut lists = Vec::new();
    // A definition in a dictionary may have quotes in brackets too, but it assigns nothing.
    let is_code = code.contains('=') || code.contains("export ") || code.trim_start().starts_with(['[', '(', '{']);
    for opened in code.split(['[', '(', '{']).skip(1).filter(|_| is_code) {
        let inside = opened.split([']', ')', '}']).next().unwrap_or_default();
        let items = Vec::from_iter(inside.split(',').map(str::trim).filter(|item| !item.is_empty()));
        let strings: Vec<String> = items.iter().map_while(|item| content(item)).collect();
        // One string in brackets is more likely an argument, or part of a definition.
        if let [_, .., last] = &strings[..] {
            let is_whole = strings.len() == items.len() && inside.len() < opened.len();
            ensure!(is_whole, "the list breaks off after {}; see whether the file was cut short", quoted(last));
            lists.push(strings);
        }
    }
    if let [one, other, ..] = &lists[..] {
        let (count, one, other) = (lists.len(), quoted(&one[0]), quoted(&other[0]));
        bail!("it holds {count} lists, which start with {one} and {other}; keep one list in a file");
    }
    Ok(lists.pop())
}

/// A string without its quotes, and with escapes such as `\u00f1` read.
fn content(item: &str) -> Option<String> {
    let inner = ['"', '\'', '`'].into_iter().find_map(|quote| item.strip_prefix(quote)?.strip_suffix(quote))?;
    Some(serde_json::from_str(&format!("\"{inner}\"")).unwrap_or_else(|_| inner.to_owned()))
}

/// The stems, if the text is a Hunspell dictionary. That has the number of its stems, and then lines such as `table/SM
/// po:noun`.
pub(super) fn hunspell_stems(text: &str) -> Option<Vec<String>> {
    // An indented line is a comment too.
    let lines = Vec::from_iter(text.lines().filter(|line| !line.is_empty() && !line.starts_with(['#', ' ', '\t'])));
    let has_count = Kind::Numbers.includes(lines.first()?.trim());
    let has_flags = |line: &&&str| line.split_once('/').is_some_and(|(stem, _)| Kind::Words.includes(stem));
    let with_flags = lines.iter().filter(has_flags).count();
    let stem = |line: &&str| {
        let entry = line.split(['/', '\t']).next().unwrap_or_default();
        joined(entry.split_whitespace().take_while(|field| !field.contains(':')), " ")
    };
    let is_hunspell = with_flags > 0 && (has_count || 4 * with_flags > lines.len());
    is_hunspell.then(|| lines[has_count.into()..].iter().map(stem).collect())
}
