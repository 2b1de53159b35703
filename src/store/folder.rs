//! Locks a run's folder, so that one writer at a time can change it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::handover::finish_handover;
use super::staging::{STAGING_PREFIX, Staging};
use crate::support::shutdown::{Cleanup, uninterrupted};
use crate::support::{Error, Progress, Result, bail};

/// The subfolder for the lock, the checkpoints, and files that are not yet whole.
const WORK_FOLDER: &str = "in-progress";
const LOCK_FILE: &str = "lock";

/// A run's folder, which no other writer can change for as long as this lives.
pub(crate) struct RunFolder {
    path: PathBuf,
    _unlock: Cleanup,
}

impl RunFolder {
    /// Makes the folder if need be, and finishes or clears away whatever a writer that was killed left in it.
    pub fn lock(path: &Path) -> Result<Self> {
        let lock = || {
            let work = path.join(WORK_FOLDER);
            let Some(file) = take_lock(&work).map_err(|cause| Error::writing(path, cause))? else {
                bail!("another run is writing to {}; wait for it, or choose another folder", path.display())
            };
            Ok(Cleanup::new(move || {
                let _ = fs::remove_file(work.join(LOCK_FILE));
                drop(file);
                let _ = fs::remove_dir(work);
            }))
        };
        let folder = Self { path: path.to_owned(), _unlock: uninterrupted(lock)? };
        finish_handover(path)?;
        for scratch in folder.work_entries(&|name| name.starts_with(STAGING_PREFIX)) {
            // What cannot be removed does no harm where it is.
            let _ = fs::remove_dir_all(scratch);
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn work_path(&self) -> PathBuf {
        self.path.join(WORK_FOLDER)
    }

    /// The paths in its work folder whose names are wanted.
    pub(super) fn work_entries(&self, is_wanted: &dyn Fn(&str) -> bool) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.work_path()).into_iter().flatten().flatten();
        entries.filter(|entry| entry.file_name().to_str().is_some_and(is_wanted)).map(|entry| entry.path()).collect()
    }

    /// A place to write files until all of them are whole.
    pub(super) fn stage<'a>(&self, progress: &'a Progress) -> Result<Staging<'a>> {
        Staging::inside(&self.work_path(), progress)
    }
}

/// The lock file, unless someone else holds it. The system lets go of it however its holder ends.
fn take_lock(work: &Path) -> io::Result<Option<Handle>> {
    const TRIES: usize = 100;
    let path = work.join(LOCK_FILE);
    // A holder that is done removes the file and its folder, perhaps between any two of these steps.
    for _ in 0..TRIES {
        let opened = fs::create_dir_all(work).and_then(|()| File::create(&path));
        let file = match opened {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && work.parent().is_some_and(Path::is_dir) => {
                continue;
            }
            opened => opened?,
        };
        // Some network file systems have no locks, and a run can do without.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            break;
        }
        let file = Handle::from_file(file)?;
        if Handle::from_path(&path).is_ok_and(|current| current == file) {
            return Ok(Some(file));
        }
    }
    Ok(None)
}
