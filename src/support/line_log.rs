//! A file that grows a line at a time, and so keeps what was done before a kill.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::{Error, Result};
use super::shutdown::uninterrupted;

pub(crate) struct LineLog {
    path: PathBuf,
    file: File,
}

impl LineLog {
    /// Opens or creates the log, and returns the lines that it holds too. A last line that a kill cut short is removed.
    pub fn open(path: &Path) -> Result<(Self, String)> {
        let open = || -> io::Result<_> {
            let (file, mut bytes) = (File::options().create(true).append(true).open(path)?, fs::read(path)?);
            let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            if whole < bytes.len() {
                bytes.truncate(whole);
                File::options().write(true).open(path)?.set_len(whole as u64)?;
            }
            Ok((Self { path: path.to_owned(), file }, String::from_utf8_lossy(&bytes).into_owned()))
        };
        uninterrupted(open).map_err(|cause| Error::writing(path, cause))
    }

    /// Adds whole lines in one write, so that threads do not interleave.
    pub fn add(&self, lines: &str) -> Result<()> {
        uninterrupted(|| (&self.file).write_all(lines.as_bytes())).map_err(|cause| Error::writing(&self.path, cause))
    }

    pub fn clear(&self) -> Result<()> {
        uninterrupted(|| File::create(&self.path)).map(drop).map_err(|cause| Error::writing(&self.path, cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_was_cut_short_never_comes_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        fs::write(&path, "whole\ncut sh").unwrap();
        let (log, lines) = LineLog::open(&path).unwrap();
        assert_eq!(lines, "whole\n");
        log.add("next\n").unwrap();
        assert_eq!(LineLog::open(&path).unwrap().1, "whole\nnext\n");
    }
}
