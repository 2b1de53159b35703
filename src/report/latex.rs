//! A table for LaTeX, which fits the line that it is set on whatever text it holds.

use std::fmt::Write;

use unicode_normalization::UnicodeNormalization;

use super::Table;
use crate::support::text::{joined, printable};

/// A wider table is set in bands, one below the other, each with the columns that name a row.
const MOST_COLUMNS: usize = 12;
/// A longer cell is broken into lines.
const MOST_CHARACTERS: usize = 30;

/// Only TeX can measure the table. If it is too wide, it is set smaller and tighter, and as a last resort scaled.
const FITTING: &str = r"\footnotesize\setlength{\tabcolsep}{3pt}\sbox0{\mastermindtable}%
\ifdim\wd0>\linewidth\scriptsize\setlength{\tabcolsep}{2pt}\sbox0{\mastermindtable}\fi
\ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{\mastermindtable}}\fi\fi
\noindent\usebox0}
";

impl Table {
    /// The table as a LaTeX `tabular` that needs the `booktabs` package. The title and notes are comments.
    ///
    /// One that is wider than the line is set smaller; with `graphicx`, as small as it takes.
    pub fn to_latex(&self) -> String {
        let table = self.without_empty_columns();
        let comments = std::iter::once(&table.title).chain(&table.notes);
        let mut text: String = comments.map(|comment| format!("% {}\n", printable(comment))).collect();
        if table.rows.is_empty() {
            return text;
        }
        // A name may stand after a rank.
        let naming = if matches!(table.columns[..], [(_, true), (_, false), ..]) { 2 } else { 1 };
        let others: Vec<usize> = (naming..table.columns.len()).collect();
        let in_a_band = others.len().div_ceil(others.len().div_ceil(MOST_COLUMNS - naming).max(1));
        let alignments =
            table.columns[..naming + in_a_band].iter().map(|&(_, is_right)| if is_right { 'r' } else { 'l' });
        let _ = writeln!(text, r"{{\def\mastermindtable{{\begin{{tabular}}{{@{{}}{}@{{}}}}", joined(alignments, ""));
        let bands = others.chunks(in_a_band.max(1)).chain(others.is_empty().then_some(&[][..]));
        for (rule, band) in std::iter::once(r"\toprule").chain(std::iter::repeat(r"\midrule")).zip(bands) {
            let line =
                |cell: &dyn Fn(usize) -> String| joined((0..naming).chain(band.iter().copied()).map(cell), " & ");
            let _ = writeln!(text, "{rule}\n{} \\\\\n\\midrule", line(&|column| cell(&table.columns[column].0, false)));
            for (row, cells) in table.rows.iter().enumerate() {
                let _ = writeln!(text, r"{} \\", line(&|column| cell(&cells[column], table.is_bold(row, column))));
            }
        }
        text + "\\bottomrule\n\\end{tabular}}%\n" + FITTING
    }
}

fn cell(text: &str, is_bold: bool) -> String {
    let is_negative = text.strip_prefix('-').is_some_and(|rest| rest.trim_end_matches('%').parse::<f64>().is_ok());
    let mut set = if is_negative { format!("$-${}", escaped(&text[1..])) } else { escaped(text) };
    if text.chars().count() > MOST_CHARACTERS {
        let pieces = text.split_inclusive([':', '+', '*', '/', ',']).map(escaped);
        set = format!(r"\parbox[t]{{15em}}{{\raggedright {}\strut}}", joined(pieces, r"\allowbreak{}"));
    }
    if is_bold { format!(r"\textbf{{{set}}}") } else { set }
}

/// Text that pdfLaTeX prints as it stands, in any font encoding and with no package.
fn escaped(text: &str) -> String {
    let (mut set, mut previous) = (String::new(), ' ');
    for character in text.nfc() {
        // Two of these would be joined into a dash or a quotation mark.
        if character == previous && "-',".contains(character) {
            set += "{}";
        }
        set += &symbol(character).or_else(|| letter(character)).unwrap_or_else(|| beyond_pdflatex(character));
        previous = character;
    }
    set
}

