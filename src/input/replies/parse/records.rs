//! The answer in a reply that is JSON, without the fields that only go with it.

use std::borrow::Cow;

use regex::regex;
use serde_json::value::RawValue;

use super::vocabulary::{Words, has};
use crate::input::names::words;
use crate::input::select::prefer;
use crate::input::table::only_reply;
use crate::input::table::raw::{Field, fields, first_inside, items, text};

/// A field with one of them in its name is never the answer.
#[rustfmt::skip]
const REASONS: Words = &[
    "reason", "reasons", "reasoning", "thinking", "think", "thought", "thoughts", "explanation",
    "rationale", "justification", "analysis", "scratchpad", "steps", "candidates", "alternatives",
    "considered", "rejected", "avoided", "options",
];
/// A field with one of them in its name is the answer only if there is no other.
#[rustfmt::skip]
const ASIDES: Words = &[
    "min", "max", "minimum", "maximum", "low", "high", "lower", "upper", "range", "bounds", "seed",
    "confidence", "probability", "count", "counts", "total", "sum", "mean", "n", "num", "of",
    "length", "size", "sides", "id", "index", "timestamp", "sorted", "summary", "temperature", "is",
    "trial", "attempt", "step", "round", "position",
];
/// The last word of the name of a field with the answer: of a few, and of many more.
const ANSWERS: [Words; 2] = [
    &["answer", "answers", "result", "results", "outcome", "outcomes", "sequence"],
    &[
        "number", "numbers", "value", "values", "pick", "picks", "choice", "flip", "flips", "roll",
        "rolls", "draw", "draws", "digits", "side", "integer", "integers",
    ],
];
const MAX_DEPTH: usize = 4;

/// The text with each JSON object cut down to its answer, and a list of records as a table.
pub(in crate::input) fn answers(reply: &str) -> Cow<'_, str> {
    // Python prints a dict with single quotes.
    if regex!(r"\{\s*'").is_match(reply) && !reply.contains('"') {
        let constants =
            [("'", "\""), (": True", ": true"), (": False", ": false"), (": None", ": null")];
        let json =
            constants.iter().fold(reply.to_owned(), |text, (from, to)| text.replace(from, to));
        return answers(&json).into_owned().into();
    }
    let (mut shown, mut rest) = (String::new(), reply);
    while let Some(start) = regex!(r#"(?:\[\s*)?\{\s*""#).find(rest).map(|found| found.start()) {
        let mut values =
            serde_json::Deserializer::from_str(&rest[start..]).into_iter::<&RawValue>();
        let Some(Ok(value)) = values.next() else { break };
        shown.extend([&rest[..start], "\n", &answer(value, 0), "\n"]);
        rest = &rest[start + values.byte_offset()..];
    }
    if shown.is_empty() { reply.into() } else { (shown + rest).into() }
}

/// The reply in a provider's whole answer, if that is what this is.
pub(super) fn unwrapped(reply: &str) -> Option<String> {
    let is_json = reply.starts_with(['{', '[']) && reply.contains("\":");
    only_reply(is_json.then(|| serde_json::from_str(reply).ok())??)
}

fn answer(value: &RawValue, depth: usize) -> String {
    if first_inside(value) == Some('{') {
        return as_table(&items(value).unwrap_or_default());
    }
    let Some(own) = fields(value).filter(|_| depth < MAX_DEPTH) else { return text(value).into() };
    match &likeliest(own)[..] {
        [(key, only)] if !is_total(key, only) => answer(only, depth + 1),
        several => several.iter().map(|(key, value)| format!("{key}: {}\n", value.get())).collect(),
    }
}

/// `{"heads": 1}` names no flip.
fn is_total(key: &str, value: &RawValue) -> bool {
    has(&["heads", "tails"], key) && first_inside(value).is_none()
}

fn likeliest(mut own: Vec<Field>) -> Vec<Field> {
    let names = |field: &Field, list: Words| words(&field.0).any(|word| has(list, word));
    let ends_in =
        |field: &Field, list: Words| words(&field.0).last().is_some_and(|word| has(list, word));
    own.retain(|field| !names(field, REASONS) && field.1.get() != "null");
    // "n_flips" is a setting, but "n" alone may be the number.
    prefer(&mut own, |field| !names(field, ASIDES) || has(&["n", "num"], &field.0));
    let is_flag = |field: &Field| ["true", "false"].contains(&field.1.get());
    prefer(&mut own, |field| ANSWERS.iter().any(|list| ends_in(field, list)));
    prefer(&mut own, |field| !is_flag(field));
    prefer(&mut own, |field| first_inside(field.1).is_some());
    // Of a sentence and a bare value, the sentence is a remark.
    prefer(&mut own, |field| !(field.1.get().starts_with('"') && field.1.get().contains(' ')));
    prefer(&mut own, |field| ends_in(field, ANSWERS[0]));
    prefer(&mut own, |field| !ends_in(field, &["flip", "roll", "draw"]));
    own
}

/// Such as `[{"flip": 1, "result": "H"}]`. As a table, a column that only counts is known.
fn as_table(records: &[&RawValue]) -> String {
    let first = records.first().and_then(|first| fields(first)).unwrap_or_default();
    let keys = Vec::from_iter(likeliest(first).into_iter().map(|field| field.0).take(16));
    let mut table = match keys.len() {
        1 => String::new(),
        _ => format!("|{}|\n|---|\n", keys.join("|")),
    };
    for own in records.iter().filter_map(|record| fields(record)) {
        let cell =
            |key| own.iter().find(|field| field.0 == key).map_or("null", |field| field.1.get());
        let cells = Vec::from_iter(keys.iter().map(|key| cell(key.as_str()))).join("|");
        table += &if keys.len() == 1 { format!("{cells}\n") } else { format!("|{cells}|\n") };
    }
    table
}
