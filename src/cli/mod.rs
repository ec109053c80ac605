//! The `cogprint` command: arguments in, results out. It names no job.

mod arguments;
mod manual;
mod paths;
mod progress;
mod signals;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use crate::base::notice::{Shell, set_spelling};
use crate::job::{Entry, Request};
use crate::jobs::JOBS;
use crate::{Backend, Context, Error};
use arguments::Detail;

/// Runs a command line, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    set_spelling(&Shell::NATIVE);
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let entries: Vec<&Entry> = JOBS.iter().chain(manual::JOBS).collect();
    let program = arguments::program(&entries, Detail::Brief).version(version(&arguments));
    let (entry, matches) = match arguments::parse(program, &entries, &arguments) {
        Ok(parsed) => parsed,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    let mut context = Context::default().with_listener(|notice| say("note", notice));
    if io::stderr().is_terminal() {
        context = context.with_progress(Arc::new(progress::Bars::default()));
    }
    let signal = signals::cancel_on_signal(context.clone());
    let mut request = Request { context, prints: true, ..Request::default() };
    let command = Shell::NATIVE.command(arguments.iter().skip(1).map(|one| one.to_string_lossy()));
    request.provenance.settings.push(("Command".into(), command));
    let values = arguments::values(entry, &matches);
    match values.and_then(|values| entry.run(Request { values, ..request })) {
        Ok(finished) => u8::from(!finished.is_found()),
        Err(error) => {
            say("error", &error.to_string());
            if matches!(error, Error::Cancelled) { signal.exit_status() } else { 2 }
        }
    }
}

/// Names the backend in use. The parser stops at `--version`, so `--backend` is looked up here.
fn version(arguments: &[OsString]) -> String {
    let words: Vec<&str> =
        arguments.iter().flat_map(|one| one.to_str()).flat_map(|one| one.split('=')).collect();
    let forced = words.windows(2).rfind(|pair| pair[0] == "--backend");
    let backend = forced.and_then(|pair| pair[1].parse().ok()).unwrap_or_else(Backend::best);
    format!("{} (backend {backend})", env!("CARGO_PKG_VERSION"))
}

/// Prints on standard error, which unlike `eprintln!` does not panic on a closed pipe.
fn say(kind: &str, message: &str) {
    let message = message.replace(|c: char| c.is_control() && c != '\n', " ");
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}
