//! The replies in a log of calls to a language model. `exports.rs` describes the logs.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};

use serde_json::value::RawValue;

use super::raw::{Field, at, fields, first_inside, items, text};
use crate::Result;
use crate::input::cells;
use crate::input::exports::{self, Export, Log, calls};
use crate::input::names::REASON_COLUMN;
use crate::input::reasoning::{final_answer, starts_in_reasoning};
use crate::input::replies::Unusable;

/// How deep in a record of the user's own a provider's answer may lie.
const MAX_DEPTH: usize = 5;
/// A file is a log if one of so many first records shows it.
const MAX_SEARCHED: usize = 1000;

/// One choice, turn or failed request.
#[derive(Default)]
struct Reply<'a> {
    /// `None` for a failure, which looks alike in all logs.
    export: Option<&'static Export>,
    /// As the model wrote it, but for blocks of reasoning.
    text: String,
    prompt: Option<String>,
    stop: String,
    failure: Option<String>,
    /// In a list of messages, whether it is the last turn.
    is_last: Option<bool>,
    /// Of two with one name, the later counts. It is from further out in the record.
    facts: Vec<Field<'a>>,
}

/// A row of the plain table: its record's number, the record's other fields, and the reply's cells.
pub(super) type Visit<'v> = &'v mut dyn FnMut(u32, Vec<Field>, &[(&str, &str)]) -> Result<()>;

/// The kind of log that these records are, if any.
pub(super) fn of(records: &[(u32, &RawValue)]) -> Option<&'static Export> {
    records.iter().take(MAX_SEARCHED).find_map(|&(_, record)| {
        let own = fields(record).unwrap_or_default();
        let is_reply = |(key, value): &Field| {
            calls::OWN_REPLIES.contains(&key.as_str()) && value.get().starts_with('"')
        };
        if own.iter().any(is_reply) {
            return None;
        }
        let inside = || replies(record, "", 0).iter().find_map(|reply| reply.export);
        marked(&own).map(|(export, _)| export).or_else(inside)
    })
}

/// Whether the record asks for a reply in a batch.
pub(super) fn is_request(record: &RawValue) -> bool {
    fields(record).is_some_and(|own| has_marks(&own, calls::BATCH_REQUEST))
}

/// The text of a provider's answer with one choice, such as one that was saved in a cell.
pub(crate) fn only_reply(json: &RawValue) -> Option<String> {
    let [only] = <[Reply; 1]>::try_from(replies(json, "", 0)).ok()?;
    Some(only.text).filter(|_| only.export.is_some() || only.failure.is_some())
}

pub(super) fn read(records: &[(u32, &RawValue)], visit: Visit) -> Result<()> {
    let known = LazyCell::new(|| LogModels::of(records));
    let mut asked = None;
    for &(number, record) in records {
        let mut all = replies(record, "", 0);
        if all.iter().all(|reply| reply.text.is_empty()) {
            let own = fields(record).unwrap_or_default();
            // Each record may be one message of a conversation.
            if role(&own).is_some() && (!has_role(&own, calls::MODEL) || is_aside(&own)) {
                asked = question(&own).or(asked);
                continue;
            }
            if all.is_empty() {
                all.push(Reply { failure: Some("no reply".into()), ..Reply::default() });
                add_request(&mut all, &own, own.clone());
            }
        }
        for reply in all {
            let mut answer = final_answer(&reply.text);
            let is_cut = exports::fits(&reply.stop, calls::TOKEN_LIMIT);
            let (model, is_untagged) = (reply.model(), answer.len() == reply.text.trim().len());
            if is_cut && is_untagged && known.start_in_reasoning.contains(&model) {
                answer = "".into();
            }
            let fault = match &reply.failure {
                Some(cause) => Some(Unusable::FailedRequest(cause.clone())),
                None if !answer.is_empty() => None,
                None if is_cut => Some(Unusable::CutOff),
                None if is_untagged && !exports::fits(&reply.stop, calls::NO_ANSWER) => {
                    Some(Unusable::Empty)
                }
                None => Some(Unusable::NoSequence),
            };
            // A failure does not say which model was asked.
            let lacks_model = model.is_empty() && reply.failure.is_some();
            let is_known = lacks_model && known.names.len() == 1;
            let fault = fault.map(|fault| fault.to_string()).unwrap_or_default();
            let has_prompt = reply.facts.iter().any(|fact| fact.0 == "prompt" && is_text(fact.1));
            let cells = [
                ("model", is_known.then(|| known.names[0].as_str())),
                ("prompt", reply.prompt.as_deref().or(asked.as_deref()).filter(|_| !has_prompt)),
                (
                    calls::TURN,
                    reply.is_last.map(|is_last| if is_last { "last" } else { "earlier" }),
                ),
                (calls::STOP, Some(reply.stop.as_str()).filter(|stop| !stop.is_empty())),
                (calls::REPLY, Some(&*answer)),
                (REASON_COLUMN, Some(&*fault)),
            ];
            let cells = cells.into_iter().filter_map(|(name, cell)| Some((name, cell?)));
            visit(number, reply.facts, &Vec::from_iter(cells))?;
        }
    }
    Ok(())
}

