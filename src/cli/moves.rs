//! A game as a table, for `trace` and for the review after `play`.

use std::collections::HashMap;

use anyhow::Result;
use mastermind_lab::{Code, Move, Rules, Table};

use crate::format::Format;

/// Adds a row for each move: what it left, and the most that it could have left. People get examples too.
pub fn with_moves(table: Table, rules: &Rules, game: &[Move], format: Format) -> Result<Table> {
    const LISTED: usize = 8;
    let mut candidates = rules.secrets()?;
    let (mut left, mut worst, mut listed) = (Vec::new(), Vec::new(), Vec::new());
    for played in game {
        let mut sizes = HashMap::new();
        candidates.retain(|&code| {
            let reply = rules.score(played.guess, code);
            *sizes.entry(reply).or_insert(0_usize) += 1;
            reply == played.reply
        });
        left.push(candidates.len());
        worst.push(sizes.into_values().max().unwrap_or(0));
        let codes: Vec<String> = candidates.iter().take(LISTED).map(|&code: &Code| rules.format(code)).collect();
        listed.push(if candidates.len() <= LISTED { codes.join(" ") } else { codes[..3].join(" ") + " ..." });
    }
    let table = table
        .with_figures("move", 1..=game.len())
        .with_text("guess", game.iter().map(|played| rules.format(played.guess)))
        .with_text("reply", game.iter().map(|played| played.reply))
        .with_figures("left", left)
        .with_figures("worst", worst);
    Ok(if format.is_for_programs() { table } else { table.with_text("candidates", listed) })
}
