//! A formula whose term is a Python function. Its values are fetched a run of sizes at a time, and kept.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use mastermind_lab::{Choice, Code, Error, Figure, Formula, Greedy, Part, Position, Result, Strategy};
use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use crate::errors::in_python;

/// A term that reads a share under a prior is seldom asked the same twice.
const MOST_RUNS_KEPT: usize = 1 << 16;

/// The inputs but the size, each 0 if the term does not read it: `N`, the bits of `p`, `exact`, `misplaced`, `win`, `turn`.
type Inputs = [u64; 6];

pub struct Term {
    /// Has the methods `values` and `check`, as `_heuristic.Term` does.
    function: Py<PyAny>,
    reads: [bool; 6],
    /// The sizes that are fetched together.
    run: usize,
    /// By their first size.
    runs: RwLock<FxHashMap<(usize, Inputs), Vec<f64>>>,
    /// A part whose term was no number, perhaps because it raised an exception.
    suspect: Mutex<Option<(usize, Inputs)>>,
}

impl Term {
    pub fn new(function: Py<PyAny>, reads: [bool; 6], run: usize) -> Self {
        Self { function, reads, run: run.max(1), runs: RwLock::default(), suspect: Mutex::default() }
    }

    fn of(&self, part: &Part) -> f64 {
        // The engine notices what is read, and shares its tables accordingly.
        let read = |place: usize, value: &dyn Fn() -> u64| if self.reads[place] { value() } else { 0 };
        let inputs = [
            read(0, &|| part.candidates() as u64),
            read(1, &|| part.share().to_bits()),
            read(2, &|| part.exact() as u64),
            read(3, &|| part.misplaced() as u64),
            read(4, &|| part.wins().into()),
            read(5, &|| part.turn() as u64),
        ];
        let size = part.size() as usize;
        let (first, place) = (size - (size - 1) % self.run, (size - 1) % self.run);
        let kept = self
            .runs
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&(first, inputs))
            .map(|run| run.get(place).copied());
        let value = kept.unwrap_or_else(|| self.fetch(first, inputs).get(place).copied()).unwrap_or(f64::NAN);
        if value.is_nan() {
            *self.suspect.lock().unwrap_or_else(PoisonError::into_inner) = Some((size, inputs));
        }
        value
    }

    fn fetch(&self, first: usize, inputs: Inputs) -> Vec<f64> {
        let end = (first + self.run).min(if self.reads[0] { inputs[0] as usize + 1 } else { usize::MAX });
        let call =
            |py: Python| self.function.call_method1(py, "values", (first, end, as_arguments(inputs)))?.extract(py);
        // A failure, such as Ctrl-C, is not kept: the next run may fare better.
        let Ok(bytes): Result<Vec<u8>> = in_python(call) else { return Vec::new() };
        let values = Vec::from_iter(bytes.as_chunks().0.iter().map(|&value| f64::from_ne_bytes(value)));
        let mut runs = self.runs.write().unwrap_or_else(PoisonError::into_inner);
        if runs.len() >= MOST_RUNS_KEPT {
            runs.clear();
        }
        runs.insert((first, inputs), values.clone());
        values
    }

    /// The exception behind the engine's complaint, if there is one.
    fn blamed(&self, error: Error) -> Error {
        let suspect = *self.suspect.lock().unwrap_or_else(PoisonError::into_inner);
        let check = |(size, inputs)| {
            in_python(|py| self.function.call_method1(py, "check", (size, as_arguments(inputs)))).err()
        };
        suspect.and_then(check).unwrap_or(error)
    }
}

fn as_arguments([candidates, share, exact, misplaced, win, turn]: Inputs) -> (u64, f64, u64, u64, u64, u64) {
    (candidates, f64::from_bits(share), exact, misplaced, win, turn)
}

pub struct Heuristic {
    greedy: Greedy<Formula>,
    term: Arc<Term>,
}

impl Heuristic {
    pub fn new(term: Term, is_sum: bool, choice: Choice) -> Self {
        let term = Arc::new(term);
        let of_part = {
            let term = term.clone();
            move |part: &Part| term.of(part)
        };
        let formula = if is_sum { Formula::sum(of_part) } else { Formula::max(of_part) };
        Self { greedy: Greedy::new(formula).with_choice(choice), term }
    }
}

impl Strategy for Heuristic {
    fn guess(&self, position: &Position) -> Result<Code> {
        self.greedy.guess(position).map_err(|error| self.term.blamed(error))
    }

    fn is_random(&self) -> bool {
        self.greedy.is_random()
    }

    fn rank(&self, position: &Position, count: usize) -> Result<Option<Vec<Code>>> {
        self.greedy.rank(position, count).map_err(|error| self.term.blamed(error))
    }

    fn figure(&self, position: &Position, guess: Code) -> Result<Option<Figure>> {
        self.greedy.figure(position, guess)
    }
}
