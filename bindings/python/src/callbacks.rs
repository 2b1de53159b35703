//! Strategies and players that are written in Python.

use mastermind_lab::{self as lab, Code, Error, Game, Result};
use pyo3::prelude::*;

use crate::errors::in_python;
use crate::position::Position;
use crate::rules::{Rules, reply};

pub struct Strategy {
    /// Takes a native position, and returns the text of a guess.
    pub choose: Py<PyAny>,
    pub is_random: bool,
}

impl lab::Strategy for Strategy {
    fn guess(&self, position: &lab::Position) -> Result<Code> {
        let shown = Position::of(position);
        let guess: String = in_python(|py| self.choose.call1(py, (shown,))?.extract(py))?;
        position.rules().parse_guess(&guess).map_err(|fault| Error::failed(format!("returned an illegal {fault}")))
    }

    fn is_random(&self) -> bool {
        self.is_random
    }
}

pub struct Player {
    /// Takes the rules and a seed, and returns a `_player.Turns`, which has the methods `guess` and `end`.
    pub start: Py<PyAny>,
}

impl lab::Player for Player {
    fn play(&self, game: &mut Game) -> Result<()> {
        let turns = in_python(|py| self.start.call1(py, (Rules(game.rules().clone()), game.seed())))?;
        let mut last = None;
        while !game.is_over() {
            let guess: String = in_python(|py| turns.call_method1(py, "guess", (last,))?.extract(py))?;
            last = game.guess_text(&guess).ok().map(reply);
        }
        in_python(move |py| turns.call_method1(py, "end", (last,)).map(drop))
    }
}
