//! A job's result, in the forms that the command line prints and writes.

use std::path::PathBuf;

use cogprint::front_end::{Finished, Format, Provenance, Value, write_bytes};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::exception;
use crate::values::to_python;

/// The fields of Python's `Provenance`, in order.
pub(crate) type Origin = (Vec<String>, Option<String>, Vec<PathBuf>, usize, bool);

pub(crate) fn from_origin(origin: Origin) -> (Provenance, Vec<PathBuf>) {
    let mut own = Provenance::default();
    let inputs;
    (own.notices, own.checksum, inputs, own.data_files, own.simulated) = origin;
    (own, inputs)
}

#[pyclass(frozen, name = "Finished", module = "cogprint._native")]
pub(crate) struct PyFinished {
    finished: Finished,
    /// What the job gives a program beside its result, such as a corpus or an array.
    #[pyo3(get)]
    value: Py<PyAny>,
}

impl PyFinished {
    pub(crate) fn new(py: Python<'_>, mut finished: Finished) -> PyResult<Self> {
        let value = to_python(py, finished.value.take().unwrap_or(Value::Missing))?;
        Ok(Self { finished, value })
    }
}

#[pymethods]
impl PyFinished {
    fn origin(&self) -> Origin {
        let Provenance { notices, checksum, data_files, simulated, .. } =
            self.finished.provenance.clone();
        (notices, checksum, self.finished.inputs.clone(), data_files, simulated)
    }

    fn json(&self, py: Python<'_>) -> PyResult<String> {
        Ok(py.detach(|| self.finished.formatted(Format::Json))?)
    }

    /// A list of rows, the header first.
    fn table(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        to_python(py, py.detach(|| self.finished.table()))
    }

    /// The document as `text`, a `page`, a `notebook`'s cell and `figures`.
    fn views<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (finished, views) = (&self.finished, PyDict::new(py));
        views.set_item("text", py.detach(|| finished.formatted(Format::Table))?)?;
        views.set_item("page", py.detach(|| finished.formatted(Format::Html))?)?;
        views.set_item("notebook", py.detach(|| finished.notebook()))?;
        views.set_item("figures", py.detach(|| finished.figures()))?;
        Ok(views)
    }
}

/// Writes a file with the guards of a job, whose inputs these were.
#[pyfunction]
pub(crate) fn write(path: PathBuf, content: &[u8], inputs: Vec<PathBuf>) -> PyResult<()> {
    write_bytes(&path, content, &inputs).map_err(exception)
}
