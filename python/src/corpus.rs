//! Reading a corpus, and taking one apart or putting it together.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;

use super::{Keywords, running};
use crate::input::{self, ReadOptions, Source};
use crate::jobs::inspect::{self, ScreenOptions};
use crate::{Alphabet, Corpus, Result, Sequence};

/// The fields of a [`Sequence`], in order.
type Fields = (String, bool, String, Vec<u8>, Option<Vec<Option<f32>>>, BTreeMap<String, String>);

/// The notices, the checksum, the files that were opened, and whether the data is simulated.
pub(super) type Origin = (Vec<String>, String, Vec<PathBuf>, bool);

#[pyclass(frozen, eq, name = "Corpus", module = "cogprint._native")]
#[derive(PartialEq)]
pub(super) struct PyCorpus(pub Corpus);

#[pymethods]
impl PyCorpus {
    #[new]
    fn new(symbols: Vec<String>, ordered: bool, sequences: Vec<Fields>) -> Result<Self> {
        let alphabet =
            if ordered { Alphabet::ordered(symbols) } else { Alphabet::unordered(symbols) };
        let sequence = |(author, labelled, session, symbols, intervals, attributes)| Sequence {
            author,
            labelled,
            session,
            symbols,
            intervals,
            attributes,
        };
        Corpus::new(alphabet?, sequences.into_iter().map(sequence).collect()).map(Self)
    }

    fn __getnewargs__(&self) -> (&[String], bool, Vec<Fields>) {
        let fields = |one: Sequence| {
            (one.author, one.labelled, one.session, one.symbols, one.intervals, one.attributes)
        };
        let sequences = self.0.sequences().iter().cloned().map(fields).collect();
        (self.symbols(), self.0.alphabet().is_ordered(), sequences)
    }

    fn symbols(&self) -> &[String] {
        self.0.alphabet().symbols()
    }

    fn is_simulated(&self) -> bool {
        self.0.is_simulated()
    }

    fn halves(&self) -> Result<Self> {
        self.0.halves().map(Self)
    }
}

/// A path, or a name for messages with a file's content.
#[derive(FromPyObject)]
pub(super) enum PySource {
    Bytes(String, Vec<u8>),
    Path(PathBuf),
}

pub(super) fn sources(given: Vec<PySource>) -> Vec<Source> {
    let source = |one| match one {
        PySource::Bytes(name, bytes) => Source::Bytes(name, bytes),
        PySource::Path(path) => Source::Path(path),
    };
    given.into_iter().map(source).collect()
}

#[pyfunction]
pub(super) fn read(
    py: Python<'_>,
    given: Vec<PySource>,
    mut keywords: Keywords,
) -> PyResult<(PyCorpus, Origin)> {
    let options = read_options(&mut keywords)?;
    let context = &keywords.finish()?;
    let reading =
        running::run(py, context, || input::read_sources(&sources(given), &options, context))?;
    let origin = (reading.notices, reading.checksum, reading.files, reading.corpus.is_simulated());
    Ok((PyCorpus(reading.corpus), origin))
}

/// The corpus without the authors that screening flags, and the notices.
#[pyfunction]
pub(super) fn screen(
    py: Python<'_>,
    corpus: &PyCorpus,
    mut keywords: Keywords,
) -> PyResult<(PyCorpus, Vec<String>)> {
    let options = ScreenOptions { max_pause: keywords.number("max_pause")? };
    let context = &keywords.finish()?;
    let screening = running::run(py, context, || inspect::screen(&corpus.0, &options, context))?;
    let notices = [&screening.notices[..], &[screening.summary()]].concat();
    Ok((PyCorpus(screening.apply(&corpus.0)?), notices))
}

pub(super) fn read_options(keywords: &mut Keywords) -> Result<ReadOptions> {
    Ok(ReadOptions {
        alphabet: keywords.parsed("alphabet")?,
        layout: keywords.parsed("layout")?.unwrap_or_default(),
        author_column: keywords.text("author_column"),
        session_columns: keywords.texts("session_column"),
        sequence_columns: keywords.texts("sequence_column"),
        symbol_columns: keywords.texts("symbol_column"),
        time_column: keywords.text("time_column"),
        time_kind: keywords.parsed("time_kind")?,
        time_unit: keywords.parsed("time_unit")?,
        ignore_columns: keywords.texts("ignore_columns"),
        filters: keywords.each_parsed("where")?,
        sheet: keywords.text("sheet"),
        no_header: keywords.flag("no_header")?,
        encoding: keywords.text("encoding"),
        missing: keywords.texts("missing"),
        name_pattern: keywords.text("name_pattern"),
        skip_bad: keywords.flag("skip_bad")?,
    })
}
