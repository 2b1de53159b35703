//! Arithmetic as text, such as `n*log2(n)` or `10^zipf`, over variables that the caller names.

mod evaluate;
mod parse;

pub(crate) use evaluate::Expression;
pub(crate) use parse::{Names, parse, parse_call};
