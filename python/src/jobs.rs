//! Any job of the library's list, by its name and with keyword arguments.

use std::collections::BTreeMap;

use cogprint::front_end::{Declaration, Entry, JOBS, Request, Value, did_you_mean};
use pyo3::exceptions::{PyKeyError, PyTypeError};
use pyo3::prelude::*;

use crate::finished::{Origin, PyFinished, from_origin};
use crate::spelling::keyword;
use crate::values::from_python;
use crate::waiting::wait_for;

/// `origin` is that of data which was read earlier. `tell` is called with each notice.
#[pyfunction]
pub(crate) fn run(
    py: Python<'_>,
    job: &str,
    keywords: BTreeMap<String, Bound<'_, PyAny>>,
    origin: Origin,
    tell: Option<Py<PyAny>>,
) -> PyResult<PyFinished> {
    let entry =
        JOBS.iter().find(|one| one.name == job).ok_or(PyKeyError::new_err(job.to_owned()))?;
    let options = entry.options();
    let mut request = Request::default();
    (request.provenance, request.inputs) = from_origin(origin);
    // A pool of its own, since a forked process inherits the global one without its threads.
    request.values.push(("threads".into(), Value::Integer(0)));
    for (name, value) in keywords {
        let Some(declared) = options.iter().find(|one| keyword(&one.name) == name) else {
            let hint = did_you_mean(&name, options.iter().map(|one| keyword(&one.name)));
            return Err(PyTypeError::new_err(format!(
                "there is no keyword argument \"{name}\".{hint}"
            )));
        };
        if !value.is_none() {
            request.values.push((declared.name.clone(), from_python(&value)?));
        }
    }
    let finished = wait_for(py, tell.as_ref(), |context| {
        request.context = context;
        entry.run(request)
    });
    PyFinished::new(py, finished?)
}

/// For each job, its keywords with their defaults.
#[pyfunction]
pub(crate) fn declarations() -> BTreeMap<&'static str, BTreeMap<String, Option<String>>> {
    let keyword = |one: Declaration| (keyword(&one.name), one.default);
    let job = |job: &Entry| (job.name, job.options().into_iter().map(keyword).collect());
    JOBS.iter().map(job).collect()
}
