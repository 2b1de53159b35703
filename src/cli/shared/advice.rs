//! Candidates and advice in words, for `solve` and `play`.

use console::Term;
use mastermind_lab::{Advice, Clues, Code, Contradiction, Figure, Outlook, RankedGuess, Rules, Table, for_terminal};

use crate::shared::palette::with_colored_codes;
use crate::shared::terminal::{width_of, with_progress, wrapped};

/// Text as standard output shows it: on a terminal, wrapped between words, and with named colors in color.
pub fn shown(rules: &Rules, text: impl ToString) -> String {
    with_colored_codes(rules, &wrapped(&for_terminal(&text.to_string()), width_of(&Term::stdout())))
}

/// If no secret fits the clues, what may have gone wrong. It shows its progress, since a large board takes a while.
pub fn contradiction_in(clues: &Clues) -> mastermind_lab::Result<Option<Contradiction>> {
    with_progress(|progress| clues.contradiction_with_progress(progress))
}

/// The count, and up to `listed` codes; under a prior, the likeliest with their chances. `remedy` is how to see the rest.
pub fn describe_candidates(rules: &Rules, clues: &Clues, listed: usize, remedy: &str) -> String {
    const WIDTH: usize = 76;
    let (candidates, with_chance) = (clues.candidates(), |(code, chance): (Code, f64)| match 100.0 * chance {
        0.0 => format!("{} (0%)", rules.format(code)),
        ..0.1 => format!("{} (<0.1%)", rules.format(code)),
        percent => format!("{} ({percent:.1}%)", rules.format(code)),
    });
    let codes: Vec<String> = match rules.has_prior() && candidates.len() > 1 {
        true => clues.likeliest_first().into_iter().take(listed).map(with_chance).collect(),
        false => candidates.iter().take(listed).map(|&code| rules.format(code)).collect(),
    };
    let width = width_of(&Term::stdout()).map_or(WIDTH, |columns| WIDTH.min(columns.saturating_sub(1)));
    let a_line = width / codes.iter().map(|code| code.chars().count() + 1).max().unwrap_or(1);
    let lines: String = codes.chunks(a_line.max(1)).map(|line| format!("\n  {}", line.join(" "))).collect();
    match (candidates.len(), candidates.len() - codes.len()) {
        (1, 0) => format!("1 secret is left:{lines}"),
        (1, _) => "1 secret is left.".to_owned(),
        (count, 0) => format!("{count} secrets are left:{lines}"),
        (count, _) if codes.is_empty() => format!("{count} secrets are left."),
        (count, more) => format!("{count} secrets are left:{lines}\n  and {more} more; `{remedy}` shows them"),
    }
}

pub fn describe_advice(rules: &Rules, advice: &Advice, candidates: usize) -> String {
    let leaves = |outlook: Outlook, figure: &Option<Figure>| {
        let figure = figure.as_ref().map(|figure| format!(" ({figure})")).unwrap_or_default();
        format!("leaves at most {}, and {:.1} on average{figure}", outlook.worst, outlook.expected)
    };
    let guess = rules.format(advice.best.guess);
    match advice.best_that_can_win {
        None => format!("Next guess: {guess}. It can win, and {}.", leaves(advice.best, &advice.figure)),
        Some(other) if advice.best.worst == candidates => format!(
            "The strategy plays {guess}, which rules nothing out.\n\
             The best guess that can win is {}. It {}.",
            rules.format(other.guess),
            leaves(other, &advice.figure_that_can_win)
        ),
        Some(other) => format!(
            "Next guess: {guess}. It cannot win, but {}.\nThe best guess that can win is {}. It {}.",
            leaves(advice.best, &advice.figure),
            rules.format(other.guess),
            leaves(other, &advice.figure_that_can_win)
        ),
    }
}

pub fn ranking_table(rules: &Rules, strategy: &str, ranked: &[RankedGuess]) -> Table {
    let (outlooks, figures) =
        (|| ranked.iter().map(|one| one.outlook), || ranked.iter().map(|one| one.figure.as_ref()));
    let name = figures().flatten().next().map_or("", |figure| &figure.name);
    Table::new(format!("The best guesses by {strategy}"))
        .with_figures("rank", 1..=ranked.len())
        .with_text("guess", outlooks().map(|outlook| rules.format(outlook.guess)))
        .with_figures(name, figures().map(|figure| figure.map_or("", |figure| &figure.text)))
        .with_figures("at most", outlooks().map(|outlook| outlook.worst))
        .with_figures("on average", outlooks().map(|outlook| format!("{:.2}", outlook.expected)))
        .with_text("can win", outlooks().map(|outlook| if outlook.can_win { "yes" } else { "no" }))
}

pub fn describe_last(rules: &Rules, secret: Code) -> String {
    format!("The secret is {}, if every clue is right.", rules.format(secret))
}
