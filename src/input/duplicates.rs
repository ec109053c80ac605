//! Drafts with one author and session: the same run saved again, or a conflict.

use std::collections::HashMap;

use super::cells::quoted;
use super::draft::Draft;
use super::faults::Fault;
use super::gather::Gathered;
use super::option_names::{NAME_PATTERN, SESSION_COLUMN, WHERE};
use crate::base::words;

/// Fewer responses than this may be the same by chance.
const MIN_COMPARED: usize = 10;
/// What the task page counts as a run goes on.
const RUNNING_COUNTS: [&str; 2] = ["missed", "breaks"];

/// Drops each draft that another holds in full.
pub(super) fn read_once(data: &mut Gathered) {
    let (drafts, mut longest) = (&data.drafts, HashMap::new());
    for (at, draft) in drafts.iter().enumerate() {
        let best = longest.entry((&draft.author, &draft.session)).or_insert(at);
        if draft.tokens.len() > drafts[*best].tokens.len() {
            *best = at;
        }
    }
    let (mut copies, mut parts, mut are_kept) = (Vec::new(), Vec::new(), Vec::new());
    for (at, draft) in drafts.iter().enumerate() {
        let best = longest[&(&draft.author, &draft.session)];
        let is_dropped = at != best && holds(&drafts[best], draft);
        if is_dropped {
            let is_part = draft.tokens.len() < drafts[best].tokens.len();
            let list = if is_part { &mut parts } else { &mut copies };
            list.push(format!("{} ({})", draft.name(), data.place(draft)));
        }
        are_kept.push(!is_dropped);
    }
    for (list, what) in [
        (copies, "what was saved more than once was read once"),
        (parts, "where a run was also saved before its end, only the longest was read"),
    ] {
        if !list.is_empty() {
            data.notices.push(format!("{what}. Left out: {}.", words::list(list, 5)));
        }
    }
    let mut are_kept = are_kept.into_iter();
    data.drafts.retain(|_| are_kept.next() == Some(true));
}

fn started(draft: &Draft) -> Option<&str> {
    draft.attribute("started")
}

/// Whether `part` is a copy of `whole`, or an earlier save of the same run.
fn holds(whole: &Draft, part: &Draft) -> bool {
    let is_sound = whole.fault.is_none() && part.fault.is_none();
    let is_start = whole.tokens.starts_with(&part.tokens) && whole.items.starts_with(&part.items);
    // The part may have more attributes: in a save of one row, even the trial is constant.
    let agrees = |(name, value): (&String, &String)| {
        RUNNING_COUNTS.contains(&name.to_lowercase().as_str())
            || part.attribute(name) == Some(value)
    };
    let is_same_run = started(whole).is_some() && whole.attributes.iter().all(agrees);
    let is_copy = part.tokens.len() == whole.tokens.len()
        && part.tokens.len() >= MIN_COMPARED
        && part.attributes == whole.attributes
        && part.times.iter().map(|time| time.to_bits()).eq(whole.times.iter().map(|t| t.to_bits()));
    is_sound && is_start && (is_same_run || is_copy)
}

/// A code that is corrected after the run was saved leaves the earlier file behind.
pub(super) fn note_renamed(data: &mut Gathered) {
    let mut firsts = HashMap::new();
    let pairs = data.drafts.iter().filter_map(|draft| {
        let start = (started(draft)?, draft.tokens.get(..MIN_COMPARED)?);
        let first: &Draft = firsts.entry(start).or_insert(draft);
        let is_part =
            first.tokens.starts_with(&draft.tokens) || draft.tokens.starts_with(&first.tokens);
        (is_part && first.name() != draft.name())
            .then(|| format!("{} is also {}", first.name(), draft.name()))
    });
    let pairs = words::list(pairs, 3);
    if !pairs.is_empty() {
        data.notices.push(format!(
            "one run was read under two names: {pairs}. If a code was corrected, remove the file \
             with the wrong one."
        ));
    }
}

/// Fails both of two drafts with one author and session, since either may be the wrong one.
pub(super) fn refuse(data: &mut Gathered) {
    let mut firsts = HashMap::new();
    let labels = data.drafts.iter().map(|draft| (&draft.author, &draft.session));
    let pairs = labels.zip(0..).map(|(labels, at)| (*firsts.entry(labels).or_insert(at), at));
    for (first, second) in Vec::from_iter(pairs.filter(|(first, second)| first != second)) {
        let (one, other) = (&data.drafts[first], &data.drafts[second]);
        let differs =
            one.attributes.iter().find(|(name, value)| other.attributes.get(*name) != Some(value));
        let remedy = match differs {
            _ if started(one).zip(started(other)).is_some_and(|(a, b)| a != b) => format!(
                "They started at different times. Leave one out, or make each a session with {}.",
                SESSION_COLUMN.with("session,started")
            ),
            _ if one.table != other.table => format!(
                "Files are not joined. If their names tell the sessions apart, give a pattern, as \
                 in {}; else leave one out.",
                NAME_PATTERN.with(r"_S(?<session>\d+)")
            ),
            Some((name, _)) => format!(
                "Column {} tells them apart: add it to {SESSION_COLUMN}, or choose with {WHERE}.",
                quoted(name)
            ),
            None => "Give each its own session, or remove one.".into(),
        };
        let problem =
            format!("{} and {} are both {}.", data.place(one), data.place(other), one.name());
        for at in [first, second] {
            data.drafts[at].fault.get_or_insert_with(|| Fault::new(&problem, &remedy));
        }
    }
}
