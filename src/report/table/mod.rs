//! A table of text, and its formats. Nothing here knows of Mastermind.

mod columns;
pub(super) mod escape;
mod formats;
mod latex;
mod latex_text;

pub(super) use columns::Record;
pub use columns::Table;