/// What only the whole log tells.
struct LogModels {
    names: Vec<String>,
    /// The models whose reasoning has no opening mark. Cut short, it would look like an answer.
    start_in_reasoning: HashSet<String>,
}

impl LogModels {
    fn of(records: &[(u32, &RawValue)]) -> Self {
        let (mut models, mut start_in_reasoning) = (BTreeSet::new(), HashSet::new());
        for reply in records.iter().flat_map(|record| replies(record.1, "", 0)) {
            start_in_reasoning.extend(starts_in_reasoning(&reply.text).then(|| reply.model()));
            models.extend(Some(reply.model()).filter(|model| !model.is_empty()));
        }
        Self { names: models.into_iter().collect(), start_in_reasoning }
    }
}

impl Reply<'_> {
    fn model(&self) -> String {
        let model = self.facts.iter().rfind(|fact| fact.0 == "model");
        model.map(|fact| text(fact.1).into()).unwrap_or_default()
    }
}

/// All replies in a value. `path` comes before the names of its other fields.
fn replies<'a>(value: &'a RawValue, path: &str, depth: usize) -> Vec<Reply<'a>> {
    if depth > MAX_DEPTH {
        return Vec::new();
    }
    if matches!(first_inside(value), Some('{' | '[')) {
        let list = items(value).unwrap_or_default();
        let first = list.first().and_then(|first| fields(first)).unwrap_or_default();
        if role(&first).is_some() && !has_role(&first, calls::MODEL) {
            return turns(&list);
        }
        let mut all = Vec::from_iter(list.iter().flat_map(|item| replies(item, "", depth + 1)));
        // A request followed by its answer.
        if all.is_empty() || replies(list[0], "", depth + 1).is_empty() && list.len() <= 3 {
            add_request(&mut all, &first, Vec::new());
        }
        return all;
    }
    let Some(own) = fields(value) else { return Vec::new() };
    let (mut all, mut others) = (Vec::new(), Vec::new());
    match marked(&own).filter(|(_, log)| !log.content.is_empty()) {
        Some((export, log)) => {
            all = choices(&own, export, log);
            let is_other = |field: &&Field| path.is_empty() && !log.content.contains(&&*field.0);
            others.extend(own.iter().filter(is_other).cloned());
        }
        None => {
            for (key, inner) in &own {
                let (name, before) = (format!("{path}{key}"), all.len());
                if inner.get().starts_with(['{', '[']) && !calls::REQUESTS.contains(&&**key) {
                    all.extend(replies(inner, &format!("{name}."), depth + 1));
                }
                others.extend((all.len() == before).then_some((name, *inner)));
            }
            // Beside a provider's answer, the messages are those that were sent.
            if all.iter().any(|reply| reply.export.is_some() && reply.is_last.is_none()) {
                all.retain(|reply| reply.is_last.is_none());
            }
            if all.is_empty() {
                all.extend(failure(&own));
            }
        }
    }
    add_request(&mut all, &own, others);
    all
}

/// Adds what a record says about the request, and its `others` that fit in a cell.
fn add_request<'a>(replies: &mut [Reply<'a>], own: &[Field<'a>], mut others: Vec<Field<'a>>) {
    if replies.is_empty() {
        return;
    }
    let nested = Vec::from_iter(calls::REQUESTS.iter().filter_map(|path| fields(at(own, path)?)));
    let find = |paths: &[&str]| {
        let places = [own].into_iter().chain(nested.iter().map(Vec::as_slice));
        let mut found = places.flat_map(|place| paths.iter().filter_map(|path| at(place, path)));
        found.find(|value| value.get() != "null")
    };
    others.retain(|(name, value)| {
        value.get() != "null" && first_inside(value) != Some('{') && !name.ends_with("error")
    });
    others.extend(calls::FACTS.iter().filter_map(|paths| Some((paths[0].into(), find(paths)?))));
    let prompt = find(calls::PROMPTS).and_then(|sent| match items(sent) {
        Some(list) => list.iter().rev().find_map(|message| question(&fields(message)?)),
        None => is_text(sent).then(|| text(sent).into()),
    });
    for reply in replies {
        reply.facts.extend_from_slice(&others);
        reply.prompt = reply.prompt.take().or_else(|| prompt.clone());
    }
}

