//! The SQLite file. Every format version written by a release must stay readable.
//!
//! `gallery` and `sequences` are the truth. Tables named `cache_…` are derived from those two, and
//! bear the version of the program that made them; any other version makes them anew.

mod cache;
mod fault;
mod sequences;
mod settings;

use std::fs::{self, OpenOptions};
use std::io::ErrorKind;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::Gallery;
use crate::{Error, Result};
pub(super) use cache::{Person, people_of};
pub(super) use fault::{Fault, Stored};

/// "CogP", in the header of the file.
const APPLICATION_ID: i32 = 0x436F_6750;
pub(super) const FORMAT_VERSION: i32 = 1;

/// How long to wait for another process, which may be fitting a model to a large gallery.
const PATIENCE: Duration = Duration::from_secs(600);

const TABLES: &str = "
CREATE TABLE gallery (
    alphabet TEXT NOT NULL,         -- a JSON list of the symbols
    ordered INTEGER NOT NULL,
    unswept INTEGER NOT NULL,       -- 1 from forgetting someone until the file is rewritten
    model_origin TEXT NOT NULL,     -- prior, shipped, given or own
    model_authors INTEGER NOT NULL, -- how many were enrolled when the model was chosen
    model BLOB NOT NULL             -- a model file, with its calibration
);
CREATE TABLE sequences (
    id INTEGER PRIMARY KEY,
    author TEXT NOT NULL,
    session TEXT NOT NULL,
    cohort INTEGER NOT NULL,        -- 1 if pattern scores are standardised on it
    digest BLOB NOT NULL,           -- the first 8 bytes of the SHA-256 of symbols
    symbols BLOB NOT NULL,          -- one byte each, an index into the alphabet
    intervals TEXT,                 -- a JSON list of seconds
    attributes TEXT NOT NULL,       -- a JSON object
    UNIQUE (author, session)
);
CREATE INDEX sequences_by_digest ON sequences (digest);
CREATE INDEX sequences_by_spelling ON sequences (author COLLATE NOCASE);";

/// A gallery inside a transaction.
#[derive(Clone, Copy)]
pub(super) struct Store<'a>(&'a Connection);

impl Gallery {
    /// Runs `work` on one state of the gallery. It gets `None` before the first enrolment.
    pub(super) fn read<T>(&self, work: impl FnOnce(Option<Store>) -> Stored<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, |store, is_blank| {
            work((!is_blank).then_some(store))
        })
    }

    /// Makes all of `work`'s changes or none, in a gallery that has had an enrolment.
    pub(super) fn change<T>(&self, work: impl FnOnce(Store) -> Stored<T>) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, |store, is_blank| {
            if is_blank { Err(self.is_empty().into()) } else { work(store) }
        })
    }

    /// As [`Self::change`], after making the file and its tables if need be. `work` is told so.
    pub(super) fn create_and_change<T>(
        &self,
        work: impl FnOnce(Store, bool) -> Stored<T>,
    ) -> Result<T> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, OWNER_ONLY);
        // An existing file is never opened here: closing it would drop this process's locks on it.
        if let Err(fault) = options.write(true).create_new(true).open(&self.path)
            && fault.kind() != ErrorKind::AlreadyExists
        {
            return Err(Error::io("create", &self.name)(fault));
        }
        self.transact(TransactionBehavior::Immediate, |store, is_blank| {
            if is_blank {
                self.keep_private()?;
                store.0.pragma_update(None, "application_id", APPLICATION_ID)?;
                store.0.pragma_update(None, "user_version", FORMAT_VERSION)?;
                store.0.execute_batch(TABLES)?;
            }
            work(store, is_blank)
        })
    }

    /// Rewrites the file, since its pages keep old copies of rows that have moved.
    pub(super) fn sweep(&self) -> Result<()> {
        let vacuum = |connection: Connection| Ok(connection.execute_batch("VACUUM")?);
        self.connect().and_then(vacuum).map_err(|fault| fault.error(&self.name))?;
        self.change(|store| store.set_unswept(false))
    }

    /// Sweeps if that is still owed to someone who was forgotten.
    pub(super) fn finish_sweep(&self) -> Result<()> {
        let is_owed = self.read(|store| store.map_or(Ok(false), Store::is_unswept))?;
        if is_owed { self.sweep() } else { Ok(()) }
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(Store, bool) -> Stored<T>,
    ) -> Result<T> {
        let attempt = || {
            let mut connection = self.connect()?;
            let transaction = connection.transaction_with_behavior(behavior)?;
            let store = Store(&transaction);
            let result = work(store, self.is_blank(store)?)?;
            transaction.commit()?;
            Ok(result)
        };
        attempt().map_err(|fault: Fault| fault.error(&self.name))
    }

    fn connect(&self) -> Stored<Connection> {
        if !self.metadata()?.is_file() {
            return Err(Fault::Foreign);
        }
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(&self.path, flags)?;
        connection.busy_timeout(PATIENCE)?;
        // The journal is the default one: with WAL, processes that create the file together fail.
        connection.execute_batch(
            "PRAGMA page_size = 16384; PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON;
             PRAGMA temp_store = MEMORY; PRAGMA trusted_schema = OFF",
        )?;
        Ok(connection)
    }

    /// Refuses what is not a gallery. An empty file is one whose first enrolment has not finished.
    fn is_blank(&self, store: Store) -> Stored<bool> {
        let header = |name| store.0.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        match (header("application_id")?, header("user_version")?) {
            (APPLICATION_ID, FORMAT_VERSION) => Ok(false),
            (APPLICATION_ID, newer) if newer > FORMAT_VERSION => Err(Fault::Newer(newer)),
            _ if self.metadata()?.len() == 0 => Ok(true),
            _ => Err(Fault::Foreign),
        }
    }

    fn metadata(&self) -> Result<fs::Metadata> {
        fs::metadata(&self.path).map_err(|source| match source.kind() {
            ErrorKind::NotFound => Error::Request(format!(
                "there is no gallery {}. Check the spelling, or create it with `cogprint enrol`.",
                self.name.display()
            )),
            _ => Error::io("open", &self.name)(source),
        })
    }
}

#[cfg(unix)]
const OWNER_ONLY: u32 = 0o600;

#[cfg(unix)]
impl Gallery {
    fn keep_private(&self) -> Result<()> {
        let private = std::os::unix::fs::PermissionsExt::from_mode(OWNER_ONLY);
        match self.is_private()? {
            true => Ok(()),
            // Some disks, such as memory sticks, have no permissions. `check` tells of it.
            false => fs::set_permissions(&self.path, private).or(Ok(())),
        }
    }

    pub(super) fn is_private(&self) -> Result<bool> {
        Ok(std::os::unix::fs::MetadataExt::mode(&self.metadata()?) & 0o077 == 0)
    }
}

/// Elsewhere a file takes on the permissions of its folder.
#[cfg(not(unix))]
impl Gallery {
    fn keep_private(&self) -> Result<()> {
        Ok(())
    }

    pub(super) fn is_private(&self) -> Result<bool> {
        Ok(true)
    }
}

impl Store<'_> {
    /// Has SQLite check every page and index.
    pub(super) fn check_pages(self) -> Stored<()> {
        let verdict: String =
            self.0.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        let fault = verdict.lines().last().unwrap_or_default();
        if verdict == "ok" { Ok(()) } else { Err(Fault::Damaged(fault.to_owned())) }
    }
}
