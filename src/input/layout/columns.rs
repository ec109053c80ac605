//! Tables with one author's sequence down each column.

use std::collections::{HashMap, HashSet};

use super::detector::{Detector, Responses, indices};
use super::plan::Shape;
use super::profile::{Column, Content};
use crate::input::Layout;
use crate::input::names::{self, Role};
use crate::input::tokens::{canonical, numeral};

/// `None` unless the user said so, or the columns plainly draw on the same symbols.
pub(super) fn detect(detector: &mut Detector, declared: Vec<usize>) -> Option<Responses> {
    let is_counter = |one: &Column| {
        one.has(Role::Trial)
            || one.index == 0 && one.counts() && (one.name.is_empty() || one.distinct() > 12)
    };
    let (options, counters) = (detector.options, detector.free(is_counter));
    detector.plan.trial =
        counters.iter().max_by_key(|one| one.has(Role::Trial)).map(|one| one.index);
    let rest = detector.free(|one| {
        let has_role = is_counter(one) || one.has(Role::Time) || one.has(Role::Other);
        !has_role && one.content != Content::Nothing
    });
    let mut columns =
        if declared.is_empty() { of_authors(&rest, options.layout)? } else { declared };
    // A column that is empty in the first rows may be filled further down.
    if options.sequence_columns.is_empty() {
        let is_late =
            |one: &Column| one.values.is_empty() && one.role.is_none() && !one.name.is_empty();
        columns.extend(indices(&detector.free(is_late)));
    }
    columns.sort_unstable();
    detector.take(indices(&counters));
    Some((Shape::Columns, columns))
}

/// Whether the headers name sessions or authors, once the rest of the plan is known.
pub(super) fn decide_headers(detector: &mut Detector) {
    let (plan, header) = (&mut detector.plan, &detector.table.header);
    let is_session =
        |&at: &usize| header.get(at).is_some_and(|name| names::is_numbered_session(name));
    plan.columns_are_sessions = plan.sessions.is_empty() && plan.responses.iter().all(is_session);
    if plan.columns_are_sessions {
        detector.guess("each column was read as one session of the same author.");
    } else if detector.options.layout == Layout::Auto {
        detector.guess("each column was read as one sequence, headed by its author.");
    }
}

fn of_authors(columns: &[&Column], layout: Layout) -> Option<Vec<usize>> {
    let values = |column: &&Column| column.values.iter().map(|value| canonical(value)).collect();
    let sets: Vec<HashSet<String>> = columns.iter().map(values).collect();
    let mut uses: HashMap<&String, usize> = HashMap::new();
    sets.iter().flatten().for_each(|value| *uses.entry(value).or_default() += 1);
    let most = uses.values().copied().max()?;
    let is_shared = |value: &String| 2 * uses[value] > most;
    let shared = uses.keys().filter(|value| is_shared(value)).map(|value| numeral(value));
    let are_numerals = 2 * shared.clone().flatten().count() > shared.count();
    // Any column of the same kind is taken, so that an odd one is refused and not lost.
    let is_authors = |(column, set): &(&&Column, &HashSet<String>)| {
        let has_numerals = set.iter().any(|value| numeral(value).is_some());
        if are_numerals {
            column.content == Content::Symbol && has_numerals
        } else {
            set.iter().any(is_shared)
        }
    };
    let taken: Vec<_> = columns.iter().zip(&sets).filter(is_authors).collect();
    let is_typical = |(column, set): &&(&&Column, &HashSet<String>)| {
        let own = set.iter().filter(|value| is_shared(value)).count();
        column.varies_by_row() && column.holds_responses() && own > 1 && 2 * own >= set.len()
    };
    let typical = taken.iter().filter(is_typical).count();
    let is_plain = typical > 1 && 3 * typical >= 2 * taken.len() && 2 * taken.len() > columns.len();
    (is_plain || layout == Layout::Columns && !taken.is_empty())
        .then(|| taken.iter().map(|(column, _)| column.index).collect())
}
