//! The tasks of a distributed match, for Dask to schedule.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::running::run;
use super::{Keywords, Outcome, PyCorpus, jobs};
use crate::jobs::distributed::Plan;
use crate::{Context, Result};

#[pyclass(frozen, name = "Plan", module = "cogprint._native")]
pub(super) struct PyPlan(Plan);

#[pymethods]
impl PyPlan {
    #[new]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> Result<Self> {
        py.detach(|| Plan::from_bytes(bytes)).map(Self)
    }

    fn __getnewargs__(&self, py: Python<'_>) -> Result<(Vec<u8>,)> {
        py.detach(|| Ok((self.0.to_bytes()?,)))
    }

    #[staticmethod]
    fn of(py: Python<'_>, corpus: &PyCorpus, mut keywords: Keywords) -> PyResult<Self> {
        let (options, band) = (jobs::match_options(&mut keywords)?, keywords.count("tile")?);
        run(py, &keywords.finish()?, || Plan::new(&corpus.0, &options, band)).map(Self)
    }

    fn needs(&self) -> Vec<Vec<usize>> {
        self.0.needs().to_vec()
    }

    fn last_tasks(&self) -> &[usize] {
        self.0.last_tasks()
    }

    /// Works on one thread, since that is what the scheduler grants a task.
    fn run(&self, py: Python<'_>, task: usize, inputs: Vec<PyBackedBytes>) -> PyResult<Vec<u8>> {
        let context = &Context::default().with_threads(1)?;
        run(py, context, || self.0.run(task, &slices(&inputs), context))
    }

    fn finish(&self, py: Python<'_>, inputs: Vec<PyBackedBytes>) -> PyResult<Outcome> {
        let context = &Context::default().with_threads(1)?;
        let matching = run(py, context, || self.0.finish(&slices(&inputs), context))?;
        Ok(jobs::matched(matching, context))
    }
}

fn slices(inputs: &[PyBackedBytes]) -> Vec<&[u8]> {
    inputs.iter().map(|input| &input[..]).collect()
}
