//! The native part of the Python package. It only carries values across: the game is in the library, and the shape that
//! users see is in the Python files. `_native.pyi` has the types.
//!
//! Every class is frozen and owns its data, so nothing that Python does with one can reach freed memory.

// Each module imports only from those before it.
mod errors;

mod running;

mod display;

mod rules;

mod position;

mod heuristic;

mod callbacks;

mod tree;

mod entrant;

mod clues;

mod results;

mod tournament;

mod codemaker;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::clues::Clues;
    #[pymodule_export]
    use crate::codemaker::{Equilibrium, confused_by, fixed_guesses};
    #[pymodule_export]
    use crate::display::{Chart, Table};
    #[pymodule_export]
    use crate::entrant::Entrant;
    #[pymodule_export]
    use crate::errors::for_terminal;
    #[pymodule_export]
    use crate::position::Position;
    #[pymodule_export]
    use crate::results::Results;
    #[pymodule_export]
    use crate::rules::Rules;
    #[pymodule_export]
    use crate::tournament::Experiment;
    #[pymodule_export]
    use crate::tree::Tree;
}
