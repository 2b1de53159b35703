//! Reading files with a limit on their size, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::shutdown::{Cleanup, uninterrupted};
use super::{Error, Result, ensure, text};

pub(crate) const STAGING_PREFIX: &str = ".staging-";
pub(crate) const MEGABYTE: u64 = 1 << 20;

/// Reads and decodes a text file of at most `limit` bytes.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    let file = File::open(path).map_err(|cause| Error::reading(path, &cause))?;
    check_size(path, file.metadata().map_or(0, |metadata| metadata.len()), limit)?;
    read_text_from(file, path, limit)
}

/// The same, with `-` for standard input.
pub(crate) fn read_text_or_input(path: &Path, limit: u64) -> Result<String> {
    if path == Path::new("-") {
        read_text_from(io::stdin(), Path::new("standard input"), limit)
    } else {
        read_text(path, limit)
    }
}

fn read_text_from(reader: impl Read, name: &Path, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(|cause| Error::reading(name, &cause))?;
    check_size(name, bytes.len() as u64, limit)?;
    Ok(text::decode(&bytes))
}

fn check_size(path: &Path, size: u64, limit: u64) -> Result<()> {
    let (path, megabytes) = (path.display(), limit / MEGABYTE);
    ensure!(
        size <= limit,
        "{path} is over the limit of {megabytes} MB for such a file; check that it is the right one"
    );
    Ok(())
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|cause| Error::writing(path, &cause))
}

/// A scratch folder where files are written, to be moved into place together once all are whole.
pub(crate) struct Staging {
    path: PathBuf,
    syncs: bool,
    _removal: Cleanup,
}

impl Staging {
    /// Makes the scratch folder inside `parent`, which is on the same disk as the files' destination.
    pub fn inside(parent: &Path) -> Result<Self> {
        uninterrupted(|| {
            create_folder(parent)?;
            let folder = tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(parent);
            let folder = folder.map_err(|cause| Error::writing(parent, &cause))?;
            Ok(Self { path: folder.path().to_owned(), syncs: false, _removal: Cleanup::new(|| drop(folder)) })
        })
    }

    /// Waits for each file to reach the disk. A network file system may not tell that it is full until then.
    pub fn syncing(self) -> Self {
        Self { syncs: true, ..self }
    }

    /// Writes the file `name`, which may be in a subfolder.
    pub fn write(&self, name: &str, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let path = self.path.join(name);
        let create = || fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| File::create(&path));
        let attempt = || {
            let mut file = BufWriter::with_capacity(1 << 16, uninterrupted(create)?);
            fill(&mut file)?;
            file.flush()?;
            if self.syncs { file.get_ref().sync_all() } else { Ok(()) }
        };
        attempt().map_err(|cause| Error::writing(&path, &cause))
    }

    /// Keeps the scratch folder and its files, under another name.
    pub fn rename(&self, destination: &Path) -> Result<()> {
        fs::rename(&self.path, destination).map_err(|cause| Error::writing(destination, &cause))
    }
}

/// Writes `value` as the JSON file `name` in `folder`, whole or not at all.
pub(crate) fn save_json(folder: &Path, name: &str, value: &impl serde::Serialize) -> Result<()> {
    let staging = Staging::inside(folder)?;
    staging.write(name, |file| Ok(serde_json::to_writer(file, value)?))?;
    let target = folder.join(name);
    uninterrupted(|| fs::rename(staging.path.join(name), &target)).map_err(|cause| Error::writing(&target, &cause))
}

/// Reads a file that [`save_json`] wrote.
pub(crate) fn load_json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    let file = File::open(path).map_err(|cause| Error::reading(path, &cause))?;
    serde_json::from_reader(io::BufReader::new(file)).map_err(|cause| damaged(path, cause))
}

pub(crate) fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("{} is damaged ({cause}); restore it, or play the run again", path.display()))
}

/// Refuses JSON from a later release before anything else in it is read, since the rest may have any form.
pub(crate) fn check_format_version(
    json: &str,
    latest: u32,
    unreadable: impl FnOnce(serde_json::Error) -> Error,
) -> Result<()> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format_version: u32,
    }
    let Versioned { format_version } = serde_json::from_str(json).map_err(unreadable)?;
    ensure!(
        format_version <= latest,
        "it has format version {format_version}, and this program reads up to {latest}; upgrade the program"
    );
    Ok(())
}
