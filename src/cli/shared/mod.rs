//! How the commands talk to a person: tables and advice on standard output, notes and progress on standard error, and
//! the keyboard.

pub mod advice;
pub mod errors;
mod format;
pub mod keyboard;
mod moves;
pub mod palette;
mod progress;
mod screen;
pub mod signals;
pub mod summary;
pub mod terminal;

pub use format::Format;
pub use moves::with_moves;
pub use progress::with_progress;
pub use screen::Screen;
pub use terminal::{Verdict, shown, tell, tell_note};
