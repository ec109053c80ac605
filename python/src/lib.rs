//! The extension module behind python/cogprint. It passes values, and names no job.

mod corpus;
mod distributed;
mod errors;
mod finished;
mod jobs;
mod spelling;
mod values;
mod waiting;

use std::ffi::OsString;

use cogprint::front_end::set_spelling;
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        command,
        corpus::PyCorpus,
        distributed::PyPlan,
        errors::Error,
        finished::{PyFinished, write},
        jobs::{declarations, run},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        super::set_spelling(&super::spelling::Keywords);
        Ok(())
    }
}

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| cogprint::cli::run(arguments));
    set_spelling(&spelling::Keywords);
    status
}
