//! The one way to write a file: whole or not at all, and never over what must be kept.

mod draft;

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use same_file::Handle;

use crate::base::error::is_in_use;
use crate::{Context, Error, Result};
#[cfg(all(unix, feature = "gallery"))]
pub(crate) use draft::OWNER_ONLY;
#[cfg(feature = "gallery")]
pub(crate) use draft::create_private;
#[cfg(feature = "cli")]
pub(crate) use draft::is_writing;

/// Writes the content of a file.
pub(crate) type Fill<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// Where a name leads.
#[derive(Clone, Debug, PartialEq)]
enum Target {
    StandardOutput,
    /// A device, a pipe or a file that is already open. It is added to, never replaced.
    Stream,
    File(PathBuf),
}

impl Target {
    fn of(path: &Path) -> Self {
        let is_under = |names: &[&str]| names.iter().any(|name| path.starts_with(name));
        if is_windows_device(path) {
            Self::Stream
        } else if is_under(&["/dev/stdout", "/dev/fd/1"])
            || is_dash(path)
            || is_open(path, Handle::stdout)
        {
            Self::StandardOutput
        } else if is_under(&["/dev/fd", "/proc"])
            || is_open(path, Handle::stderr)
            || (path.exists() && !path.is_file())
        {
            Self::Stream
        } else {
            Self::File(resolved(path))
        }
    }

    /// Whether what is written to one would be lost in, or mixed with, the other.
    fn clashes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File(own), Self::File(other)) => is_one_file(own, other),
            _ => self == other && *self != Self::Stream,
        }
    }
}

/// The files that one job reads and writes, checked against each other.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outputs {
    inputs: BTreeSet<PathBuf>,
    planned: Vec<PathBuf>,
    written: Vec<Target>,
}

impl Outputs {
    /// Announces an output, so that a bad name is refused before the work and not after it.
    pub(crate) fn plan(&mut self, path: &Path) -> Result<()> {
        self.check(path, &Vec::from_iter(self.planned.iter().map(|other| Target::of(other))))?;
        self.planned.push(path.to_owned());
        Ok(())
    }

    /// Marks files as inputs, which are never written over.
    pub(crate) fn protect(&mut self, inputs: &[impl AsRef<Path>]) -> Result<()> {
        self.inputs.extend(inputs.iter().map(|path| resolved(path.as_ref())));
        self.planned.iter().try_for_each(|path| self.check(path, &[]).map(drop))
    }

    pub(crate) fn into_inputs(self) -> Vec<PathBuf> {
        self.inputs.into_iter().collect()
    }

    pub(crate) fn has_used_standard_output(&self) -> bool {
        self.written.contains(&Target::StandardOutput)
    }

    /// Writes a file; `-` is standard output. Returns whether it went into a file of its own.
    pub(crate) fn write(&mut self, path: &Path, context: &Context, fill: Fill) -> Result<bool> {
        let target = self.check(path, &self.written)?;
        let mut fill = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, Cancellable { out, context });
            fill(&mut out).and_then(|()| out.flush())
        };
        let written = match &target {
            Target::StandardOutput => fill(&mut io::stdout().lock()),
            Target::Stream => {
                // The console of Windows cannot be opened for adding.
                let opened =
                    OpenOptions::new().write(true).append(!is_windows_device(path)).open(path);
                opened.and_then(|mut out| fill(&mut out))
            }
            Target::File(path) => draft::replace(path, &mut fill),
        };
        let is_file = matches!(target, Target::File(_));
        self.written.push(target);
        match written.map_err(io::Error::downcast::<Error>) {
            Ok(()) => Ok(is_file),
            Err(Ok(own)) => Err(own),
            // The reader has had enough. That changes neither the other files nor the verdict.
            Err(Err(source)) if source.kind() == ErrorKind::BrokenPipe => Ok(is_file),
            Err(Err(source)) => Err(Error::io("write", named(path))(source)),
        }
    }

    fn check(&self, path: &Path, taken: &[Target]) -> Result<Target> {
        let target = Target::of(path);
        let is_input = || {
            let file = resolved(path);
            self.inputs.iter().any(|input| is_one_file(input, &file))
                || is_open(path, Handle::stdin)
        };
        let fault = match &target {
            _ if taken.iter().any(|other| target.clashes_with(other)) => {
                "two results would go there. Give each its own name."
            }
            _ if is_dash(path) => return Ok(target),
            // As in con.csv, whose writer means a file.
            _ if is_windows_device(path) && path.extension().is_some() => {
                "Windows keeps that name for a device. Choose another name."
            }
            _ if is_windows_device(path) => return Ok(target),
            _ if cfg!(windows) && has_signs_that_windows_forbids(path) => {
                "on Windows a name cannot hold any of < > : \" | ? *. Choose another name."
            }
            _ if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) => {
                "it is a folder. Name a file."
            }
            _ if (path.is_file() || !path.exists()) && is_input() => {
                "it is an input of this job. Choose another name."
            }
            _ if is_database(path) => "it is a gallery or another database. Choose another name.",
            Target::File(file) if !file.parent().is_some_and(Path::is_dir) => {
                "its folder does not exist. Create the folder first."
            }
            Target::File(file) if is_write_protected(file) => {
                "it is write-protected. Choose another name, or allow writing to it."
            }
            Target::File(file)
                if opened_for_writing(file).is_err_and(|fault| is_in_use(&fault)) =>
            {
                "it is open in another program. Close it there, or choose another name."
            }
            _ => return Ok(target),
        };
        Err(Error::Request(format!("cannot write {}: {fault}", named(path).display())))
    }
}

