//! The functions of a formula, and its value.
//!
//! The functions come from `libm`, which unlike those of `f64` gives the same bits on every platform.

pub(crate) type Function = fn(f64) -> f64;
pub(crate) type Operation = fn(f64, f64) -> f64;

pub(super) const FUNCTIONS: [(&str, Function); 5] =
    [("log2", libm::log2), ("ln", libm::log), ("sqrt", f64::sqrt), ("exp", libm::exp), ("abs", f64::abs)];

/// Of two or more arguments. Unlike `f64::min` they hide no NaN.
pub(super) const EXTREMES: [(&str, Operation); 2] = [("min", libm::fminimum), ("max", libm::fmaximum)];

/// Arithmetic over variables of the type `V`.
pub(crate) enum Expression<V> {
    Number(f64),
    Variable(V),
    Function(Function, Box<Self>),
    Operation(Operation, Box<[Self; 2]>),
}

impl<V> Expression<V> {
    pub(super) fn apply(operation: Operation, left: Self, right: Self) -> Self {
        Self::Operation(operation, Box::new([left, right]))
    }

    /// Its value, where `read` gives that of a variable.
    pub fn value(&self, read: &impl Fn(&V) -> f64) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(variable) => read(variable),
            Self::Function(function, argument) => function(argument.value(read)),
            Self::Operation(operation, operands) => operation(operands[0].value(read), operands[1].value(read)),
        }
    }

    /// Its variables, as often as each appears.
    pub fn variables(&self) -> Vec<&V> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Variable(variable) => vec![variable],
            Self::Function(_, argument) => argument.variables(),
            Self::Operation(_, operands) => operands.iter().flat_map(Self::variables).collect(),
        }
    }
}
