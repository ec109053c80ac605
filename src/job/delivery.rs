//! Where a result goes: standard output, a file, a report and its figures.

use std::path::Path;

use super::run::Run;
use crate::base::notice::option;
use crate::base::output::ending;
use crate::options::{Folder, Output, options};
use crate::report::{Format, Outcome, svg};
use crate::{Error, Result};

options! {
    pub(super) struct Out {
        /// Write the result to this file instead, in the format that its ending names: .csv,
        /// .json, .txt or .html.
        pub out: Option<Output>,
    }
}

options! {
    pub(super) struct Report {
        /// Also write the result as one self-contained page, with its figures.
        #[option(value = "FILE.html")]
        report: Option<Output>,
        /// Also write each figure into this folder as SVG, with its data as CSV.
        figures: Option<Folder>,
    }
}

const ENDINGS: [(&str, Format); 5] = [
    ("txt", Format::Table),
    ("json", Format::Json),
    ("csv", Format::Csv),
    ("html", Format::Html),
    ("htm", Format::Html),
];

/// The format that a file's ending names. One without an ending takes the one `asked` for.
pub(super) fn format_of(path: &Path, asked: Option<Format>) -> Result<Format> {
    let ending = ending(path);
    let remedy = match (ENDINGS.iter().find(|known| known.0 == ending), asked) {
        (Some(&(_, named)), Some(asked)) if named != asked => {
            format!("its ending does not agree with {}. Drop one.", option("format").with(asked))
        }
        (Some(&(_, named)), _) => return Ok(named),
        (None, _) if ending.is_empty() => return Ok(asked.unwrap_or_default()),
        (None, _) => "end its name in .csv (for a spreadsheet), .json, .txt or .html.".into(),
    };
    Err(Error::Request(format!("cannot write {}: {remedy}", path.display())))
}

/// Prints the result, or writes it to `run.out`. A file that went to standard output takes its place.
pub(super) fn deliver(outcome: &dyn Outcome, asked: Option<Format>, run: &mut Run) -> Result<()> {
    let path = match &run.out {
        Some(path) => path.as_path(),
        None if run.returns_values || run.outputs.has_used_standard_output() => return Ok(()),
        None => Path::new("-"),
    };
    let format = format_of(path, asked)?;
    if run
        .outputs
        .write(path, &run.context, &mut |out| outcome.write(out, format, &run.provenance))?
    {
        run.context.tell(&format!("wrote {}.", path.display()));
    }
    Ok(())
}

impl Report {
    pub(super) fn is_wanted(&self) -> bool {
        self.report.is_some() || self.figures.is_some()
    }

    pub(super) fn write(&self, outcome: &dyn Outcome, run: &mut Run) -> Result<()> {
        if let Some(Folder(folder)) = &self.figures {
            write_figures(folder, outcome, run)?;
        }
        if let Some(Output(path)) = &self.report {
            let provenance = run.provenance.clone();
            run.write(path, "html", |out| outcome.write(out, Format::Html, &provenance))?;
        }
        Ok(())
    }
}

fn write_figures(folder: &Path, outcome: &dyn Outcome, run: &mut Run) -> Result<()> {
    let document = outcome.document();
    let figures = document.named_figures();
    if figures.is_empty() {
        run.context.tell("this result has no figures.");
    }
    let paths = |stem: &str| ["svg", "csv"].map(|kind| folder.join(format!("{stem}.{kind}")));
    figures
        .iter()
        .flat_map(|(stem, _)| paths(stem))
        .try_for_each(|path| run.outputs.plan(&path))?;
    for (stem, figure) in &figures {
        let [picture, data] = paths(stem);
        let drawn = svg::draw(figure, run.provenance.simulated);
        run.write(&picture, "svg", |out| out.write_all(drawn.as_bytes()))?;
        run.write(&data, "csv", |out| figure.table().write_csv(out))?;
    }
    Ok(())
}
