//! Runs a program, and exchanges lines with it under a time limit.

#[cfg(unix)]
mod group;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod running;
#[cfg(unix)]
mod timer;

pub(super) use running::Process;