/// Writes one file outside a job, with the same guards.
pub fn write_bytes(path: &Path, bytes: &[u8], inputs: &[PathBuf]) -> Result<()> {
    let mut outputs = Outputs::default();
    outputs.protect(inputs)?;
    outputs.write(path, &Context::default(), &mut |out| out.write_all(bytes)).map(drop)
}

pub(crate) fn create_folder(folder: &Path) -> Result<()> {
    if folder.exists() && !folder.is_dir() {
        let name = folder.display();
        return Err(Error::Request(format!(
            "cannot write into {name}: it is a file. Name a folder."
        )));
    }
    fs::create_dir_all(folder).map_err(Error::io("create", folder))
}

/// The end of a file's name after the dot, in lower case.
pub(crate) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

fn named(path: &Path) -> &Path {
    if is_dash(path) { Path::new("standard output") } else { path }
}

/// One name for all the names of a file, also of one that does not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_its_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder).unwrap_or(path)
}

/// Whether two resolved names lead to one file. Many disks ignore the case of letters, also under
/// Linux. Where neither file exists yet, the system's usual disk is assumed.
fn is_one_file(a: &Path, b: &Path) -> bool {
    let folded = |path: &Path| path.to_string_lossy().to_lowercase();
    let is_one_on_disk = || match (a.is_file(), b.is_file()) {
        (false, false) => cfg!(any(windows, target_os = "macos")),
        (true, true) => same_file::is_same_file(a, b).unwrap_or(false),
        _ => false,
    };
    a == b || (folded(a) == folded(b) && is_one_on_disk())
}

/// Such as `NUL`, `CON` or a named pipe. Which names those are depends on the version of Windows.
fn is_windows_device(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| match path.components().next() {
        // `\\.\C:\` is a disk.
        Some(Component::Prefix(prefix)) => {
            matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.to_string_lossy().ends_with(':'))
        }
        _ => false,
    })
}

fn has_signs_that_windows_forbids(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.contains(['<', '>', ':', '"', '|', '?', '*'])
}

/// Whether the shell has opened this file as a standard stream.
fn is_open(path: &Path, stream: fn() -> io::Result<Handle>) -> bool {
    path.is_file() && matches!((Handle::from_path(path), stream()), (Ok(a), Ok(b)) if a == b)
}

fn opened_for_writing(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

/// Replacing a file needs only the folder's permission, so the system would not refuse.
fn is_write_protected(path: &Path) -> bool {
    let opened = opened_for_writing(path);
    fs::metadata(path).is_ok_and(|file| {
        // WASI has no permissions, which Rust reports as read-only.
        (file.permissions().readonly() && !cfg!(target_os = "wasi"))
            || opened.is_err_and(|fault| fault.kind() == ErrorKind::PermissionDenied)
    })
}

/// A gallery is months of work, and one slip of a name must not replace it.
fn is_database(path: &Path) -> bool {
    let mut start = [0; 16];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"SQLite format 3\0"
}

/// Fails at the next write once the job is cancelled.
struct Cancellable<'a> {
    out: &'a mut dyn Write,
    context: &'a Context,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.context.ensure_running().map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        fs::write(&path, "old").unwrap();
        let failed = Outputs::default().write(&path, &Context::default(), &mut |out| {
            out.write_all(b"new")?;
            Err(io::Error::other(Error::Cancelled))
        });
        assert!(matches!(failed, Err(Error::Cancelled)));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
