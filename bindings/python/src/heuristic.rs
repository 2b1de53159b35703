//! A formula whose term is a Python function. Its values are fetched a batch of sizes at a time, and kept.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};

use mastermind_lab::{Choice, Code, Error, Figure, Formula, Greedy, Origin, Part, Position, Result, Strategy};
use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use crate::errors::in_python;
use crate::running::runs_started;

/// A term that reads a share under a prior is seldom asked the same twice.
const MOST_BATCHES_KEPT: usize = 1 << 16;

/// The inputs but the size, each 0 if the term does not read it: `N`, the bits of `p`, `exact`, `misplaced`, `win`, `turn`.
type Inputs = [u64; 6];

pub struct Term {
    /// Has the methods `values` and `check`, as `_heuristic.Term` does.
    function: Arc<Py<PyAny>>,
    reads: [bool; 6],
    /// The sizes that are fetched together.
    batch: usize,
    /// By their first size.
    batches: RwLock<FxHashMap<(usize, Inputs), Vec<f64>>>,
    /// A part whose term was no number, perhaps because it raised an exception.
    suspect: Mutex<Option<(usize, Inputs)>>,
    /// The run in which a fetch was cut short, as by Ctrl-C, and why. The function is then called no more.
    interruption: OnceLock<(u64, Error)>,
}

impl Term {
    pub fn new(function: Arc<Py<PyAny>>, reads: [bool; 6], batch: usize) -> Self {
        let (batches, suspect, interruption) = Default::default();
        Self { function, reads, batch: batch.max(1), batches, suspect, interruption }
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
        let (first, place) = (size - (size - 1) % self.batch, (size - 1) % self.batch);
        let kept = self
            .batches
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&(first, inputs))
            .map(|batch| batch.get(place).copied());
        let value = kept.unwrap_or_else(|| self.fetch(first, inputs).get(place).copied()).unwrap_or(f64::NAN);
        if value.is_nan() {
            *self.suspect.lock().unwrap_or_else(PoisonError::into_inner) = Some((size, inputs));
        }
        value
    }

    fn fetch(&self, first: usize, inputs: Inputs) -> Vec<f64> {
        if self.interruption.get().is_some() {
            return Vec::new();
        }
        let end = (first + self.batch).min(if self.reads[0] { inputs[0] as usize + 1 } else { usize::MAX });
        let call =
            |py: Python| self.function.call_method1(py, "values", (first, end, as_arguments(inputs)))?.extract(py);
        let bytes: Vec<u8> = in_python(call).unwrap_or_else(|error| {
            self.interruption.get_or_init(|| (runs_started(), error));
            Vec::new()
        });
        let values = Vec::from_iter(bytes.as_chunks().0.iter().map(|&value| f64::from_ne_bytes(value)));
        let mut batches = self.batches.write().unwrap_or_else(PoisonError::into_inner);
        if batches.len() >= MOST_BATCHES_KEPT {
            batches.clear();
        }
        batches.insert((first, inputs), values.clone());
        values
    }

    /// The exception behind the engine's complaint, if there is one.
    fn blamed(&self, error: Error) -> Error {
        if let Some((_, interruption)) = self.interruption.get() {
            return interruption.clone();
        }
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
    is_sum: bool,
    choice: Choice,
    tabulated: Mutex<Arc<Tabulated>>,
}

/// A term, with the strategy that holds its tables.
struct Tabulated {
    greedy: Greedy<Formula>,
    term: Arc<Term>,
}

impl Tabulated {
    fn new(term: Term, is_sum: bool, choice: Choice) -> Arc<Self> {
        let term = Arc::new(term);
        let of_part = {
            let term = term.clone();
            move |part: &Part| term.of(part)
        };
        let formula = if is_sum { Formula::sum(of_part) } else { Formula::max(of_part) };
        Arc::new(Self { greedy: Greedy::new(formula).with_choice(choice), term })
    }
}

impl Heuristic {
    pub fn new(term: Term, is_sum: bool, choice: Choice) -> Self {
        Self { is_sum, choice, tabulated: Mutex::new(Tabulated::new(term, is_sum, choice)) }
    }

    fn ask<T>(&self, question: impl FnOnce(&Greedy<Formula>) -> Result<T>) -> Result<T> {
        let tabulated = self.tabulated();
        question(&tabulated.greedy).map_err(|error| tabulated.term.blamed(error))
    }

    /// An interruption leaves holes in the tables, so a later run starts them afresh.
    fn tabulated(&self) -> Arc<Tabulated> {
        let mut tabulated = self.tabulated.lock().unwrap_or_else(PoisonError::into_inner);
        let Term { function, reads, batch, interruption, .. } = &*tabulated.term;
        if interruption.get().is_some_and(|&(interrupted, _)| interrupted < runs_started()) {
            *tabulated = Tabulated::new(Term::new(function.clone(), *reads, *batch), self.is_sum, self.choice);
        }
        tabulated.clone()
    }
}

impl Strategy for Heuristic {
    fn guess(&self, position: &Position) -> Result<Code> {
        self.ask(|greedy| greedy.guess(position))
    }

    fn is_random(&self) -> bool {
        self.tabulated().greedy.is_random()
    }

    fn rank(&self, position: &Position, count: usize) -> Result<Option<Vec<Code>>> {
        self.ask(|greedy| greedy.rank(position, count))
    }

    fn figure(&self, position: &Position, guess: Code) -> Result<Option<Figure>> {
        self.ask(|greedy| greedy.figure(position, guess))
    }

    fn origin(&self) -> Origin {
        Origin::Heuristic
    }
}
