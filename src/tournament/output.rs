use std::path::{Path, PathBuf};

use crate::report::earlier_file_in;
use crate::support::files::Staging;
use crate::support::{Result, bail};

/// Where a tournament writes its files.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Output {
    folder: PathBuf,
    overwrites: bool,
}

impl Output {
    /// A folder, which is made if need be. One that already holds a run is refused.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), overwrites: false }
    }

    /// Replaces a run that the folder holds, once the new one is complete. Other files stay.
    #[must_use]
    pub fn overwriting(self) -> Self {
        Self { overwrites: true, ..self }
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Finds out, before the long work, whether the files can be written.
    pub(super) fn check(&self) -> Result<()> {
        if let Some(name) = earlier_file_in(&self.folder).filter(|_| !self.overwrites) {
            let folder = self.folder.display();
            bail!("{folder} already holds a run ({name}); choose another folder, or replace it with `--force`");
        }
        Staging::inside(&self.folder).map(drop)
    }
}
