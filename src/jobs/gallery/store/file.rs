//! Opening the file, waiting for its lock, and transactions.

use std::fs::{self, OpenOptions};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::TransactionBehavior::{self, Deferred, Immediate};
use rusqlite::{Connection, MAIN_DB, OpenFlags};

use super::schema::{APPLICATION_ID, FORMAT_VERSION, PLAIN_VERSION};
use super::{Fault, Store, Stored};
use crate::base::notice::job;
use crate::base::{output, words};
use crate::{Alphabet, Context, Error, Result};

/// How long to wait for another process, which may be fitting a model to a large gallery.
const MAX_WAIT: Duration = Duration::from_secs(600);
const MAX_SILENT_WAIT: Duration = Duration::from_secs(1);
/// The journal is the default one: with WAL, processes that create the file together fail.
const SETTINGS: &str = "PRAGMA page_size = 16384; PRAGMA synchronous = EXTRA;
    PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA trusted_schema = OFF";

/// A gallery file. Each call is one transaction, so threads and processes may share the file.
#[derive(Clone, Debug)]
pub struct Gallery {
    /// As the user wrote it, for messages.
    pub(crate) name: PathBuf,
    /// Absolute, so that SQLite never takes it for a URI and a change of folder does no harm.
    path: PathBuf,
}

