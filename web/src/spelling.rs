//! Options and jobs in messages, as the page shows them, and a refusal with its remedies as values.

use std::cell::RefCell;

use cogprint::front_end::Spelling;
use serde::Serialize;

use crate::{fields, questions};

/// A piece of a message: plain text, or options that belong together.
#[derive(Clone, Serialize)]
pub(crate) struct Part {
    text: String,
    /// Each option, with the value that is suggested for it.
    pub settings: Vec<(String, Option<String>)>,
}

thread_local! {
    /// Each option that a message has named.
    static SPELLED: RefCell<Vec<Part>> = RefCell::default();
}

pub(crate) struct Labels;

impl Spelling for Labels {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        let value = value.filter(|value| !fields::is_placeholder(name, value));
        let text = match (name, value) {
            ("max-memory", _) => return "the limit by using the cogprint command".into(),
            ("format", Some(format)) => return format!("the {} download", format.to_uppercase()),
            (_, None) => format!("“{}”", fields::label(name)),
            (_, Some(value)) => format!("“{}: {value}”", fields::label(name)),
        };
        let part =
            Part { text: text.clone(), settings: vec![(name.into(), value.map(From::from))] };
        SPELLED.with_borrow_mut(|all| {
            if all.iter().all(|known| known.text != text) {
                all.push(part);
            }
        });
        text
    }

    fn job(&self, name: &str) -> String {
        match (name, questions::title(name)) {
            (_, Some(title)) => format!("“{title}”"),
            ("inspect", _) => "“Details and screening”".into(),
            _ => format!("the command `cogprint {name}`"),
        }
    }
}

/// Cuts a message at the options that were spelled for it.
pub(crate) fn parts(mut message: &str) -> Vec<Part> {
    let (spelled, mut parts) = (SPELLED.take(), Vec::<Part>::new());
    let plain = |text: &str| Part { text: text.into(), settings: Vec::new() };
    let next = |rest: &str| {
        spelled.iter().filter_map(|one| Some((rest.find(&one.text)?, one))).min_by_key(|one| one.0)
    };
    while let Some((at, part)) = next(message) {
        match (&message[..at], parts.last_mut()) {
            (" ", Some(last)) => {
                last.text += &format!(" {}", part.text);
                last.settings.extend_from_slice(&part.settings);
            }
            (between, _) => parts.extend([plain(between), part.clone()]),
        }
        message = &message[at + part.text.len()..];
    }
    parts.push(plain(message));
    parts
}
