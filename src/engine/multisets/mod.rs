//! Scores the guesses a color multiset at a time. It serves every kind of feedback that counts exact pegs.
//!
//! A reply is a number of matches and an exact count. Matches do not depend on the order of a guess's pegs, so they are
//! found once for a multiset, and they sort the candidates into *groups*. A guess can only divide each group further, by
//! exact counts. That gives a lower bound for all the guesses of the multiset, and most multisets fail it.
//!
//! Start at `steps`. Each *filter* rules out single guesses without costing them.

mod bit_scan;
mod bounds;
mod byte_scan;
mod exact_counts;
mod exact_sum_filter;
mod groups;
mod incumbent;
mod lagrangian_filter;
mod memo;
mod most_parts;
mod part_size_filter;
mod partial_costs;
mod steps;

pub(crate) use exact_counts::exact_count;
pub(crate) use exact_sum_filter::{ExactSumFilter, Placed};
pub(crate) use groups::Groups;
pub(crate) use most_parts::{MostParts, SubsetScores, WIN_COUNTS_TWICE};
pub(crate) use steps::MultisetSearch;