impl Gallery {
    /// A gallery that exists. Any other file, or one from a newer version, is refused.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_in(path.as_ref(), &Context::default())
    }

    pub(crate) fn open_in(path: &Path, context: &Context) -> Result<Self> {
        let gallery = Self::at(path)?;
        gallery.read(context, |_| Ok(()))?;
        Ok(gallery)
    }

    /// As [`Self::open`], but if there is no file the first [`Self::enrol`] creates it.
    pub fn open_or_create(path: impl AsRef<Path>) -> Result<Self> {
        let gallery = Self::at(path.as_ref())?;
        gallery.alphabet()?;
        Ok(gallery)
    }

    /// Names a gallery without looking at its file.
    pub(crate) fn at(name: &Path) -> Result<Self> {
        if name == Path::new("-") {
            return Err(Error::Request(
                "a gallery cannot be standard input. Name its file first, then the data.".into(),
            ));
        }
        let path = std::path::absolute(name).map_err(Error::io("open", name))?;
        Ok(Self { name: name.to_owned(), path })
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The symbols of its task. The first enrolment settles them.
    pub fn alphabet(&self) -> Result<Option<Alphabet>> {
        self.alphabet_in(&Context::default())
    }

    pub(crate) fn alphabet_in(&self, context: &Context) -> Result<Option<Alphabet>> {
        if !self.path.exists() {
            return Ok(None);
        }
        self.read(context, |store| store.map(Store::alphabet).transpose())
    }

    pub(crate) fn nobody_enrolled(&self) -> Error {
        let (name, enrol) = (self.name.display(), job("enrol"));
        Error::Request(format!("nobody is enrolled in {name}. Add people with {enrol}."))
    }

    /// Runs `work` on one state of the gallery. It gets `None` before the first enrolment.
    pub(crate) fn read<T>(
        &self,
        context: &Context,
        work: impl FnOnce(Option<&Store>) -> Stored<T>,
    ) -> Result<T> {
        let work = |store: &Store, is_blank: bool| work((!is_blank).then_some(store));
        Ok(self.transact(Deferred, context, work)?.0)
    }

    /// Makes all of `work`'s changes or none, in a gallery that has had an enrolment.
    pub(crate) fn change<T>(
        &self,
        context: &Context,
        work: impl FnOnce(&Store) -> Stored<T>,
    ) -> Result<T> {
        Ok(self.change_and_vacuum(context, work)?.0)
    }

    /// The same, for work that calls [`Store::vacuum_after_commit`]. Its changes stand even if the
    /// file cannot be rewritten, so that gives a notice and no error.
    pub(crate) fn change_and_vacuum<T>(
        &self,
        context: &Context,
        work: impl FnOnce(&Store) -> Stored<T>,
    ) -> Result<(T, Option<String>)> {
        self.transact(Immediate, context, |store, is_blank| {
            if is_blank { Err(self.nobody_enrolled().into()) } else { work(store) }
        })
    }

    /// As [`Self::change`], after making the file and its tables if need be. `work` is told so.
    /// It is run again if another process has made the file meanwhile.
    pub(crate) fn create_and_change<T>(
        &self,
        context: &Context,
        work: impl Fn(&Store, bool) -> Stored<T>,
    ) -> Result<T> {
        let created = self.create_whole(context, |store| work(store, true));
        if let Some(result) = created.map_err(|fault| fault.error(&self.name))? {
            return Ok(result);
        }
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, output::OWNER_ONLY);
        // An existing file is never opened here: closing it would drop this process's locks on it.
        if let Err(fault) = options.write(true).create_new(true).open(&self.path)
            && fault.kind() != ErrorKind::AlreadyExists
        {
            return Err(Error::io("create", &self.name)(fault));
        }
        self.transact(Immediate, context, |store, is_blank| {
            if is_blank {
                #[cfg(unix)]
                if !self.is_private()? {
                    let private = std::os::unix::fs::PermissionsExt::from_mode(output::OWNER_ONLY);
                    // Some disks, such as memory sticks, have no permissions. `check` reports it.
                    fs::set_permissions(&self.path, private).ok();
                }
                store.create_tables()?;
            }
            work(store, is_blank)
        })
        .map(|done| done.0)
    }

    /// Makes a new gallery in memory, and gives it its file only when it is whole. Removing an empty
    /// file after a failure would not do: another process may have opened it, and would lose its work.
    /// It is `None` if the work has to be done in the file itself.
    fn create_whole<T>(
        &self,
        context: &Context,
        work: impl FnOnce(&Store) -> Stored<T>,
    ) -> Stored<Option<T>> {
        // SQLite would play the journal of a deleted gallery into any file but an empty one.
        let is_taken = ["", "-journal", "-wal"].iter().any(|ending| {
            let mut name = self.path.clone().into_os_string();
            name.push(ending);
            fs::symlink_metadata(name).is_ok()
        });
        if is_taken || !self.path.parent().is_some_and(Path::is_dir) {
            return Ok(None);
        }
        let mut connection = Connection::open_in_memory()?;
        connection.execute_batch(SETTINGS)?;
        let transaction = connection.transaction()?;
        let store = Store::new(&transaction, context);
        store.create_tables()?;
        let result = work(&store)?;
        // The pages are held twice while they are written.
        let size = "SELECT 2.0 * page_count * page_size FROM pragma_page_count, pragma_page_size";
        let bytes: f64 = transaction.query_row(size, [], |row| row.get(0))?;
        store.ensure_memory(bytes as u64, "writing the new gallery")?;
        transaction.commit()?;
        context.ensure_running()?;
        let created = output::create_private(&self.path, &connection.serialize(MAIN_DB)?);
        Ok(created.map_err(Error::io("create the gallery", &self.name))?.then_some(result))
    }

    /// Rewrites the file if [`Store::vacuum_after_commit`] was cut short. The notice says that it
    /// still cannot be done.
    pub(crate) fn finish_vacuum(&self, context: &Context) -> Result<Option<String>> {
        if !self.read(context, |store| store.map_or(Ok(false), Store::needs_vacuum))? {
            return Ok(None);
        }
        match self.change_and_vacuum(context, |store| store.vacuum_after_commit()) {
            Err(refusal @ Error::Io { .. }) => Ok(Some(self.traces_notice(&refusal))),
            other => Ok(other?.1),
        }
    }

    fn traces_notice(&self, reason: &Error) -> String {
        let room =
            self.metadata().map(|file| format!(" of just over {}", words::bytes(file.len())));
        format!(
            "what was forgotten is removed, but {} could not be rewritten, so traces of it may \
             remain in the file. Free disk space{}, then run {}. The reason was: {reason}",
            self.name.display(),
            room.unwrap_or_default(),
            job("gallery check")
        )
    }

    /// Gives the result of `work`, and a notice if the file was to be rewritten and could not be.
    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        context: &Context,
        work: impl FnOnce(&Store, bool) -> Stored<T>,
    ) -> Result<(T, Option<String>)> {
        let attempt = || {
            let mut connection = self.connect(context)?;
            let transaction = connection.transaction_with_behavior(behavior)?;
            let store = Store::new(&transaction, context);
            let result = work(&store, self.is_blank(&store)?)?;
            let vacuums = store.vacuums.get();
            context.ensure_running()?;
            transaction.commit()?;
            let vacuum =
                "VACUUM; PRAGMA main.locking_mode = NORMAL; UPDATE gallery SET unswept = 0";
            let failure = if vacuums { connection.execute_batch(vacuum).err() } else { None };
            let reason = failure.map(|fault| Fault::from(fault).error(&self.name));
            Ok((result, reason.map(|reason| self.traces_notice(&reason))))
        };
        // SQLite reports a cancelled wait as a locked file.
        attempt().or_else(|fault: Fault| context.ensure_running().and(Err(fault.error(&self.name))))
    }

    fn connect(&self, context: &Context) -> Stored<Connection> {
        let file = self.metadata()?;
        // SQLite takes any file of one byte for empty. On a Mac's FAT disks it writes that byte, an
        // S, into an empty file. This is read before there are locks, which closing it would drop.
        let is_sqlites_own = || fs::read(&self.path).is_ok_and(|bytes| bytes.starts_with(b"S"));
        if !file.is_file() || (file.len() == 1 && !is_sqlites_own()) {
            return Err(Fault::Foreign);
        }
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let mut connection = Connection::open_with_flags(&self.path, flags)?;
        connection.busy_handler(Some(wait_for_lock(&self.name, context.clone())))?;
        connection.execute_batch(SETTINGS)?;
        Ok(connection)
    }

    /// Refuses what is not a gallery. An empty file is left for a first enrolment to fill.
    fn is_blank(&self, store: &Store) -> Stored<bool> {
        let header = |name| store.sql.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        match (header("application_id")?, header("user_version")?) {
            (APPLICATION_ID, PLAIN_VERSION..=FORMAT_VERSION) => Ok(false),
            (APPLICATION_ID, newer) if newer > FORMAT_VERSION => Err(Fault::Newer(newer)),
            _ if self.metadata()?.len() <= 1 => Ok(true),
            _ => Err(Fault::Foreign),
        }
    }

    pub(crate) fn is_private(&self) -> Result<bool> {
        #[cfg(unix)]
        return Ok(std::os::unix::fs::MetadataExt::mode(&self.metadata()?) & 0o077 == 0);
        // Elsewhere a file takes on the permissions of its folder.
        #[cfg(not(unix))]
        Ok(true)
    }

    fn metadata(&self) -> Result<fs::Metadata> {
        fs::metadata(&self.path).map_err(|source| match source.kind() {
            ErrorKind::NotFound => Error::Request(format!(
                "there is no gallery {}. Check the spelling, or create it with {}.",
                self.name.display(),
                job("enrol")
            )),
            _ => Error::io("open", &self.name)(source),
        })
    }
}

/// SQLite calls this whenever it finds the file locked, and tries again if it returns true.
fn wait_for_lock(name: &Path, context: Context) -> impl FnMut(i32) -> bool + use<> {
    let name = name.display();
    let mut notice = Some(format!("waiting for {name}, which another program has locked."));
    let mut start = Instant::now();
    move |earlier_tries| {
        if earlier_tries == 0 {
            start = Instant::now();
        }
        if let Some(notice) = notice.take_if(|_| start.elapsed() > MAX_SILENT_WAIT) {
            context.tell(&notice);
        }
        std::thread::sleep(Duration::from_millis(1 << earlier_tries.min(6)));
        context.ensure_running().is_ok() && start.elapsed() < MAX_WAIT
    }
}
