//! Reading the value of one flag, and applying it.

use std::num::NonZeroUsize;
use std::path::Path;

use mastermind_lab::Output;

pub fn at_least_one(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number from 1 up")
}

/// What `--out` and `--force` ask for.
pub fn output(folder: &Path, force: bool) -> Output {
    if force { Output::new(folder).overwriting() } else { Output::new(folder) }
}

/// Overrides a setting if its flag was given.
pub fn replace<T: Clone>(setting: &mut Option<T>, flag: &Option<T>) {
    if flag.is_some() {
        setting.clone_from(flag);
    }
}

/// Overrides a list if its flag was given at least once.
pub fn replace_all(setting: &mut Vec<String>, flags: &[String]) {
    if !flags.is_empty() {
        *setting = flags.to_vec();
    }
}
