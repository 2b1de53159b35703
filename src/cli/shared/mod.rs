//! What several commands use.

pub mod advice;
pub mod args;
pub mod clue_args;
pub mod errors;
pub mod format;
pub mod keyboard;
pub mod moves;
pub mod palette;
pub mod rules_args;
pub mod screen;
pub mod signals;
pub mod summary;
pub mod terminal;
