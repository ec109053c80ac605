//! What a gallery holds, and what was done to it.

use serde::Serialize;
use serde_json::Value;

use super::model_phrase;
use crate::base::words;
use crate::jobs::gallery::{Check, Enrolment, Forgetting, Listing, Refitting};
use crate::report::{Cell, Document, Table};

fn holdings(authors: usize, sequences: usize) -> String {
    format!("{} of {}", words::count(sequences, "sequence"), words::count(authors, "author"))
}

pub(crate) fn enrolment(done: &Enrolment) -> Document {
    let mut finding = format!("Enrolled {}", words::count(done.added, "new sequence"));
    for (count, what) in [(done.replaced, "replaced"), (done.unchanged, "enrolled already")] {
        if count > 0 {
            finding += &format!(", {} {what}", words::grouped(count));
        }
    }
    finding += &format!(". The gallery holds {}.", holdings(done.authors, done.sequences));
    if done.created {
        let model = model_phrase(&done.model);
        finding += &format!(" Its alphabet is {}, and its model is {model}.", done.alphabet);
    }
    Document::new("Enrolment", finding)
}

pub(crate) fn listing(listing: &Listing) -> Document {
    let (Some(alphabet), Some(model)) = (&listing.alphabet, &listing.model) else {
        return Document::new("Gallery", "Nobody is enrolled.");
    };
    let finding = format!(
        "The gallery holds {}. Its alphabet is {alphabet}, and its model is {}.",
        holdings(listing.authors.len(), listing.sequences),
        model_phrase(model)
    );
    let mut document = Document::new("Gallery", finding);
    if !listing.authors.is_empty() {
        document.table(authors(listing, 5));
    }
    document
}

/// One row for each author, naming up to `most_sessions` of theirs.
pub(crate) fn authors(listing: &Listing, most_sessions: usize) -> Table {
    let mut table = Table::new([
        ("author", "Author"),
        ("sequences", "Sequences"),
        ("symbols", "Symbols"),
        ("sessions", "Sessions"),
    ]);
    for one in &listing.authors {
        table.row([
            Cell::text(&one.author),
            Cell::count(one.sessions.len()),
            Cell::count(one.symbols),
            Cell::Text(words::list(&one.sessions, most_sessions)),
        ]);
    }
    table
}

pub(crate) fn forgetting(done: &Forgetting) -> Document {
    let (removed, left) =
        (words::count(done.removed, "sequence"), holdings(done.authors, done.sequences));
    let finding = format!(
        "Forgot {removed}; the gallery holds {left}. Backups, exports and reports are yours to clear."
    );
    Document::new("Forgetting", finding)
}

pub(crate) fn refitting(done: &Refitting) -> Document {
    let (held, model) = (holdings(done.authors, done.sequences), model_phrase(&done.model));
    Document::new("Refit", format!("The gallery holds {held}. Its model is now {model}."))
}

pub(crate) fn check(check: &Check) -> Document {
    let cache = if check.cache_rebuilt { " Its cache was made anew." } else { "" };
    let held = holdings(check.authors, check.sequences);
    Document::new("Check", format!("The gallery is whole, with {held}.{cache}"))
}

/// The counts and flags of a result, as one row.
pub(crate) fn counts(result: &impl Serialize) -> Table {
    let cell = |(key, value): (String, Value)| match value {
        Value::Number(count) => Some((key, Cell::Count(count.as_i64()?))),
        Value::Bool(flag) => Some((key, Cell::text(flag))),
        _ => None,
    };
    let (keys, cells): (Vec<_>, Vec<_>) = match serde_json::to_value(result) {
        Ok(Value::Object(fields)) => fields.into_iter().filter_map(cell).unzip(),
        _ => Default::default(),
    };
    let mut table = Table::new(keys);
    table.row(cells);
    table
}
