//! Makes room for the pipes of the programs that run at once, within the system's limit on open files.

use crate::strategy::Entrant;
use crate::support::Result;

/// Raises the process's soft limit as far as `jobs` programs need. Fails if the hard limit is too low for them.
#[cfg(unix)]
pub(super) fn make_room(entrants: &[Entrant], jobs: Option<usize>) -> Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    use crate::strategy::Method;
    use crate::support::bail;

    /// A running program holds three pipes, and its watchdog one. The rest allows for some that are just starting.
    const LEAST_A_JOB: u64 = 6;
    /// What a program holds at the moment of its start, when both ends of each pipe are open.
    const MOST_A_JOB: u64 = 10;
    /// For the run's own lock, journals and results.
    const FOR_THE_RUN: u64 = 16;

    let Rlimit { current: Some(soft), maximum: hard } = getrlimit(Resource::Nofile) else { return Ok(()) };
    if !entrants.iter().any(|entrant| matches!(entrant.method(), Method::Asks | Method::Plays)) {
        return Ok(());
    }
    let jobs = jobs.unwrap_or_else(rayon::current_num_threads) as u64;
    let others = FOR_THE_RUN + std::fs::read_dir("/dev/fd").map_or(0, |open| open.count() as u64);
    let raise_to = |files: u64| {
        files <= soft || setrlimit(Resource::Nofile, Rlimit { current: Some(files), maximum: hard }).is_ok()
    };
    let least = others + LEAST_A_JOB * jobs;
    let ample = (others + MOST_A_JOB * jobs).min(hard.unwrap_or(u64::MAX));
    // A system may refuse less than its hard limit, as macOS does, so the lower number is tried too.
    if raise_to(ample.max(least)) || raise_to(least) {
        return Ok(());
    }
    let allowed = hard.filter(|&hard| hard < least).unwrap_or(soft);
    let remedy = match allowed.saturating_sub(others) / LEAST_A_JOB {
        0 => "raise that limit".to_owned(),
        fitting => format!("run at most {fitting} at once, or raise that limit"),
    };
    bail!(["jobs"], "{jobs} jobs need about {least} open files, and `ulimit -n` allows {allowed}; {remedy}")
}

/// Other systems have no such limit, or run no programs.
#[cfg(not(unix))]
pub(super) fn make_room(_: &[Entrant], _: Option<usize>) -> Result<()> {
    Ok(())
}
