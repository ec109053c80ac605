//! Runs a job, and leaves its downloads in the file system.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use cogprint::front_end::{Finished, Format, Kind, Request, Value};
use cogprint::{Context, Error};
use serde_json::{Value as Json, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::call::Call;
use crate::events::{Percentages, emit};
use crate::spelling;

/// Half of what the program may take, since a job counts only its large allocations.
const MAX_MEMORY: u64 = 1 << 30;

/// Hidden, so that it cannot be a folder of the user's data.
const FIGURES: &str = ".figures";

/// A remedy for one of these adds to what is there, with this between.
const ADDED_TO: [(&str, &str); 2] = [("where", "\n"), ("ignore-columns", ",")];

/// The last event: a result or a refusal.
pub(crate) fn answer(call: &Call) -> io::Result<Json> {
    let (entry, command) = (call.entry(), call.command());
    emit(&json!({ "command": command }));
    let mut request = Request::default();
    request.values = call.values();
    if entry.options().iter().any(|option| option.name == "figures") {
        request.values.push(("figures".into(), Value::Path(FIGURES.into())));
    }
    let context = Context::default().with_progress(Arc::new(Percentages::default()));
    request.context = context.with_max_memory(MAX_MEMORY);
    request.prints = entry.is_command;
    request.provenance.settings.push(("Command".into(), command));
    match entry.run(request) {
        Ok(finished) => Ok(json!({ "result": result(call, &finished)? })),
        Err(error) => Ok(json!({ "refusal": refusal(call, &error) })),
    }
}

fn result(call: &Call, finished: &Finished) -> io::Result<Json> {
    // Files of the user's may have these names, so they go to the page directly.
    let [csv, json] = [Format::Csv, Format::Json].map(|format| finished.formatted(format));
    let figures = Path::new(FIGURES);
    if figures.is_dir() {
        archive(figures, &call.file("-figures.zip"))?;
    }
    Ok(json!({
        "opening": finished.opening(),
        "notices": finished.provenance.notices,
        "stem": call.file(""),
        "csv": csv?,
        "json": json?,
    }))
}

/// Puts a folder's files, if it has any, into a zip file.
fn archive(folder: &Path, name: &str) -> io::Result<()> {
    let files = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    if files.is_empty() {
        return Ok(());
    }
    let mut zip = ZipWriter::new(File::create(name)?);
    for file in files {
        zip.start_file(file.file_name().to_string_lossy(), SimpleFileOptions::default())?;
        zip.write_all(&fs::read(file.path())?)?;
    }
    Ok(zip.finish().map(drop)?)
}

/// Each value in it is the whole new text of its field.
fn refusal(call: &Call, error: &Error) -> Json {
    let mut parts = spelling::parts(&error.to_string());
    let options = call.entry().options();
    for (name, value) in parts.iter_mut().flat_map(|part| &mut part.settings) {
        let Some(option) = options.iter().find(|one| one.name == *name) else { continue };
        let between = ADDED_TO.iter().find(|known| known.0 == option.name);
        *value = match (value.take(), call.text(option), between) {
            (None, None, _) if option.kind == Kind::Switch => Some("on".into()),
            (Some(value), Some(old), Some((_, between))) => Some(format!("{old}{between}{value}")),
            // The refusal is of this very value.
            (Some(value), Some(old), _) if value == old.trim() => None,
            (value, ..) => value,
        };
    }
    json!({ "parts": parts, "isPastLimit": matches!(error, Error::Limit(_)) })
}
