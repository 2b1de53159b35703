//! Tests through the public API and the command line. They are one program, so that they link once.

mod clues;
mod common;
mod conformance;
mod garbled;
mod layers;
mod optimal;
mod plug_ins;
mod rules;
mod sampling;
mod totals;
mod trees;
mod words;

#[cfg(feature = "cli")]
mod cli;
