//! The names and functions of a formula, and its value for one part.
//!
//! The functions come from `libm`, which unlike those of `f64` gives the same bits on every platform.

use crate::engine::Part;

pub(super) type Variable = fn(&Part) -> f64;
pub(super) type Function = fn(f64) -> f64;
pub(super) type Operation = fn(f64, f64) -> f64;

pub(super) const VARIABLES: [(&str, Variable); 7] = [
    ("n", |part| part.size()),
    ("N", |part| part.candidates()),
    ("p", |part| part.share()),
    ("exact", |part| part.exact() as f64),
    ("misplaced", |part| part.misplaced() as f64),
    ("win", |part| part.wins().into()),
    ("turn", |part| part.turn() as f64),
];

pub(super) const FUNCTIONS: [(&str, Function); 5] =
    [("log2", libm::log2), ("ln", libm::log), ("sqrt", f64::sqrt), ("exp", libm::exp), ("abs", f64::abs)];

/// Of two or more arguments. Unlike `f64::min` they hide no NaN.
pub(super) const EXTREMES: [(&str, Operation); 2] = [("min", libm::fminimum), ("max", libm::fmaximum)];

pub(super) enum Expression {
    Number(f64),
    Variable(Variable),
    Function(Function, Box<Self>),
    Operation(Operation, Box<[Self; 2]>),
}

impl Expression {
    pub fn apply(operation: Operation, left: Self, right: Self) -> Self {
        Self::Operation(operation, Box::new([left, right]))
    }

    pub fn value(&self, part: &Part) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(read) => read(part),
            Self::Function(function, argument) => function(argument.value(part)),
            Self::Operation(operation, operands) => operation(operands[0].value(part), operands[1].value(part)),
        }
    }
}
