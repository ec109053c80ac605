//! Python's values as the library's, and back.

use cogprint::front_end::Value;
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyTuple};

use crate::corpus::PyCorpus;

/// A tuple is a name with a file's content.
pub(crate) fn from_python(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    Ok(if object.is_instance_of::<PyBool>() {
        Value::Switch(object.extract()?)
    } else if object.is_instance_of::<PyInt>() {
        Value::Integer(object.extract()?)
    } else if object.is_instance_of::<PyFloat>() {
        Value::Number(object.extract()?)
    } else if let Ok(items) = object.cast::<PyList>() {
        Value::List(items.iter().map(|item| from_python(&item)).collect::<PyResult<_>>()?)
    } else if object.is_instance_of::<PyTuple>() {
        let (name, bytes) = object.extract()?;
        Value::Bytes(name, bytes)
    } else if let Ok(corpus) = object.cast::<PyCorpus>() {
        Value::Corpus(corpus.get().0.clone())
    } else {
        object.extract().map(Value::Text).or_else(|_| object.extract().map(Value::Path))?
    })
}

pub(crate) fn to_python(py: Python<'_>, value: Value) -> PyResult<Py<PyAny>> {
    match value {
        Value::Missing => Ok(py.None()),
        Value::Switch(on) => on.into_py_any(py),
        Value::Integer(number) => number.into_py_any(py),
        Value::Number(number) => number.into_py_any(py),
        Value::Text(text) => text.into_py_any(py),
        Value::List(items) => {
            let items = items.into_iter().map(|item| to_python(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_py_any(py)
        }
        Value::Path(path) => path.into_py_any(py),
        Value::Bytes(_, bytes) => bytes.into_py_any(py),
        Value::Corpus(corpus) => PyCorpus(corpus).into_py_any(py),
        Value::Numbers(numbers) => numbers.into_pyarray(py).into_py_any(py),
    }
}
