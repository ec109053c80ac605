//! Training a model, and finding the one that `model=` names.

use pyo3::prelude::*;

use super::corpus::PySource;
use super::running::run;
use super::{Keywords, Outcome, PyCorpus};
use crate::likelihood::{self, Model, TrainOptions};
use crate::report::results::training::{document, table};
use crate::{Alphabet, Result};

/// The result, and the content of the model's file.
#[pyfunction]
pub(super) fn train(
    py: Python<'_>,
    corpus: &PyCorpus,
    mut keywords: Keywords,
) -> PyResult<(Outcome, Vec<u8>)> {
    let options = TrainOptions { impostors_within: keywords.text("impostors_within") };
    let context = &keywords.finish()?;
    let training = run(py, context, || likelihood::train(&corpus.0, &options, context))?;
    let model = training.model.to_bytes();
    Ok((Outcome::new(training, document, table, context), model))
}

pub(super) fn find(given: Option<PySource>, alphabet: Option<&Alphabet>) -> Result<Option<Model>> {
    let load = |source| match source {
        PySource::Bytes(_, bytes) => Model::from_bytes(&bytes),
        PySource::Path(path) => Model::find(path, alphabet),
    };
    given.map(load).transpose()
}
