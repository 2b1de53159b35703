//! A rule set: how the page names one, what it must know to draw it, and what a browser can do with it.

use mastermind_lab::{Error, Feedback, Rules};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::{Cause, Result};
use crate::words::Words;

/// The most codes for which a browser finds a guess. A phone has one slow thread for it, and little memory.
pub const MOST_TO_SOLVE: u32 = 2_000_000;
/// The most codes for which it plays every secret, or grades a game.
pub const MOST_TO_PLAY_OUT: u32 = 300_000;
/// The memory that a search may use.
pub const MEGABYTES: u32 = 256;

#[derive(Tsify, Deserialize)]
pub struct Setup {
    rules: String,
    #[tsify(optional)]
    words: Option<Words>,
}

#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    /// The rules as the library writes them, with any preset spelt out.
    rules: String,
    pegs: usize,
    symbols: Vec<String>,
    replies: Replies,
    is_hard: bool,
    is_words: bool,
    limit: Option<u32>,
    guesses_allowed: usize,
    secrets: f64,
    can_solve: bool,
}

/// What the cells of a reply are.
#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Replies {
    Counts,
    Exact,
    Total,
    Marks,
}

impl Setup {
    pub fn rules(&self) -> Result<Rules> {
        let words = self.words.as_ref().map(Words::list).transpose()?;
        let mut rule_sets =
            Rules::parse_sweep(&self.rules, words.as_ref()).map_err(|error| match error.settings() {
                ["words"] => Cause::NoWords.alone(),
                _ => Cause::Rules.of()(error),
            })?;
        let is_a_range = || Cause::Rules.of()(Error::input("this is a range of boards; give one board"));
        rule_sets.pop().filter(|_| rule_sets.is_empty()).ok_or_else(is_a_range)
    }

    /// The rules, which are refused if they have more than `most_codes` codes.
    pub fn rules_within(&self, most_codes: u32) -> Result<Rules> {
        Some(self.rules()?).filter(|rules| is_within(rules, most_codes)).ok_or(Cause::TooLarge.alone())
    }
}

pub fn is_within(rules: &Rules, most_codes: u32) -> bool {
    rules.guess_count() <= most_codes.into()
}

#[wasm_bindgen]
pub fn describe(setup: Ts<Setup>) -> Result<Ts<Board>> {
    let rules = setup.to_rust()?.rules()?;
    let replies = match rules.feedback() {
        kind if kind.is_peg_by_peg() => Replies::Marks,
        Feedback::BlackOnly => Replies::Exact,
        Feedback::TotalOnly => Replies::Total,
        _ => Replies::Counts,
    };
    let board = Board {
        rules: rules.to_string(),
        pegs: rules.pegs(),
        symbols: rules.symbols().to_vec(),
        replies,
        is_hard: rules.is_hard(),
        is_words: rules.words().is_some(),
        limit: rules.limit(),
        guesses_allowed: rules.guesses_allowed(),
        secrets: rules.secret_count() as f64,
        can_solve: is_within(&rules, MOST_TO_SOLVE),
    };
    Ok(board.into_ts()?)
}
