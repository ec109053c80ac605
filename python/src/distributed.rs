//! The tasks of a distributed match, for Dask to schedule.

use cogprint::distributed::Plan;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::exception;
use crate::finished::{Origin, PyFinished, from_origin};
use crate::waiting::wait_for;

#[pyclass(frozen, name = "Plan", module = "cogprint._native")]
pub(crate) struct PyPlan(Plan);

#[pymethods]
impl PyPlan {
    #[new]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        py.detach(|| Plan::from_bytes(bytes)).map(Self).map_err(exception)
    }

    fn __getnewargs__(&self, py: Python<'_>) -> PyResult<(Vec<u8>,)> {
        Ok((py.detach(|| self.0.to_bytes()).map_err(exception)?,))
    }

    fn needs(&self) -> Vec<Vec<usize>> {
        self.0.needs().to_vec()
    }

    fn last_tasks(&self) -> &[usize] {
        self.0.last_tasks()
    }

    /// Works on one thread, since that is what the scheduler grants a task.
    fn run(&self, py: Python<'_>, task: usize, inputs: Vec<PyBackedBytes>) -> PyResult<Vec<u8>> {
        wait_for(py, None, |context| {
            let context = &context.with_threads(1)?;
            context.install(|| self.0.run(task, &slices(&inputs), context))
        })
    }

    fn finish(
        &self,
        py: Python<'_>,
        inputs: Vec<PyBackedBytes>,
        origin: Origin,
        tell: Py<PyAny>,
    ) -> PyResult<PyFinished> {
        let finished = wait_for(py, Some(&tell), |context| {
            let context = &context.with_threads(1)?;
            context.install(|| self.0.finish_job(&slices(&inputs), from_origin(origin), context))
        });
        PyFinished::new(py, finished?)
    }
}

fn slices(inputs: &[PyBackedBytes]) -> Vec<&[u8]> {
    inputs.iter().map(|input| &input[..]).collect()
}
