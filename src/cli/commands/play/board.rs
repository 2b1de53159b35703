//! Draws pegs and replies.

use mastermind_lab::{Code, Feedback, Mark, Repeats, Reply, Rules};

use crate::shared::palette::{self, by_name};

pub fn describe_codes(rules: &Rules) -> String {
    let pegs = rules.pegs();
    let colors: Vec<String> = (0..rules.colors()).map(|color| peg(rules, color, None)).collect();
    match (rules.words(), rules.repeats()) {
        (Some(_), _) => format!("A code is a listed word of {pegs} letters."),
        (_, Repeats::Yes) => format!("A code is {pegs} of {}, and may repeat them.", colors.concat().trim()),
        _ => format!("The secret is {pegs} of {}, all different.", colors.concat().trim()),
    }
}

/// Explains how replies are drawn.
pub fn key(rules: &Rules) -> &'static str {
    match rules.feedback() {
        Feedback::BlackOnly => "● is a peg in its right place.",
        Feedback::TotalOnly => "The reply is the number of pegs in common with the secret, wherever they stand.",
        _ if rules.is_hard() => {
            "G (green) is exact, Y (yellow) is elsewhere in the secret, B (grey) is not.\n\
             In hard mode, every later guess keeps the greens in place and uses the yellows."
        }
        kind if kind.is_peg_by_peg() => "G (green) is exact, Y (yellow) is elsewhere in the secret, B (grey) is not.",
        _ => "● is a peg in its right place, and ○ one in the wrong place.",
    }
}

/// Draws one move.
pub fn row(rules: &Rules, number: usize, guess: Code, reply: Reply) -> String {
    let pegs: String =
        (0..).zip(guess.pegs()).map(|(place, &color)| peg(rules, color.into(), reply.marks().nth(place))).collect();
    let (exact, misplaced) = (reply.exact(), reply.misplaced());
    if rules.feedback() == Feedback::TotalOnly {
        return format!("{number:>3} │ {pegs} │ {} in common", exact + misplaced);
    }
    let keys = match rules.feedback().is_peg_by_peg() {
        true => reply.to_string(),
        false => ["●".repeat(exact), "○".repeat(misplaced), "·".repeat(rules.pegs() - exact - misplaced)].concat(),
    };
    let misplaced =
        if rules.feedback() == Feedback::BlackOnly { String::new() } else { format!(", {misplaced} misplaced") };
    format!("{number:>3} │ {pegs} │ {keys}  {exact} exact{misplaced}")
}

fn peg(rules: &Rules, color: usize, mark: Option<Mark>) -> String {
    let name = &rules.symbols()[color];
    let shade = match mark {
        Some(Mark::Exact) => by_name("green"),
        Some(Mark::Misplaced) => by_name("yellow"),
        Some(Mark::Absent) => by_name("grey"),
        // Where color tells the marks, it must not also tell the pegs.
        None if name == "." || rules.feedback().is_peg_by_peg() => None,
        None => Some(palette::of_color(rules, color)),
    };
    let width = rules.symbols().iter().map(|symbol| symbol.chars().count()).max().unwrap_or(1);
    palette::painted(&format!(" {name:width$} "), shade)
}
