//! The game itself: rules, codes, replies, scoring and notation.

mod code;
mod code_space;
mod feedback;
mod hints;
mod letters;
mod notation;
mod prepared_guess;
mod prior;
mod prior_columns;
mod prior_draws;
mod prior_file;
mod prior_weights;
mod reply;
mod rules;
mod rules_text;
mod split;
mod symbols;
mod word_file;
mod words;

pub use code::Code;
pub(crate) use code::{MAX_COLORS, MAX_PEGS, earlier_alike};
pub(crate) use code_space::CodeSpace;
pub use feedback::Feedback;
pub(crate) use hints::Hints;
pub(crate) use notation::changed_by_a_spreadsheet;
pub(crate) use prior::{ALL_UNITS, Weights, units_in};
pub use prior_file::PriorFormat;
pub use reply::{Mark, Move, Reply};
pub(crate) use reply::{ReplyId, ReplyIds};
pub use rules::{Repeats, Rules};
pub(crate) use split::Split;
pub(crate) use symbols::without_accents;
pub use word_file::Dropped;
pub use words::WordList;
