//! Long work, without the interpreter's lock and with Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use cogprint::{Context, Result};
use pyo3::prelude::*;

use crate::errors::exception;

const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// Python hears signals only on its main thread, so that one waits while others work. It calls
/// `tell` with each notice.
pub(crate) fn wait_for<T: Send>(
    py: Python<'_>,
    tell: Option<&Py<PyAny>>,
    work: impl FnOnce(Context) -> Result<T> + Send,
) -> PyResult<T> {
    let (sender, notices) = mpsc::channel::<String>();
    let cancellation = Context::default();
    // The channel closes when the work drops its context.
    let context =
        cancellation.clone().with_listener(move |notice| drop(sender.send(notice.into())));
    py.detach(move || {
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, || work(context))?;
            loop {
                let notice = match notices.recv_timeout(BETWEEN_CHECKS) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    notice => notice.ok(),
                };
                let attend = |py: Python<'_>| match tell.zip(notice) {
                    Some((tell, notice)) => tell.call1(py, (notice,)).map(drop),
                    None => py.check_signals(),
                };
                Python::try_attach(attend).transpose().inspect_err(|_| cancellation.cancel())?;
            }
            worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)).map_err(exception)
        })
    })
}
