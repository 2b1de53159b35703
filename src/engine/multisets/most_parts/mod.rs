//! The most parts that any guess makes of a few candidates, which a search asks for millions of sets.
//!
//! The general scans can answer this too. This code is quicker because it is set up once for a whole search. Start at `scan`.

mod scan;
mod subsets;
mod tables;

pub(crate) use subsets::{SubsetScores, WIN_COUNTS_TWICE};
pub(crate) use tables::MostParts;
