//! Settles a small position of many anagrams by classes of guesses, of which there are far fewer than guesses.
//!
//! Such positions are common where pegs outnumber colors. Start at `steps`.

mod class_filter;
mod guess_classes;
mod steps;

pub(crate) use steps::ClassSearch;
