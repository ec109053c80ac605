//! The library's errors as Python's exceptions.

use std::io;

use pyo3::PyErr;
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};

pyo3::create_exception!(
    cogprint,
    Error,
    PyValueError,
    "The data or the options cannot be used. The message names the place and the remedy."
);

pub(crate) fn exception(error: cogprint::Error) -> PyErr {
    let message = error.to_string();
    match error {
        // The kind picks the subclass of OSError.
        cogprint::Error::Io { source, .. } => io::Error::new(source.kind(), message).into(),
        cogprint::Error::Cancelled => PyKeyboardInterrupt::new_err(message),
        _ => Error::new_err(message),
    }
}
