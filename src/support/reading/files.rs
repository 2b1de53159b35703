//! Reading files, with a limit on their size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::encoding::decode_text;
use crate::support::error::{Error, Result, ensure};
use crate::support::memory::MEGABYTE;

/// Fails in a browser, which has no files. Call it first: the compiler then leaves out all that follows, which keeps
/// the page small.
#[inline(always)]
pub(crate) fn need_file_system() -> Result<()> {
    ensure!(!cfg!(target_os = "unknown"), "there are no files in a browser; pass the text itself");
    Ok(())
}

/// Reads and decodes a text file of at most `limit` bytes.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    need_file_system()?;
    let file = File::open(path).map_err(|cause| Error::reading(path, cause))?;
    check_size(path, file.metadata().map_or(0, |metadata| metadata.len()), limit)?;
    read_text_from(file, path, limit)
}

/// Reads a file as [`read_text`] does, or standard input if the path is `-`.
pub(crate) fn read_text_or_input(path: &Path, limit: u64) -> Result<String> {
    if path == Path::new("-") {
        read_text_from(io::stdin(), Path::new("standard input"), limit)
    } else {
        read_text(path, limit)
    }
}

pub(crate) fn read_text_from(mut reader: impl Read, name: &Path, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    // Through `dyn`, so that the loop that reads is compiled once.
    Read::take(&mut reader as &mut dyn Read, limit + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::reading(name, cause))?;
    check_size(name, bytes.len() as u64, limit)?;
    decode_text(&bytes).map_err(|error| error.at(name.display()))
}

fn check_size(path: &Path, size: u64, limit: u64) -> Result<()> {
    let (path, megabytes) = (path.display(), limit / MEGABYTE);
    ensure!(
        size <= limit,
        "{path} is over the limit of {megabytes} MB for such a file; check that it is the right one"
    );
    Ok(())
}

/// The error for a file of a run that cannot be understood.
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
