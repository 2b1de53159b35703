//! Checks the proofs of a run: each result against its rows, the rows by `proof`, and a sample of them by a second search.

mod claim;
mod run;

pub use run::Verification;
