//! A gallery's file, and what can be done with it.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::corpus::PySource;
use super::running::run;
use super::{Keywords, Outcome, PyCorpus, model};
use crate::Result;
use crate::gallery::{
    EnrolOptions, ForgetOptions, Gallery, IdentifyOptions, QueryOptions, RefitOptions,
    VerifyOptions,
};
use crate::report::results::gallery::{identification, upkeep, verification};

#[pyclass(frozen, name = "Gallery", module = "cogprint._native")]
pub(super) struct PyGallery(Gallery);

#[pymethods]
impl PyGallery {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> Result<Self> {
        py.detach(|| Gallery::open_or_create(path)).map(Self)
    }

    fn symbols(&self, py: Python<'_>) -> Result<Option<Vec<String>>> {
        Ok(py.detach(|| self.0.alphabet())?.map(|alphabet| alphabet.symbols().to_vec()))
    }

    fn enrol(
        &self,
        py: Python<'_>,
        corpus: &PyCorpus,
        model: Option<PySource>,
        mut keywords: Keywords,
    ) -> PyResult<Outcome> {
        // Only the model for two symbols takes on the data's; the others bring their own.
        let two_symbols = Some(corpus.0.alphabet()).filter(|alphabet| alphabet.size() == 2);
        let options = EnrolOptions {
            author: keywords.text("author"),
            session: keywords.text("session"),
            replace: keywords.flag("replace")?,
            model: model::find(model, two_symbols)?,
        };
        let context = &keywords.finish()?;
        let done = run(py, context, || self.0.enrol(&corpus.0, &options, context))?;
        Ok(Outcome::new(done, upkeep::enrolment, upkeep::counts, context))
    }

    fn identify(
        &self,
        py: Python<'_>,
        queries: &PyCorpus,
        mut keywords: Keywords,
    ) -> PyResult<Outcome> {
        let usual = IdentifyOptions::default();
        let options = IdentifyOptions {
            query: query_options(&mut keywords)?,
            top: keywords.count("top")?.unwrap_or(usual.top),
            fpir: keywords.number("fpir")?.unwrap_or(usual.fpir),
            prior: keywords.number("prior")?,
        };
        let context = &keywords.finish()?;
        let answers = run(py, context, || self.0.identify(&queries.0, &options, context))?;
        Ok(Outcome::new(answers, identification::document, identification::table, context))
    }

    fn verify(
        &self,
        py: Python<'_>,
        queries: &PyCorpus,
        mut keywords: Keywords,
    ) -> PyResult<Outcome> {
        let options = VerifyOptions {
            query: query_options(&mut keywords)?,
            claim: keywords.text("claim"),
            fmr: keywords.number("fmr")?.unwrap_or(VerifyOptions::default().fmr),
        };
        let context = &keywords.finish()?;
        let answers = run(py, context, || self.0.verify(&queries.0, &options, context))?;
        Ok(Outcome::new(answers, verification::document, verification::table, context))
    }

    fn listing(&self, py: Python<'_>) -> Result<Outcome> {
        let listing = py.detach(|| self.0.list())?;
        let table = |listing: &_| upkeep::authors(listing, usize::MAX);
        Ok(Outcome::new(listing, upkeep::listing, table, &Default::default()))
    }

    fn export(&self, py: Python<'_>) -> Result<Option<PyCorpus>> {
        Ok(py.detach(|| self.0.export())?.map(PyCorpus))
    }

    fn forget(&self, py: Python<'_>, mut keywords: Keywords) -> PyResult<Outcome> {
        let authors = keywords.texts("authors");
        let options = ForgetOptions { session: keywords.text("session") };
        let context = &keywords.finish()?;
        let done = run(py, context, || self.0.forget(&authors, &options, context))?;
        Ok(Outcome::new(done, upkeep::forgetting, upkeep::counts, context))
    }

    fn refit(
        &self,
        py: Python<'_>,
        model: Option<PySource>,
        keywords: Keywords,
    ) -> PyResult<Outcome> {
        let context = &keywords.finish()?;
        let done = run(py, context, || {
            let model = model::find(model, self.0.alphabet()?.as_ref())?;
            self.0.refit(&RefitOptions { model }, context)
        })?;
        Ok(Outcome::new(done, upkeep::refitting, upkeep::counts, context))
    }

    fn check(&self, py: Python<'_>, keywords: Keywords) -> PyResult<Outcome> {
        let context = &keywords.finish()?;
        let check = run(py, context, || self.0.check(context))?;
        Ok(Outcome::new(check, upkeep::check, upkeep::counts, context))
    }
}

fn query_options(keywords: &mut Keywords) -> Result<QueryOptions> {
    Ok(QueryOptions {
        method: keywords.parsed("method")?.unwrap_or(QueryOptions::default().method),
        length: keywords.count("length")?,
        pool: keywords.flag("pool")?,
        pool_by: keywords.text("pool_by"),
    })
}
