//! Progress bars.

use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::Progress;

/// Work that ends sooner shows no bar.
const QUIET_START: Duration = Duration::from_millis(300);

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
