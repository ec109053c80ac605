//! What a job has while it runs: its context, its notices and its files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::output::{Outputs, ending};
use crate::options::Value;
use crate::report::html::Provenance;
use crate::{Context, Result};

pub(crate) struct Run {
    pub context: Context,
    /// Whether the caller is a program, which takes the result as values and not in print.
    pub returns_values: bool,
    /// Whether figures may be seen, and so are worth computing.
    pub shows_figures: bool,
    /// Whether tables may be laid out, which holds them whole. CSV and JSON can be streamed.
    pub shows_tables: bool,
    /// Where the result goes in place of standard output.
    pub out: Option<PathBuf>,
    /// What a program gets beside the result, such as a corpus or a matrix.
    pub value: Option<Value>,
    pub provenance: Provenance,
    pub(super) outputs: Outputs,
}

impl Run {
    /// Tells the user now, and again in the report.
    pub(crate) fn note(&mut self, notices: &[String]) {
        notices.iter().for_each(|notice| self.context.tell(notice));
        self.provenance.notices.extend_from_slice(notices);
    }

    /// Marks files that were found in a folder as inputs, and refuses the job if it was to write over one.
    pub(crate) fn protect(&mut self, inputs: &[impl AsRef<Path>]) -> Result<()> {
        self.outputs.protect(inputs)
    }

    /// Records where the job's data came from.
    pub(crate) fn has_read(
        &mut self,
        files: &[PathBuf],
        checksum: &str,
        simulated: bool,
    ) -> Result<()> {
        self.provenance.data_files += files.len();
        // Data that the front end read earlier has the checksum of its own files.
        self.provenance.checksum.get_or_insert_with(|| checksum.into());
        self.provenance.simulated = simulated;
        self.protect(files)
    }

    /// Writes a file whole or not at all, whose content is in the format that ends in `format`.
    /// Returns whether it went into a file of its own, and not to a stream.
    pub(crate) fn write(
        &mut self,
        path: &Path,
        format: &str,
        mut fill: impl FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<bool> {
        const FORMATS: [&str; 12] = [
            "csv", "tsv", "json", "npy", "html", "svg", "png", "pdf", "docx", "xlsx", "xls", "ods",
        ];
        let is_file = self.outputs.write(path, &self.context, &mut fill)?;
        let ending = ending(path);
        if ending != format && FORMATS.contains(&ending.as_str()) {
            let name = path.display();
            self.context
                .tell(&format!("{name} is not a .{ending} file. End its name in .{format}."));
        }
        Ok(is_file)
    }
}
