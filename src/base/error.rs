//! The one error type. Every message is a sentence for the user: the place, the fault, the remedy.

use std::path::{Path, PathBuf};

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a job was not done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The data cannot be read without guessing, or is not valid.
    #[error("{0}")]
    Input(String),
    /// The options are invalid, or the data cannot support them.
    #[error("{0}")]
    Request(String),
    /// The job is past a documented limit, or would not fit the memory cap.
    #[error("{0}")]
    Limit(String),
    /// A gallery or model file is damaged, foreign or from a newer version.
    #[error("{0}")]
    Stored(String),
    /// The operating system refused to read or write a file.
    #[error("cannot {action} {}: {source}{}", path.display(), io_remedy(source))]
    #[non_exhaustive]
    Io {
        /// What was tried, such as "read".
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        source: std::io::Error,
    },
    /// The job was stopped through [`Context::cancel`](crate::Context::cancel).
    #[error("stopped before the work was finished")]
    Cancelled,
}

impl Error {
    /// For `map_err`: `File::open(path).map_err(Error::io("read", path))`.
    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |source| Self::Io { action, path: path.to_owned(), source }
    }
}

/// Whether Windows refuses because another program, such as Excel, has the file open or locked.
pub(super) fn is_in_use(fault: &std::io::Error) -> bool {
    cfg!(windows) && matches!(fault.raw_os_error(), Some(32 | 33))
}

fn io_remedy(source: &std::io::Error) -> &'static str {
    use std::io::ErrorKind::*;
    match source.kind() {
        _ if is_in_use(source) => ". Close it in the other program.",
        NotFound | InvalidFilename => ". Check the spelling and the folder.",
        PermissionDenied => ". Check its permissions, and close it in other programs.",
        StorageFull | QuotaExceeded => ". Free some disk space and try again.",
        FileTooLarge => ". Raise the limit on file sizes, or use a disk with more space.",
        IsADirectory => ". Name a file, not a folder.",
        _ => "",
    }
}
