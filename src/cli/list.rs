use std::io::Write;

use anyhow::Result;
use mastermind_lab::{BuiltIn, Rules, Table};

use crate::format::Format;
use crate::terminal::Verdict;

const STRATEGY_OPTIONS: &[(&str, &str)] = &[
    ("opener", "a code; best (try each distinct opener, keep the lowest total); each (enter them all)"),
    ("pool", "all legal guesses (default); consistent (only codes that can still be the secret)"),
    ("ties", "consistent (default: one that can still win, then the lowest code); lowest; random"),
    ("depth", "optimal only: N, the most guesses that any game may take"),
    ("width", "optimal only: N, the most promising guesses to try a position; gives an upper bound"),
];

const RULE_OPTIONS: &[(&str, &str)] = &[
    ("repeats", "yes (default); no; guesses (guesses may repeat a color, secrets may not)"),
    ("symbols", "a range (A-H, 0-9), a string (RGBYOP) or names (red+green+blue)"),
    ("blank", "no (default); yes adds an empty hole, written ."),
    ("limit", "N: a game longer than N guesses is lost"),
    ("feedback", "standard (default); black-only; presence; presence-marks; wordle"),
];

pub fn run(out: &mut dyn Write) -> Result<Verdict> {
    let strategies = Table::new("Strategies: -s NAME[:KEY=VALUE]...")
        .with_text("name", BuiltIn::ALL.iter().map(BuiltIn::name))
        .with_text("alias", BuiltIn::ALL.iter().map(|strategy| strategy.aliases().join(", ")))
        .with_text("plays for", BuiltIn::ALL.iter().map(BuiltIn::summary));
    let boards =
        pairs("Rules: -r BOARD[:KEY=VALUE]..., where BOARD is PEGSxCOLORS or a preset", "preset", Rules::PRESETS)
            .with_note("`-r words --words FILE` plays words. Ranges sweep boards: `-r 4x2..10`.");
    let tables = [
        strategies,
        pairs("Strategy options", "key", STRATEGY_OPTIONS),
        boards,
        pairs("Rule options", "key", RULE_OPTIONS),
    ];
    Format::Table.print_tables(tables, out)?;
    Ok(Verdict::Held)
}

fn pairs(title: &str, header: &str, rows: &[(&str, &str)]) -> Table {
    Table::new(title).with_text(header, rows.iter().map(|row| row.0)).with_text("is", rows.iter().map(|row| row.1))
}
