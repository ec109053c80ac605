//! The extension module behind python/cogprint: arguments in, results out, no arithmetic.

mod corpus;
mod distributed;
mod errors;
mod jobs;
mod keywords;
mod matrices;
mod outcome;
mod running;

use std::ffi::OsString;

use pyo3::prelude::*;

use corpus::PyCorpus;
use keywords::Keywords;
use outcome::Outcome;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::command;
    #[pymodule_export]
    use super::corpus::{PyCorpus, read};
    #[pymodule_export]
    use super::distributed::PyPlan;
    #[pymodule_export]
    use super::errors::Error;
    #[pymodule_export]
    use super::jobs::{indices, match_corpus, simulate};
    #[pymodule_export]
    use super::matrices::{PyScorer, distances};
    #[pymodule_export]
    use super::outcome::{Outcome, write};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| crate::cli::run(arguments))
}
