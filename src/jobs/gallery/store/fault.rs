//! What can go wrong with the file, and the message for each.

use std::io::{self, ErrorKind};
use std::path::Path;

use rusqlite::ErrorCode;

use super::FORMAT_VERSION;
use crate::Error;
use crate::base::notice::job;

pub(crate) type Stored<T> = Result<T, Fault>;

/// A failure that does not yet know the name of the gallery.
pub(crate) enum Fault {
    Foreign,
    Newer(i32),
    Damaged(String),
    /// The system's reason for not reading or writing.
    Refused(io::Error),
    Other(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        let refused = |kind, reason: &str| Self::Refused(io::Error::new(kind, reason));
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            Some(ErrorCode::DiskFull) => refused(ErrorKind::StorageFull, "the disk is full"),
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                refused(ErrorKind::PermissionDenied, "the file or its folder is protected")
            }
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => refused(
                ErrorKind::ResourceBusy,
                "another program has kept it locked. Close that program and try again.",
            ),
            Some(ErrorCode::SystemIoFailure) => refused(
                ErrorKind::Other,
                "the disk refused. Check that it is connected and has space, and try again.",
            ),
            Some(ErrorCode::OutOfMemory) => refused(ErrorKind::OutOfMemory, "out of memory"),
            _ => Self::Damaged(error.to_string()),
        }
    }
}

impl Fault {
    pub(super) fn error(self, path: &Path) -> Error {
        let name = path.display();
        Error::Stored(match self {
            Self::Other(error) => return error,
            Self::Refused(source) => return Error::io("use the gallery", path)(source),
            Self::Foreign => format!(
                "{name} is not a cogprint gallery, and was left as it is. Name the gallery first \
                 and the data after it; {} creates a gallery under a new name.",
                job("enrol")
            ),
            Self::Newer(version) => format!(
                "{name} is a gallery from a newer cogprint (format version {version}; this one \
                 reads up to {FORMAT_VERSION}), and was left as it is. Update cogprint."
            ),
            Self::Damaged(what) => format!(
                "the gallery {name} is damaged: {what}. Restore it from a backup, or enrol the \
                 data again in a new gallery."
            ),
        })
    }
}
