//! Codes and clues as the cells that the page draws.

use mastermind_lab::front_end::ClueCells;
use mastermind_lab::{Clues, Code, Move, Reply, Rules};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify, declare};
use wasm_bindgen::prelude::*;

use crate::board::{MOST_TO_SOLVE, Setup};
use crate::failure::{Cause, Result};

#[declare]
pub type Cells = Vec<String>;

/// One clue, with the cells that [`ClueCells`] describes.
#[derive(Tsify, Serialize, Deserialize)]
pub struct Row {
    pub pegs: Cells,
    pub reply: Cells,
}

#[derive(Tsify, Serialize)]
pub struct RowsRead {
    rows: Vec<Row>,
    notes: Vec<String>,
}

impl Row {
    pub fn of(rules: &Rules, played: Move) -> Self {
        ClueCells::of(rules, played).into()
    }

    pub fn all_of(rules: &Rules, moves: &[Move]) -> Vec<Self> {
        moves.iter().map(|&played| Self::of(rules, played)).collect()
    }

    /// Adds the row to `clues`. It fails if the row is no clue under these rules.
    pub fn add_to(&self, clues: &mut Clues, rules: &Rules) -> Result<()> {
        // Four pegs and two counts must not pass for five pegs and one.
        if self.pegs.len() != rules.pegs() {
            return Err(Cause::Clue.alone());
        }
        clues.add(&[&self.pegs[..], &self.reply].concat().join(" ")).map_err(Cause::Clue.of())
    }
}

impl From<ClueCells> for Row {
    fn from(cells: ClueCells) -> Self {
        Self { pegs: cells.pegs, reply: cells.reply }
    }
}

pub fn pegs_of(rules: &Rules, code: Code) -> Cells {
    Row::of(rules, Move::new(code, rules.score(code, code))).pegs
}

pub fn cells_of(rules: &Rules, guess: Code, reply: Reply) -> Cells {
    Row::of(rules, Move::new(guess, reply)).reply
}

/// The pegs of the first `most` codes.
pub fn first_of(rules: &Rules, codes: &[Code], most: usize) -> Vec<Cells> {
    codes.iter().take(most).map(|&code| pegs_of(rules, code)).collect()
}

/// Reads clues as people write them, one a line.
#[wasm_bindgen(js_name = readClues)]
pub fn read_clues(setup: Ts<Setup>, text: &str) -> Result<Ts<RowsRead>> {
    let mut clues = Clues::new(&setup.to_rust()?.rules_within(MOST_TO_SOLVE)?)?;
    let notes = clues.add_text(text).map_err(Cause::Clue.of())?;
    Ok(RowsRead { rows: clues.cells().into_iter().map(Row::from).collect(), notes }.into_ts()?)
}
