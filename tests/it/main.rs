//! Tests through the public API and the command line. They are one program, so that they link once.

mod cancelling;
#[cfg(feature = "charts")]
mod charts;
mod clue_files;
mod clues;
mod codemaker;
mod common;
mod conformance;
mod formulas;
mod garbled;
mod hard_mode;
mod imports;
mod large_boards;
mod layers;
mod library;
mod optimal;
mod packaging;
mod players;
mod plug_ins;
mod prior_files;
mod priors;
#[cfg(feature = "cli")]
mod published_files;
mod review;
mod rules;
mod sampling;
mod totals;
mod trees;
mod versions;
mod word_files;
mod words;

#[cfg(feature = "cli")]
mod cli;
