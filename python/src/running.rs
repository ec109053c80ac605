//! Long work, without the interpreter's lock and with Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;

use crate::{Context, Result};

const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// Python hears signals only on its main thread, so that one waits while others work.
pub(super) fn run<T: Send>(
    py: Python<'_>,
    context: &Context,
    work: impl FnOnce() -> Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (alive, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _alive = alive;
                context.install(work)
            })?;
            while ended.recv_timeout(BETWEEN_CHECKS) == Err(RecvTimeoutError::Timeout) {
                let signals = Python::try_attach(|py| py.check_signals());
                signals.transpose().inspect_err(|_| context.cancel())?;
            }
            Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?)
        })
    })
}