fn symbol(character: char) -> Option<String> {
    const NAMED: [(char, &str); 22] = [
        ('\\', r"\textbackslash{}"),
        ('~', r"\textasciitilde{}"),
        ('^', r"\textasciicircum{}"),
        ('<', r"\textless{}"),
        ('>', r"\textgreater{}"),
        ('|', r"\textbar{}"),
        ('"', r"\texttt{\char34}"),
        ('±', r"$\pm$"),
        ('≈', r"$\approx$"),
        ('×', r"$\times$"),
        ('−', "$-$"),
        ('≤', r"$\le$"),
        ('≥', r"$\ge$"),
        ('·', r"$\cdot$"),
        ('²', "$^2$"),
        ('³', "$^3$"),
        ('–', "{--}"),
        ('—', "{---}"),
        ('‘', "{`}"),
        ('’', "{'}"),
        ('“', "{``}"),
        ('”', "{''}"),
    ];
    match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => Some(format!("\\{character}")),
        // Braces keep these from being read as an argument of `\\`, or joined into a ligature.
        '[' | ']' | '*' | '`' => Some(format!("{{{character}}}")),
        _ => NAMED.iter().find(|named| named.0 == character).map(|named| named.1.to_owned()),
    }
}

/// Latin and Greek letters, with their accents.
fn letter(character: char) -> Option<String> {
    let mut parts = character.nfd();
    let (base, marks) = (parts.next()?, Vec::from_iter(parts));
    match base {
        'α'..='ω' | 'Α'..='Ω' => greek(base, &marks),
        _ => latin(base, &marks),
    }
}

fn latin(base: char, marks: &[char]) -> Option<String> {
    const ABOVE: [(char, &str); 11] = [
        ('\u{300}', r"\`"),
        ('\u{301}', r"\'"),
        ('\u{302}', r"\^"),
        ('\u{303}', r"\~"),
        ('\u{304}', r"\="),
        ('\u{306}', r"\u"),
        ('\u{307}', r"\."),
        ('\u{308}', r#"\""#),
        ('\u{30a}', r"\r"),
        ('\u{30b}', r"\H"),
        ('\u{30c}', r"\v"),
    ];
    const BELOW: [(char, &str); 4] =
        [('\u{323}', r"\d"), ('\u{326}', r"\textcommabelow"), ('\u{327}', r"\c"), ('\u{331}', r"\b")];
    const OGONEK: char = '\u{328}';
    // LaTeX's default font encoding lacks the ogonek and a few letters, so these are set in one that has them.
    let in_t1 = |letter: &str| format!(r"{{\ifdefined\Umathchar\else\fontencoding{{T1}}\selectfont\fi {letter}}}");
    let command = |accents: &[(char, &'static str)], mark: char| {
        accents.iter().find(|accent| accent.0 == mark).map(|accent| accent.1)
    };
    match *marks {
        [] if "đĐðÐþÞŋŊ".contains(base) => Some(in_t1(&base.to_string())),
        [] => matches!(base, ' '..='~' | 'ß' | 'æ' | 'Æ' | 'ø' | 'Ø' | 'œ' | 'Œ' | 'ł' | 'Ł' | 'ı')
            .then(|| base.to_string()),
        _ if !base.is_ascii_alphabetic() => None,
        [OGONEK] => Some(in_t1(&format!(r"\k{{{base}}}"))),
        [mark] => Some(format!("{}{{{base}}}", command(&ABOVE, mark).or(command(&BELOW, mark))?)),
        [below, above] => Some(format!("{}{{{}{{{base}}}}}", command(&BELOW, below)?, command(&ABOVE, above)?)),
        _ => None,
    }
}

/// TeX has Greek letters only for mathematics, so they get its accents too.
fn greek(base: char, marks: &[char]) -> Option<String> {
    const SMALL: &str = r"\alpha \beta \gamma \delta \epsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \phi \chi \psi \omega";
    const CAPITALS: &str =
        r"A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P - \Sigma T \Upsilon \Phi X \Psi \Omega";
    const ACCENTS: [(char, &str); 4] =
        [('\u{300}', "grave"), ('\u{301}', "acute"), ('\u{308}', "ddot"), ('\u{342}', "tilde")];
    let (names, first) = if base.is_lowercase() { (SMALL, 'α') } else { (CAPITALS, 'Α') };
    let name = names.split(' ').nth(base as usize - first as usize)?;
    let mut set = if base.is_uppercase() && name.len() == 1 { format!(r"\mathrm{{{name}}}") } else { name.to_owned() };
    for mark in marks {
        set = format!(r"\{}{{{set}}}", ACCENTS.iter().find(|accent| accent.0 == *mark)?.1);
    }
    Some(format!("${set}$"))
}

/// XeLaTeX and LuaLaTeX get the character itself. pdfLaTeX would stop at it, and gets its number.
fn beyond_pdflatex(character: char) -> String {
    format!(r"\ifdefined\Umathchar {character}\else\texttt{{U+{:04X}}}\fi{{}}", u32::from(character))
}
