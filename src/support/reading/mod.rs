//! The steps from a file that somebody else wrote to rows of cells. What the cells mean is for the caller to decide.
//!
//! `files` reads the bytes, `encoding` decodes them, and `table` divides the text, with `json` for that format. `cells`
//! and `numbers` know what spreadsheets do to a row and to a number.

pub(crate) mod cells;
pub(crate) mod encoding;
pub(crate) mod files;
pub(crate) mod json;
pub(crate) mod numbers;
pub(crate) mod table;
