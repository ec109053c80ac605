//! The jobs' declarations as the fields of the page's forms.

use std::sync::LazyLock;

use cogprint::front_end::{Declaration, Entry, Group, JOBS, Kind};
use serde_json::{Value, json};

use crate::questions::{QUESTIONS, Question, USUAL_READING};

/// The page sets these itself, or they mean nothing in a browser.
const HIDDEN: [&str; 9] =
    ["data", "gallery", "out", "report", "figures", "format", "threads", "max-memory", "backend"];

/// Where an option's name alone would not make a clear label.
const LABELS: [(&str, &str); 17] = [
    ("against", "Compare with"),
    ("between", "Between sessions"),
    ("bots", "Look for bots"),
    ("by", "Group by"),
    ("fpir", "False positive rate"),
    ("halves", "Cut in halves"),
    ("lengths", "Pattern lengths"),
    ("missing", "Missing responses"),
    ("p", "Chance of heads"),
    ("parsed", "Parsed replies"),
    ("pool", "Pool the sequences"),
    ("roc", "ROC curves"),
    ("screen", "Leave out flagged authors"),
    ("skip-bad", "Skip bad sequences"),
    ("symbol-column", "Response column"),
    ("timing", "Response times"),
    ("where", "Rows to take"),
];

pub(crate) fn entry(job: &str) -> &'static Entry {
    JOBS.iter().find(|entry| entry.name == job).expect("the page asks only for jobs")
}

/// Whether this only stands for a value of the option, as `NAME` does.
pub(crate) fn is_placeholder(option: &str, value: &str) -> bool {
    static ALL: LazyLock<Vec<Declaration>> =
        LazyLock::new(|| JOBS.iter().flat_map(Entry::options).collect());
    ALL.iter().any(|one| one.name == option && one.value == Some(value))
}

pub(crate) fn label(option: &str) -> String {
    match LABELS.iter().find(|known| known.0 == option) {
        Some(known) => known.1.into(),
        None => option[..1].to_uppercase() + &option[1..].replace('-', " "),
    }
}

/// The fields of reading, and each question with its own.
pub(crate) fn catalogue() -> Value {
    let group = |(heading, questions): &(&str, &[Question])| json!({ "heading": heading, "questions": Vec::from_iter(questions.iter().map(describe)) });
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "reading": fields("inspect", USUAL_READING, |group| group == Group::Reading),
        "groups": Vec::from_iter(QUESTIONS.iter().map(group)),
    })
}

fn describe(question: &Question) -> Value {
    let options = entry(question.job).options();
    let mut described = json!(question);
    described["fields"] = fields(question.job, question.usual, |group| group != Group::Reading);
    described["needsData"] = options.iter().any(|one| one.name == "data" && one.required).into();
    described
}

fn fields(job: &str, usual: &[&str], is_wanted: fn(Group) -> bool) -> Value {
    let mut options = entry(job).options();
    let rank = |one: &Declaration| usual.iter().position(|&name| name == one.name);
    options.retain(|one| is_wanted(one.group) && !HIDDEN.contains(&one.name.as_str()));
    // The command takes these names by their place or with a flag. One field is enough.
    options.retain(|one| (job, one.name.as_str()) != ("gallery forget", "author"));
    options.sort_by_key(|one| rank(one).unwrap_or(usize::MAX));
    let field = |one: &Declaration| {
        json!({
            "name": one.name,
            "label": label(&one.name),
            "help": one.help,
            "control": control(one),
            "choices": one.choices,
            "list": list(job, one),
            "default": one.default,
            "isUsual": rank(one).is_some(),
        })
    };
    options.iter().map(field).collect()
}

/// How a value is entered. A file to write is only asked for: the page names it.
fn control(option: &Declaration) -> &'static str {
    let has_several = option.is_list || option.value.is_some_and(|shape| shape.contains(','));
    match option.kind {
        Kind::Switch | Kind::Output | Kind::Folder => "switch",
        Kind::Input => "file",
        Kind::Number | Kind::Text if option.keeps_commas => "lines",
        Kind::Number | Kind::Text if has_several => "several",
        Kind::Number | Kind::Text => "one",
    }
}

/// What the user's files offer as its values.
fn list(job: &str, option: &Declaration) -> Option<&'static str> {
    Some(match (job, option.name.as_str(), option.value.unwrap_or_default()) {
        (_, "where", _) => "rows",
        (_, "sheet", _) => "sheets",
        ("explain", "author" | "against", _) => "authors",
        ("gallery forget", "authors", _) => "enrolled",
        (_, _, "S1,S2" | "SESSION") => "sessions",
        (_, "range-columns", _) | (_, _, "COL" | "COL,…") => "columns",
        _ => return None,
    })
}