fn choices<'a>(own: &[Field], export: &'static Export, log: &Log) -> Vec<Reply<'a>> {
    let reply = |choice: &[Field]| {
        let first = |paths: &[&str]| {
            let mut found = paths.iter().filter_map(|path| at(choice, path));
            found.find(|value| value.get() != "null")
        };
        let stop = first(log.stop).map(|stop| text(stop).into()).unwrap_or_default();
        let is_refused = first(calls::REFUSALS).is_some_and(|refusal| !text(refusal).is_empty());
        let stop = if is_refused { "refusal".into() } else { stop };
        let text = first(log.content).map(|content| said(content, 0)).unwrap_or_default();
        // A record of the user's own may note an error of theirs beside a whole reply.
        let failed = failure(choice).filter(|_| text.is_empty() || stop == "error");
        Reply { export: Some(export), ..failed.unwrap_or(Reply { text, stop, ..Reply::default() }) }
    };
    let list = at(own, log.choices).and_then(items).unwrap_or_default();
    match &list[..] {
        [] => vec![reply(own)],
        list => list.iter().map(|choice| reply(&fields(choice).unwrap_or_default())).collect(),
    }
}

/// The model's last words in each turn. There are none if the last turn still waits for them.
fn turns<'a>(messages: &[&RawValue]) -> Vec<Reply<'a>> {
    let (mut turns, mut prompt, mut waits) = (Vec::<Reply>::new(), None, true);
    for message in messages {
        let own = fields(message).unwrap_or_default();
        if let Some(asked) = question(&own) {
            (prompt, waits) = (Some(asked), true);
        } else if has_role(&own, calls::MODEL) {
            if std::mem::take(&mut waits) {
                let (export, prompt) = (Some(&exports::CHAT), prompt.clone());
                turns.push(Reply { export, prompt, is_last: Some(false), ..Reply::default() });
            }
            let text = said(message, 0);
            if let Some(turn) = turns.last_mut().filter(|_| !text.is_empty()) {
                turn.text = text;
            }
        }
    }
    match turns.last_mut().filter(|_| !waits) {
        Some(last) => last.is_last = Some(true),
        None => turns.clear(),
    }
    turns
}

fn failure<'a>(own: &[Field]) -> Option<Reply<'a>> {
    let cause = calls::FAILURES.iter().find_map(|(path, values)| {
        let cause = text(at(own, path)?);
        let is_none = cells::is_blank(&cause) || ["false", "0", "{}"].contains(&&*cause);
        (!is_none && exports::fits(&cause, values)).then(|| cells::label(cells::start(&cause, 60)))
    })?;
    Some(Reply { failure: Some(cause), ..Reply::default() })
}

/// The text in a string, a block or a list of blocks, without the blocks that are not meant for
/// the reader.
fn said(content: &RawValue, depth: usize) -> String {
    let parts = match (fields(content), first_inside(content)) {
        _ if depth > 2 * MAX_DEPTH => Vec::new(),
        (Some(own), _) if is_aside(&own) => Vec::new(),
        (Some(own), _) => Vec::from_iter(calls::TEXTS.iter().find_map(|key| at(&own, key))),
        (_, Some('{' | '"' | ']')) => items(content).unwrap_or_default(),
        _ => return text(content).into(),
    };
    let texts = parts.iter().map(|part| said(part, depth + 1)).filter(|text| !text.is_empty());
    Vec::from_iter(texts).join("\n")
}

fn is_aside(block: &[Field]) -> bool {
    calls::SPOKEN.iter().any(|(key, values)| {
        at(block, key).map(text).is_some_and(|own| !own.is_empty() && !exports::fits(&own, values))
    })
}

/// What a message of the user says.
fn question(message: &[Field]) -> Option<String> {
    let content = calls::TEXTS.iter().find_map(|key| at(message, key))?;
    has_role(message, calls::USER).then(|| said(content, 0)).filter(|text| !text.is_empty())
}

fn role<'a>(message: &[Field<'a>]) -> Option<&'a RawValue> {
    let is_known = |role: &&RawValue| {
        [calls::USER, calls::MODEL, calls::OTHER_ROLES]
            .iter()
            .any(|all| exports::fits(&text(role), all))
    };
    calls::ROLES.iter().find_map(|key| at(message, key)).filter(is_known)
}

fn has_role(message: &[Field], names: &[&str]) -> bool {
    role(message).is_some_and(|role| exports::fits(&text(role), names))
}

fn is_text(value: &RawValue) -> bool {
    !value.get().starts_with(['{', '['])
}

fn marked(own: &[Field]) -> Option<(&'static Export, &'static Log)> {
    exports::logs().find(|(_, log)| has_marks(own, log.marks))
}

fn has_marks(own: &[Field], marks: &[&[&str]]) -> bool {
    let has = |mark: &&str| {
        let (path, value) = mark.split_once('=').unwrap_or((mark, ""));
        at(own, path).is_some_and(|own| value.is_empty() || exports::fits(&text(own), &[value]))
    };
    marks.iter().any(|all| all.iter().all(has))
}
