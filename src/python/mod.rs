//! The extension module behind python/cogprint: arguments in, results out, no arithmetic.

mod audit;
mod corpus;
mod distributed;
mod errors;
mod gallery;
mod jobs;
mod keywords;
mod matrices;
mod model;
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
    use super::{
        audit::audit,
        command,
        corpus::{PyCorpus, read, screen},
        distributed::PyPlan,
        errors::Error,
        gallery::PyGallery,
        jobs::{analyse, indices, match_corpus, simulate},
        matrices::{PyScorer, distances},
        model::train,
        outcome::{Outcome, write},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| crate::cli::run(arguments))
}
