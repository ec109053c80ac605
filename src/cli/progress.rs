//! Progress bars and Ctrl-C.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::{Context, Progress};

/// The exit status that shells expect after Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;

/// Work that ends sooner shows no bar.
const QUIET_START: Duration = Duration::from_millis(300);

static WRITING: AtomicBool = AtomicBool::new(false);

/// Shows each stage on standard error, with its remaining time.
#[derive(Default)]
pub(super) struct Bars(Mutex<Option<(ProgressBar, u64)>>);

impl Progress for Bars {
    fn start(&self, label: &str, total: u64) {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left");
        let bar = ProgressBar::new(total).with_message(label.to_owned());
        let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        if let Ok(mut current) = self.0.lock() {
            *current = Some((bar, 0));
        }
    }

    fn advance(&self, steps: u64) {
        if let Ok(Some((bar, done))) = self.0.lock().as_deref_mut() {
            *done += steps;
            if bar.elapsed() > QUIET_START {
                bar.set_position(*done);
            }
        }
    }

    fn finish(&self) {
        if let Ok(Some((bar, _))) = self.0.lock().map(|mut current| current.take()) {
            bar.finish_and_clear();
        }
    }
}

/// Makes Ctrl-C cancel the work. Work that does not notice, such as a wait for standard input,
/// is ended after a moment, but never in the middle of [`uninterrupted`].
pub(super) fn cancel_on_interrupt(context: Context) {
    // This fails only if a handler is set already, and then that one decides.
    let _ = ctrlc::set_handler(move || {
        context.cancel();
        loop {
            std::thread::sleep(Duration::from_millis(500));
            if !WRITING.load(SeqCst) {
                std::process::exit(INTERRUPTED.into());
            }
        }
    });
}

/// Runs work that has a temporary file to clean up.
pub(super) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    WRITING.store(true, SeqCst);
    let result = work();
    WRITING.store(false, SeqCst);
    result
}
