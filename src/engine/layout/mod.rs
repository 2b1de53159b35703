//! Codes laid out in memory so that one vector scores many of them.
//!
//! | type | scores |
//! |---|---|
//! | [`Columns`] | one guess against 32 candidates |
//! | [`CandidateBits`] | one guess against 256 candidates |
//! | [`Arrangements`] | 32 guesses of one multiset against one candidate |
//! | [`ArrangementBits`] | 256 guesses of one multiset against one candidate |

mod arrangement_bits;
mod arrangements;
mod candidate_bits;
mod candidate_multisets;
mod columns;
mod guess_multisets;
mod reply_layout;
mod tally;

pub(crate) use arrangement_bits::{BLOCKS_A_BATCH, Batch, RowNumbers};
pub(crate) use arrangements::{Arrangements, Block};
pub(crate) use candidate_bits::{BlockRows, CandidateBits, Rows, RowsByChunk};
pub(crate) use candidate_multisets::CandidateMultisets;
pub(crate) use columns::Columns;
pub(crate) use guess_multisets::{GuessMultiset, GuessMultisets};
pub(crate) use reply_layout::ReplyLayout;
pub(crate) use tally::Tally;
