//! What people call the parts of a clue, in the languages in which they play.

use crate::game::without_accents;
use crate::support::cells::{is_among, words_of_name};

/// What the name of a column, a key or a count says of it. The order matters: the labels up to `Unknown` may hold the
/// guess, likeliest first, and those from `Unknown` on may belong to the reply.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Guess,
    /// `code` or `word`, which is the guess unless another column is.
    Code,
    /// `try` may head the guesses, or only number them.
    Turn,
    Unknown,
    Exact,
    Misplaced,
    /// `correct` is the exact count beside a misplaced one, and may be a total otherwise.
    Right,
    /// `right colors` may be the misplaced count, or a total that includes the exact one.
    Colors,
    /// A whole reply, such as `1A2B` or `GYBBB`.
    Reply,
    /// What tells one game from another, such as its secret.
    Game,
}

// The lists are in small letters, without accents, and without a plural's `s`.
const EXACT: &str = "exact black red bull strike negra negro negre roja rojo fija toro muerto exacto exacta noir \
    rouge taureau taureaux schwarz schwarze rot rote nero neri preto preta zwart";
const MISPLACED: &str = "misplaced white cow ball blow near partial blanca blanco blanque pica vaca herido \
    coincidencia blanc blanche vache weiß weiße weiss weisse bianco bianchi branco branca wit";
const RIGHT: &str = "correct right well hit acierto bien";
const WRONG: &str = "wrong incorrect not mal";
const PLACE: &str = "place placed position pos spot location colocado colocada";
const COLORS: &str = "color colour digit letter total common";
const TURN: &str = "turn try attempt round move row step intento jugada intent turno essai versuch";
const CODE: &str = "guess guesse code word combination cccc palabra codigo combinacion tipp";
const REPLY: &str = "reply feedback result response pattern mark hint score evaluation";
const GAME: &str = "game episode puzzle secret solution target";

impl Label {
    /// The label of one name. `b` is misplaced beside `a`, as in `1A2B`, and otherwise black or bulls.
    pub fn of(name: &str, is_beside_a: bool) -> Self {
        let words = words_of_name(&without_accents(name));
        let has = |list: &str| words.iter().any(|word| is_among(list, word));
        let tells_the_game = |word: &String| is_among(GAME, word) || is_among("id no number code word", word);
        let is_exact = has(EXACT) || has(RIGHT) && has(PLACE) && !has(WRONG);
        let is_misplaced = has(MISPLACED) || has(WRONG) && has(PLACE);
        match name.trim().to_lowercase().as_str() {
            "guess" => Self::Guess,
            "b" if is_beside_a => Self::Misplaced,
            "a" | "b" | "+" | "●" => Self::Exact,
            "w" | "c" | "-" | "○" => Self::Misplaced,
            _ if is_exact && is_misplaced => Self::Unknown,
            _ if is_exact => Self::Exact,
            _ if is_misplaced => Self::Misplaced,
            _ if has(WRONG) => Self::Unknown,
            _ if has(COLORS) || has(RIGHT) && has("number") => Self::Colors,
            _ if has(RIGHT) => Self::Right,
            _ if has(GAME) && words.iter().all(tells_the_game) => Self::Game,
            _ if has(REPLY) => Self::Reply,
            _ if has(TURN) => Self::Turn,
            _ if has(CODE) => Self::Code,
            _ => Self::Unknown,
        }
    }

    /// The label of each of some names that stand together.
    pub fn of_each(names: &[impl AsRef<str>]) -> Vec<Self> {
        let has_a = names.iter().any(|name| name.as_ref().trim().eq_ignore_ascii_case("a"));
        names.iter().map(|name| Self::of(name.as_ref(), has_a)).collect()
    }

    /// Whether it names a count that has one reading.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Exact | Self::Misplaced)
    }

    pub fn is_a_count(self) -> bool {
        matches!(self, Self::Exact | Self::Misplaced | Self::Right | Self::Colors)
    }
}
