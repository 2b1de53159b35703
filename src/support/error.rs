use std::fmt::{self, Display};
use std::io;
use std::path::Path;

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in words that name the cause and the remedy.
///
/// Go by its [`kind`](Self::kind): the words may change. A remedy names the command line's flag, such as `--force` for
/// [`Output::overwriting`](crate::Output::overwriting).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad class of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be understood, or asks for something impossible.
    Input,
    /// A file or folder could not be read or written.
    Io,
    /// The input was understood, and something checked did not hold: a strategy failed, or a tree is faulty.
    Failed,
    /// An exhaustive search proved that no strategy meets its depth.
    Impossible,
}

impl Error {
    /// An error for input that cannot be used.
    pub fn input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, message: message.into() }
    }

    /// An error for a strategy that cannot go on, or a check that did not hold.
    pub fn failed(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Failed, message: message.into() }
    }

    /// The broad class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn impossible(message: String) -> Self {
        Self { kind: ErrorKind::Impossible, message }
    }

    pub(crate) fn reading(path: &Path, cause: &io::Error) -> Self {
        let message = format!("cannot read {}: {cause}; check the path and its permissions", path.display());
        Self { kind: ErrorKind::Io, message }
    }

    pub(crate) fn writing(path: &Path, cause: &io::Error) -> Self {
        let message = format!(
            "cannot write {}: {cause}; choose a folder that you can write to and that has room",
            path.display()
        );
        Self { kind: ErrorKind::Io, message }
    }

    /// Says where the error happened.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        cause.downcast().unwrap_or_else(|cause| Self { kind: ErrorKind::Io, message: cause.to_string() })
    }
}

/// Returns an input error.
macro_rules! bail {
    ($($message:tt)+) => { return Err($crate::support::Error::input(format!($($message)+))) };
}

/// Returns an input error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            $crate::support::bail!($($message)+);
        }
    };
}

pub(crate) use {bail, ensure};
