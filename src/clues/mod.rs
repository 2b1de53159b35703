//! A game in progress: reading a person's clues, advising on them, grading them, explaining contradictions, and
//! answering guesses.

mod advice;
mod cells;
mod clue;
mod clue_text;
mod codemaker;
mod contradiction;
mod file;
mod header;
mod list;
mod log;
mod marks;
mod order;
mod playing_on;
mod record;
mod reply_text;
mod review;
mod title;
mod vocabulary;

pub use advice::{Advice, Outlook, RankedGuess};
pub use cells::ClueCells;
pub use codemaker::Codemaker;
pub use contradiction::{Contradiction, Repair};
pub use list::Clues;
pub use order::CountOrder;
pub use review::{GameReview, ReviewedMove};
