//! The audit, which reads replies and not a corpus.

use std::io;

use pyo3::prelude::*;

use super::corpus::{Origin, PySource, read_options, sources};
use super::running::run;
use super::{Keywords, Outcome};
use crate::audit::{AuditOptions, Parsed, parse};
use crate::replies::{self, ReplyOptions};
use crate::report::results::audit::{document, table, write_parsed};
use crate::{Alphabet, Result, formula};

/// The result, where the replies came from, and the header and rows of `--parsed`.
#[pyfunction]
pub(super) fn audit(
    py: Python<'_>,
    given: Vec<PySource>,
    mut keywords: Keywords,
) -> PyResult<(Outcome, Origin, Vec<Vec<String>>)> {
    let how = ReplyOptions {
        reply_column: keywords.text("reply_column"),
        split: keywords.parsed("split")?,
        reading: read_options(&mut keywords)?,
    };
    let options = audit_options(&mut keywords, how.reading.alphabet.clone())?;
    let context = &keywords.finish()?;
    let read = run(py, context, || replies::read_sources(&sources(given), &how, context))?;
    let (result, rows) = run(py, context, || {
        let parsed = parse(&read.replies, &options, context)?;
        Ok((parsed.audit(context)?, rows(&parsed)))
    })?;
    let origin = (read.notices, read.checksum, read.files, read.replies.is_simulated());
    Ok((Outcome::new(result, document, table, context), origin, rows?))
}

fn audit_options(keywords: &mut Keywords, alphabet: Option<Alphabet>) -> Result<AuditOptions> {
    let usual = AuditOptions::default();
    Ok(AuditOptions {
        kind: keywords.parsed("kind")?,
        by: keywords.texts("by"),
        alphabet,
        p: keywords.number("p")?.unwrap_or(usual.p),
        flips: keywords.count("flips")?,
        range: keywords.parsed("range")?,
        range_columns: keywords.two_texts("range_columns")?,
        draws: keywords.parsed("draws")?,
        bins: keywords.count("bins")?,
        alpha: keywords.number("alpha")?.unwrap_or(usual.alpha),
        by_temperature: true,
    })
}

fn rows(parsed: &Parsed) -> io::Result<Vec<Vec<String>>> {
    let mut file = Vec::new();
    write_parsed(&mut file, parsed)?;
    let records = csv::ReaderBuilder::new().has_headers(false).from_reader(&file[..]);
    let cells = |row: csv::StringRecord| row.iter().map(|c| formula::unguard(c).into()).collect();
    records.into_records().map(|row| Ok(cells(row?))).collect()
}
