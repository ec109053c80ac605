//! The engine of the page: a WASI program that reads one request, and prints events as JSON lines.
//!
//! The page puts the user's files into its file system, so a job runs as the command runs it.

mod answer;
mod call;
mod events;
mod fields;
mod questions;
mod spelling;

use std::io;

use cogprint::front_end::set_spelling;
use serde_json::json;

use call::Call;
use events::emit;

fn main() -> io::Result<()> {
    set_spelling(&spelling::Labels);
    let call: Option<Call> = serde_json::from_reader(io::stdin().lock())?;
    emit(&match call {
        Some(call) => answer::answer(&call)?,
        None => json!({ "result": { "json": fields::catalogue().to_string() } }),
    });
    Ok(())
}
