//! Replaces the run in a folder, so that a kill at any moment leaves the old run or the new one whole.
//!
//! The new files are written aside. One rename then makes their folder `.incoming`, and from there on the new run
//! counts: whoever next opens the folder finishes moving them. It has no `run.json` while it holds some of each.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path};

use super::{RUN_FILE, RunFile};
use crate::support::files::{self, Staging};
use crate::support::shutdown::uninterrupted;
use crate::support::{Error, Result, ensure};

const INCOMING: &str = ".incoming";
/// The replaced `run.json`, which tells what else to remove.
const EARLIER_RUN_FILE: &str = "earlier-run.json";

/// A place inside `scratch` to write the files that will go to `folder`.
pub(crate) fn stage_for(folder: &Path, scratch: &Path) -> Result<Staging> {
    finish_handover(folder)?;
    let staging = Staging::inside(scratch)?;
    Ok(if folder.join(RUN_FILE).exists() { staging.syncing() } else { staging })
}

/// Moves the staged files, which `run` lists, into `folder`.
pub(crate) fn hand_over(staging: &Staging, run: &RunFile, folder: &Path) -> Result<()> {
    staging.write(RUN_FILE, |out| {
        serde_json::to_writer_pretty(&mut *out, run)?;
        writeln!(out)
    })?;
    uninterrupted(|| {
        // Whatever can be seen to fail does so before the first file is replaced.
        for target in run.files.iter().map(|name| folder.join(name)) {
            files::create_folder(target.parent().unwrap_or(folder))?;
            ensure!(!target.is_dir(), "{} is a folder, where a file must go; move it away", target.display());
        }
        staging.rename(&folder.join(INCOMING))?;
        move_incoming(folder)
    })
}

/// The `run.json` of the run that counts in `folder`.
pub(crate) fn current_run(folder: &Path) -> Result<RunFile> {
    finish_handover(folder)?;
    let path = folder.join(RUN_FILE);
    ensure!(
        path.exists(),
        "{} holds no finished run; give a folder with a {RUN_FILE}, or finish it with `--resume`",
        folder.display()
    );
    RunFile::read(&path)
}

/// Finishes a handover that a kill cut short, if there was one.
pub(crate) fn finish_handover(folder: &Path) -> Result<()> {
    let is_pending = fs::symlink_metadata(folder.join(INCOMING)).is_ok_and(|incoming| incoming.is_dir());
    if is_pending { uninterrupted(|| move_incoming(folder)) } else { Ok(()) }
}

/// Every step can be repeated.
fn move_incoming(folder: &Path) -> Result<()> {
    let incoming = folder.join(INCOMING);
    // Keeps out a second process that found the handover under way. Some systems have no such lock.
    let _lock = File::open(&incoming).and_then(|incoming| incoming.lock().map(|()| incoming));
    if incoming.join(RUN_FILE).exists() {
        let names = RunFile::read(&incoming.join(RUN_FILE))?.files;
        move_if_there(&folder.join(RUN_FILE), &incoming.join(EARLIER_RUN_FILE))?;
        for name in names.iter().filter(|name| *name != RUN_FILE && stays_inside(name)) {
            move_if_there(&incoming.join(name), &folder.join(name))?;
        }
        let earlier = RunFile::read(&incoming.join(EARLIER_RUN_FILE)).map(|run| run.files).unwrap_or_default();
        for stale in earlier.iter().filter(|name| !names.contains(name) && stays_inside(name)).map(Path::new) {
            // A stale chart that stays is no reason to fail a finished run.
            let _ = fs::remove_file(folder.join(stale));
            let _ = stale.parent().map(|subfolder| fs::remove_dir(folder.join(subfolder)));
        }
        move_if_there(&incoming.join(RUN_FILE), &folder.join(RUN_FILE))?;
    }
    let _ = fs::remove_dir_all(incoming);
    Ok(())
}

fn move_if_there(from: &Path, to: &Path) -> Result<()> {
    match fs::rename(from, to) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound || from.exists() => Err(Error::writing(to, &cause)),
        _ => Ok(()),
    }
}

/// Whether a name from a `run.json`, which anyone may have edited, leads nowhere outside its folder.
fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}
