//! Ctrl-C, and the other requests to stop.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::Context;
use crate::base::output;

/// The number of the signal that came, or 0.
#[derive(Clone, Default)]
pub(super) struct Signal(Arc<AtomicUsize>);

impl Signal {
    /// What shells expect: 130 after Ctrl-C.
    pub(super) fn exit_status(&self) -> u8 {
        128 + self.0.load(SeqCst) as u8
    }
}

/// Makes a signal cancel the work. Work that does not notice, such as a wait for standard input,
/// is ended after a moment, but never while that would leave a temporary file.
pub(super) fn cancel_on_signal(context: Context) -> Signal {
    let signal = Signal::default();
    let numbers = [
        Some(SIGINT),
        Some(SIGTERM),
        // Under nohup there is no terminal, and a hang-up must stay ignored.
        #[cfg(unix)]
        std::io::IsTerminal::is_terminal(&std::io::stderr()).then_some(signal_hook::consts::SIGHUP),
        #[cfg(windows)]
        Some(signal_hook::consts::SIGBREAK),
    ];
    let watched = signal.clone();
    let watcher = thread::Builder::new().spawn(move || {
        while watched.0.load(SeqCst) == 0 {
            thread::sleep(Duration::from_millis(20));
        }
        context.cancel();
        loop {
            thread::sleep(Duration::from_millis(500));
            if !output::is_writing() {
                std::process::exit(watched.exit_status().into());
            }
        }
    });
    // If either step fails, the signal ends the process as it would any other.
    for number in numbers.into_iter().flatten().filter(|_| watcher.is_ok()) {
        let _ = signal_hook::flag::register_usize(number, signal.0.clone(), number as usize);
    }
    signal
}
