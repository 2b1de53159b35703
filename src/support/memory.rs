//! How much memory the process may take, so that a job that cannot fit is refused and does not abort half way.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::error::{Error, ErrorKind, Result};

pub(crate) const MEGABYTE: u64 = 1 << 20;
const GIGABYTE: u64 = 1 << 30;

/// A smaller need is taken to fit, without asking the system.
const ALWAYS_FITS: u64 = 32 * MEGABYTE;

/// Refuses a job that needs more `bytes` than the process can get.
pub(crate) fn require(bytes: u64, job: impl Display, remedy: &str) -> Result<()> {
    let room = within_room(bytes);
    if room >= bytes {
        return Ok(());
    }
    let (needed, room) = (in_words(bytes), in_words(room));
    let message = format!("{job} needs about {needed} of memory, and there is room for {room}; {remedy}");
    Err(Error::new(ErrorKind::OutOfMemory, message))
}

/// As many of `bytes` as the process can get.
pub(crate) fn within_room(bytes: u64) -> u64 {
    if bytes <= ALWAYS_FITS { bytes } else { room().map_or(bytes, |room| room.min(bytes)) }
}

/// Writes a size as `520 MB` or `4.9 GB`.
pub(crate) fn in_words(bytes: u64) -> String {
    match bytes {
        ..GIGABYTE => format!("{} MB", bytes.div_ceil(MEGABYTE)),
        _ => format!("{:.1} GB", bytes as f64 / GIGABYTE as f64),
    }
}

/// The bytes that the tightest limit leaves. What other programs hold is not counted, since it comes and goes.
fn room() -> Option<u64> {
    let (mut system, id) = (System::new(), sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let own_memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, own_memory);
    let process = system.process(id)?;
    let machine = Some(system.total_memory() + system.total_swap()).filter(|&bytes| bytes > 0);
    let [address_space, data] = resource_limits();
    let resident = [machine, control_group_limit()].map(|limit| (limit, process.memory()));
    let mapped = [(address_space, process.virtual_memory()), (data, writable_memory().unwrap_or(0))];
    resident.into_iter().chain(mapped).filter_map(|(limit, used)| Some(limit?.saturating_sub(used))).min()
}

/// The bytes that count against `ulimit -d`. They include the threads' whole stacks, however little of them is used.
fn writable_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmData:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

/// The memory limit of a container, or of a cluster's job. `sysinfo` sees only the former.
fn control_group_limit() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let limit_of = |line: &str| {
        let (root, file, group) = match line.split_once(':')?.1.split_once(":/")? {
            ("", group) => ("/sys/fs/cgroup", "memory.max", group),
            ("memory", group) => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => return None,
        };
        let read = |group: &Path| fs::read_to_string(Path::new(root).join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group).ancestors().filter_map(read).min()
    };
    groups.lines().filter_map(limit_of).min()
}

/// What `ulimit -v` and `ulimit -d` set.
#[cfg(target_os = "linux")]
fn resource_limits() -> [Option<u64>; 2] {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current)
}

#[cfg(not(target_os = "linux"))]
fn resource_limits() -> [Option<u64>; 2] {
    [None; 2]
}
