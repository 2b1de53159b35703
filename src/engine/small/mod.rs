//! Two ways to settle a position of a few candidates without a look at any multiset of guesses.
//!
//! `class_search` serves positions of many anagrams, which are common where pegs outnumber colors. `lowest_guesses` serves
//! the very smallest.

mod class_filter;
mod class_search;
mod guess_classes;
mod lowest_guesses;

pub(crate) use class_search::ClassSearch;
pub(crate) use lowest_guesses::LowestGuesses;
