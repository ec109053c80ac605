//! The flags of every command that can write a report.

use std::fs;
use std::path::{Path, PathBuf};

use super::Invocation;
use crate::report::html::{self, Provenance};
use crate::report::{Document, svg};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct ReportArgs {
    /// Also write the result as one self-contained page, with its figures
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Also write each figure into this folder as SVG, with its data as CSV
    #[arg(long, value_name = "DIR")]
    figures: Option<PathBuf>,
}

impl ReportArgs {
    /// Whether figures will be seen, and so are worth computing.
    pub(super) fn is_wanted(&self) -> bool {
        self.report.is_some() || self.figures.is_some()
    }

    /// Refuses unusable paths. Call it after reading the input and before long work.
    pub(super) fn check(&self, invocation: &Invocation) -> Result<()> {
        // First, so that the report may go into this folder too.
        self.figures.iter().try_for_each(|folder| create_folder(folder))?;
        self.report.iter().try_for_each(|path| invocation.check_output(path))
    }

    pub(super) fn write(&self, document: &Document, invocation: &Invocation) -> Result<()> {
        let provenance = provenance(invocation);
        if let Some(folder) = &self.figures {
            write_figures(folder, document, provenance.simulated, invocation)?;
        }
        if let Some(path) = &self.report {
            let page = html::page(document, &provenance);
            invocation.write_file(path, |out| out.write_all(page.as_bytes()))?;
        }
        Ok(())
    }
}

fn create_folder(folder: &Path) -> Result<()> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::Request(format!(
            "cannot write figures into {}: it is a file. Name a folder.",
            folder.display()
        )));
    }
    fs::create_dir_all(folder).map_err(Error::io("create", folder))
}

fn write_figures(
    folder: &Path,
    document: &Document,
    simulated: bool,
    invocation: &Invocation,
) -> Result<()> {
    create_folder(folder)?;
    let figures = document.named_figures();
    if figures.is_empty() {
        super::invocation::say("note", "this result has no figures.");
    }
    let paths = |stem: &str| ["svg", "csv"].map(|kind| folder.join(format!("{stem}.{kind}")));
    let mut all_paths = figures.iter().flat_map(|(stem, _)| paths(stem));
    all_paths.try_for_each(|path| invocation.check_output(&path))?;
    for (stem, figure) in &figures {
        let [picture, data] = paths(stem);
        let drawn = svg::draw(figure, simulated);
        invocation.write_file(&picture, |out| out.write_all(drawn.as_bytes()))?;
        invocation.write_file(&data, |out| figure.table().write_csv(out))?;
    }
    Ok(())
}

fn provenance(invocation: &Invocation) -> Provenance {
    let arguments: Vec<String> = invocation.arguments.iter().map(|one| quoted(one)).collect();
    let settings = [
        ("Command", format!("cogprint {}", arguments.join(" "))),
        ("Seed", invocation.context.seed().to_string()),
    ];
    Provenance {
        settings: settings.map(|(name, value)| (name.to_owned(), value)).into(),
        checksum: invocation.checksum.clone(),
        notices: invocation.notices.clone(),
        simulated: invocation.simulated,
    }
}

/// As it would be typed into a shell.
fn quoted(argument: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./,:=+@".contains(c);
    if !argument.is_empty() && argument.chars().all(is_plain) {
        return argument.to_owned();
    }
    format!("'{}'", argument.replace('\'', r"'\''"))
}
