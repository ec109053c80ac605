//! The flags of every command that can write a report.

use std::path::PathBuf;

use super::Invocation;
use crate::Result;
use crate::report::{Document, text};

#[derive(clap::Args)]
pub(super) struct ReportArgs {
    /// Also write the result as one self-contained page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

impl ReportArgs {
    /// Whether figures will be seen, and so are worth computing.
    pub(super) fn is_wanted(&self) -> bool {
        self.report.is_some()
    }

    /// Refuses unusable paths. Call it after reading the input and before long work.
    pub(super) fn check(&self, invocation: &Invocation) -> Result<()> {
        self.report.iter().try_for_each(|path| invocation.check_output(path))
    }

    pub(super) fn write(&self, document: &Document, invocation: &Invocation) -> Result<()> {
        let write = |path: &PathBuf| invocation.write_file(path, |out| text::write(out, document));
        self.report.iter().try_for_each(write)
    }
}
