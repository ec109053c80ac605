//! The jobs that take a corpus, or make one.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::corpus::{PySource, sources};
use super::running::run;
use super::{Keywords, Outcome, PyCorpus, model};
use crate::indices::IndicesOptions;
use crate::inspect::ScreenOptions;
use crate::matching::{self, MatchOptions, Matching};
use crate::report::results;
use crate::simulate::{SimulateOptions, Source};
use crate::study::{self, StudyOptions};
use crate::{Context, Error, Result};

#[pyfunction]
pub(super) fn match_corpus(
    py: Python<'_>,
    corpus: &PyCorpus,
    model: Option<PySource>,
    mut keywords: Keywords,
) -> PyResult<Outcome> {
    let model = model::find(model, Some(corpus.0.alphabet()))?;
    let options = MatchOptions { model, ..match_options(&mut keywords)? };
    let context = &keywords.finish()?;
    let matching = run(py, context, || matching::match_corpus(&corpus.0, &options, context))?;
    Ok(matched(matching, context))
}

pub(super) fn match_options(keywords: &mut Keywords) -> Result<MatchOptions> {
    Ok(MatchOptions {
        methods: keywords.each_parsed("method")?,
        patterns: keywords.patterns()?,
        halves: keywords.flag("halves")?,
        jackknife: keywords.parsed("jackknife")?.unwrap_or_default(),
        between: keywords.two_texts("between")?,
        impostors_within: keywords.text("impostors_within"),
        neighbours: keywords.count("neighbours")?.unwrap_or(0),
        ..MatchOptions::default()
    })
}

pub(super) fn matched(matching: Matching, context: &Context) -> Outcome {
    Outcome::new(matching, results::matching::document, results::matching::table, context)
}

/// The result, with the notices and the files of the familiar patterns.
#[pyfunction]
pub(super) fn analyse(
    py: Python<'_>,
    corpus: &PyCorpus,
    model: Option<PySource>,
    familiar: Vec<PySource>,
    mut keywords: Keywords,
) -> PyResult<(Outcome, Vec<String>, Vec<PathBuf>)> {
    let mut options = StudyOptions {
        familiar: Vec::new(),
        patterns: keywords.patterns()?,
        halves: keywords.flag("halves")?,
        retests: keywords.texts("retest"),
        bands: keywords.each_parsed("bands")?,
        chunks: keywords.counts("chunks")?,
        screening: ScreenOptions { max_pause: keywords.number("max_pause")? },
        exclude_flagged: keywords.flag("screen")?,
        model: model::find(model, Some(corpus.0.alphabet()))?,
    };
    let context = &keywords.finish()?;
    let (mut notices, mut files) = Default::default();
    if !familiar.is_empty() {
        let table = run(py, context, || study::read_familiar_sources(&sources(familiar), context))?;
        (options.familiar, notices, files) = (table.patterns, table.notices, table.files);
    }
    let study = run(py, context, || study::analyse(&corpus.0, &options, context))?;
    let outcome = Outcome::new(study, results::study::document, results::study::table, context);
    Ok((outcome, notices, files))
}

#[pyfunction]
pub(super) fn indices(
    py: Python<'_>,
    corpus: &PyCorpus,
    mut keywords: Keywords,
) -> PyResult<Outcome> {
    let options = IndicesOptions {
        summary: keywords.flag("summary")?,
        by: keywords.text("by"),
        halves: keywords.flag("halves")?,
        simulations: keywords.count("simulations")?,
    };
    let context = &keywords.finish()?;
    let result = run(py, context, || crate::indices::compute(&corpus.0, &options, context))?;
    Ok(Outcome::new(result, results::indices::document, results::indices::table, context))
}

#[pyfunction]
pub(super) fn simulate(py: Python<'_>, mut keywords: Keywords) -> PyResult<PyCorpus> {
    let usual = SimulateOptions::default();
    let options = SimulateOptions {
        authors: keywords.count("authors")?.unwrap_or(usual.authors),
        sessions: keywords.count("sessions")?.unwrap_or(usual.sessions),
        length: keywords.count("length")?.unwrap_or(usual.length),
        alphabet: keywords.parsed("alphabet")?.unwrap_or(usual.alphabet),
        source: source(&mut keywords)?,
    };
    let context = &keywords.finish()?;
    run(py, context, || crate::simulate::simulate(&options, context)).map(PyCorpus)
}

fn source(keywords: &mut Keywords) -> Result<Source> {
    match (keywords.text("source").as_deref(), keywords.parsed("lcg")?) {
        (None | Some("human"), None) => Ok(Source::Human),
        (Some("uniform"), None) => Ok(Source::Uniform),
        (None | Some("lcg"), Some(generator)) => Ok(Source::Lcg(generator)),
        _ => Err(Error::Request(
            "that is no source of symbols. Give source=\"human\", source=\"uniform\" or \
             lcg=(A, C, M, START)."
                .into(),
        )),
    }
}
