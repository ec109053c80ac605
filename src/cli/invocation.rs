//! One run of the program: where its results, notes and files go.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::{Format, GlobalArgs, progress};
use crate::report::{Document, Table, text};
use crate::{Context, Error, Result, Versioned, whole_file};

pub(super) struct Invocation {
    pub context: Context,
    pub format: Format,
    /// The arguments after the program's name, for a report's settings.
    pub arguments: Vec<String>,
    /// SHA-256 of the data, once it is read.
    pub checksum: Option<String>,
    /// Whether the data is marked as simulated.
    pub simulated: bool,
    /// Everything passed to [`Self::note`], for a report to repeat.
    pub notices: Vec<String>,
    inputs: Vec<PathBuf>,
    /// Files written so far. Standard output is `-`.
    outputs: RefCell<Vec<PathBuf>>,
}

impl Invocation {
    pub(super) fn new(global: &GlobalArgs, arguments: &[OsString]) -> Result<Self> {
        let mut context = global.context()?;
        if io::stderr().is_terminal() {
            context = context.with_progress(Arc::new(progress::Bars::default()));
        }
        progress::cancel_on_interrupt(context.clone());
        Ok(Self {
            context,
            format: global.format,
            arguments: arguments.iter().skip(1).map(|one| one.to_string_lossy().into()).collect(),
            checksum: None,
            simulated: false,
            notices: Vec::new(),
            inputs: Vec::new(),
            outputs: RefCell::default(),
        })
    }

    /// Tells the user on standard error.
    pub(super) fn note(&mut self, notices: &[String]) {
        for notice in notices {
            say("note", notice);
            self.notices.push(notice.clone());
        }
    }

    /// Marks files as inputs, which are never written over.
    pub(super) fn protect(&mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.inputs.extend(inputs.into_iter().filter_map(|path| path.as_ref().canonicalize().ok()));
    }

    /// How many files were read so far.
    pub(super) fn input_count(&self) -> usize {
        self.inputs.len()
    }

    /// Refuses an output path. Call it before long work, so that the work is not lost.
    pub(super) fn check_output(&self, path: &Path) -> Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let fault = if path.canonicalize().is_ok_and(|path| self.inputs.contains(&path)) {
            "it is an input of this command. Choose another name."
        } else if path.is_dir() {
            "it is a folder. Name a file."
        } else if is_database(path) {
            "it is a gallery or another database. Choose another name."
        } else if folder.is_some_and(|folder| !folder.is_dir()) {
            "its folder does not exist. Create the folder first."
        } else {
            return Ok(());
        };
        Err(Error::Request(format!("cannot write {}: {fault}", path.display())))
    }

    /// Writes a file whole or not at all; `-` is standard output.
    pub(super) fn write_file(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        if self.has_written(path) {
            return Err(Error::Request(format!(
                "two results would go to {}. Give each its own name.",
                path.display()
            )));
        }
        self.outputs.borrow_mut().push(path.to_owned());
        if path == Path::new("-") {
            return self.print_with(fill);
        }
        self.check_output(path)?;
        progress::uninterrupted(|| {
            self.context.ensure_running()?;
            whole_file::write(path, |out| fill(&mut Cancellable { out, context: &self.context }))
        })
    }

    fn has_written(&self, path: &Path) -> bool {
        self.outputs.borrow().iter().any(|written| written == path)
    }

    /// Prints a result in the format asked for: itself as JSON, else its document or its table.
    /// A file that went to standard output takes its place.
    pub(super) fn print(
        &self,
        result: &impl Serialize,
        document: &Document,
        csv: impl FnOnce() -> Table,
    ) -> Result<()> {
        match self.format {
            _ if self.has_written(Path::new("-")) => Ok(()),
            Format::Table => self.print_with(|out| text::write(out, document)),
            Format::Json => self.print_json(result),
            Format::Csv => self.print_with(|out| csv().write_csv(out)),
        }
    }

    pub(super) fn print_json(&self, result: &impl Serialize) -> Result<()> {
        self.print_with(|out| {
            serde_json::to_writer_pretty(&mut *out, &Versioned::new(result))?;
            writeln!(out)
        })
    }

    pub(super) fn print_with(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let printed = fill(&mut out).and_then(|()| out.flush());
        printed.map_err(Error::io("write", Path::new("standard output")))
    }
}

/// A gallery is months of work, and one slip of a name must not replace it.
fn is_database(path: &Path) -> bool {
    let mut start = [0; 16];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"SQLite format 3\0"
}

/// Prints on standard error, which unlike `eprintln!` does not panic on a closed pipe.
pub(super) fn say(kind: &str, message: &str) {
    let message = message.replace(|c: char| c.is_control() && c != '\n', " ");
    let _ = writeln!(io::stderr(), "{kind}: {message}");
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
