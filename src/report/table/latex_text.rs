//! Any text for LaTeX. Accented letters are taken apart and set with accent commands: `ệ` becomes `\d{\^{e}}`.

use unicode_normalization::UnicodeNormalization;

/// Text that pdfLaTeX prints as it stands, in any font encoding and with no package.
pub(super) fn escaped(text: &str) -> String {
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
