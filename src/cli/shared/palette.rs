//! Colors on a terminal. They only add to what the text already says.

use mastermind_lab::Rules;

/// Each color's name, and its place in the terminal's palette of 256.
const PALETTE: [(&str, u8); 12] = [
    ("red", 203),
    ("green", 77),
    ("blue", 75),
    ("yellow", 227),
    ("orange", 214),
    ("purple", 141),
    ("white", 255),
    ("cyan", 87),
    ("pink", 218),
    ("brown", 137),
    ("grey", 248),
    ("black", BLACK),
];
const BLACK: u8 = 16;

/// The shade of the color with this name.
pub fn by_name(name: &str) -> Option<u8> {
    PALETTE.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, shade)| shade)
}

/// The shade of a color of the board.
pub fn of_color(rules: &Rules, color: usize) -> u8 {
    let by_initial =
        |name: &str| PALETTE.iter().find(|(known, _)| known[..1].eq_ignore_ascii_case(name)).map(|&(_, shade)| shade);
    // Symbols such as RGBYOP are initials; A to F are not.
    let are_initials = rules.symbols().iter().all(|symbol| by_initial(symbol).is_some());
    let name = &rules.symbols()[color];
    if are_initials { by_initial(name) } else { by_name(name) }.unwrap_or(PALETTE[color % PALETTE.len()].1)
}

/// Sets text on a shade. The shade is the background, so that black and white show on any terminal.
pub fn painted(text: &str, shade: Option<u8>) -> String {
    let Some(shade) = shade else { return text.to_owned() };
    console::style(text).on_color256(shade).color256(if shade == BLACK { 255 } else { BLACK }).to_string()
}

/// Shows each code of the text whose pegs are the names of colors in those colors.
pub fn with_colored_codes(rules: &Rules, text: &str) -> String {
    let is_peg = |name: &str| ["?", "_"].contains(&name) || rules.symbols().iter().any(|symbol| symbol == name);
    let paint = |piece: &str| {
        let code = piece.trim_end_matches(ends_a_code);
        if code.split('+').count() != rules.pegs() || !code.split('+').all(is_peg) {
            return piece.to_owned();
        }
        let pegs: Vec<String> = code.split('+').map(|name| painted(name, by_name(name))).collect();
        pegs.join("+") + &piece[code.len()..]
    };
    text.split_inclusive(ends_a_code).map(paint).collect()
}

fn ends_a_code(character: char) -> bool {
    character.is_whitespace() || ".,:>()".contains(character)
}
