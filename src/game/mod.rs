//! The game itself: rules, codes, replies, scoring and notation.
//!
//! `rules` ties the rest together. `feedback` defines scoring, and `split` divides candidates by it. `rules_text` and
//! `notation` read and write text. The folders hold what a rule set may get from a file: its `words` and its `prior`.

mod code;
mod code_space;
mod feedback;
mod hints;
mod notation;
mod prepared_guess;
mod prior;
mod reply;
mod reply_ids;
mod rules;
mod rules_text;
mod split;
mod symbols;
mod words;

pub use code::Code;
pub(crate) use code::{MAX_COLORS, MAX_PEGS, earlier_alike};
pub(crate) use code_space::CodeSpace;
pub use code_space::Repeats;
pub use feedback::Feedback;
pub(crate) use hints::Hints;
pub(crate) use notation::changed_by_a_spreadsheet;
pub use prior::PriorFormat;
pub(crate) use prior::{ALL_UNITS, Weights, units_in};
pub use reply::{Mark, Move, Reply};
pub(crate) use reply_ids::{ReplyId, ReplyIds};
pub use rules::Rules;
pub(crate) use split::Split;
pub(crate) use symbols::without_accents;
pub use words::{Dropped, WordList};
