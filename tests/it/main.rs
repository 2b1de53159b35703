//! Tests through the public API and the command line. They are one program, so that they link once.

mod common;
mod conformance;
mod plug_ins;
mod rules;
mod sampling;
mod totals;

#[cfg(feature = "cli")]
mod cli;
