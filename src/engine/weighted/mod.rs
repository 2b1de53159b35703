//! The best guess where the candidates differ in weight, so that costs are real numbers. Start at `scan`.

mod contenders;
mod estimates;
mod filter;
mod lagrangian;
mod scan;
mod survivors;

pub(crate) use scan::WeightedScan;
