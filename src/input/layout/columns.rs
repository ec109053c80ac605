//! Tables with one author's sequence down each column.

use std::collections::{HashMap, HashSet};

use super::Shape;
use super::detect::Survey;
use super::profile::{Column, Content};
use crate::input::Layout;
use crate::input::names::{self, Role};
use crate::input::tokens::{canonical, numeral};

/// `None` unless the user said so, or the columns plainly draw on the same symbols.
pub(super) fn shape(survey: &mut Survey, declared: Vec<usize>) -> Option<Shape> {
    let is_counter = |column: &&Column| {
        column.has(Role::Trial)
            || column.index == 0
                && column.counts()
                && (column.name.is_empty() || column.distinct() > 12)
    };
    let counters: Vec<&Column> = survey.free.iter().copied().filter(is_counter).collect();
    survey.plan.trial = counters.iter().max_by_key(|one| one.has(Role::Trial)).map(|one| one.index);
    let rest = survey
        .free
        .iter()
        .copied()
        .filter(|one| !is_counter(one) && !one.has(Role::Time) && !one.has(Role::Other));
    let rest: Vec<&Column> = rest.filter(|column| column.content != Content::Nothing).collect();
    let columns =
        if declared.is_empty() { of_authors(&rest, survey.options.layout)? } else { declared };
    // A column that is empty in the first rows may be filled further down.
    let late = survey
        .free
        .iter()
        .filter(|one| one.values.is_empty() && one.role.is_none() && !one.name.is_empty());
    let mut columns: Vec<usize> = columns
        .into_iter()
        .chain(late.map(|one| one.index).filter(|_| survey.options.sequence_columns.is_empty()))
        .collect();
    columns.sort_unstable();
    if survey.plan.sessions.is_empty() && names::are_sessions(&survey.table.header, &columns) {
        survey.guess("each column was read as one session of the same author.");
    } else if survey.options.layout == Layout::Auto {
        survey.guess("each column was read as one sequence, headed by its author.");
    }
    survey.take(&columns);
    survey.take(&counters.iter().map(|column| column.index).collect::<Vec<_>>());
    Some(Shape::Columns(columns))
}

fn of_authors(columns: &[&Column], layout: Layout) -> Option<Vec<usize>> {
    let values = |column: &&Column| column.values.iter().map(|value| canonical(value)).collect();
    let sets: Vec<HashSet<String>> = columns.iter().map(values).collect();
    let mut users: HashMap<&String, usize> = HashMap::new();
    sets.iter().flatten().for_each(|value| *users.entry(value).or_default() += 1);
    let most = users.values().copied().max()?;
    let is_shared = |value: &String| 2 * users[value] > most;
    let shared: Vec<&String> = users.keys().copied().filter(|value| is_shared(value)).collect();
    let are_numerals =
        2 * shared.iter().filter(|value| numeral(value).is_some()).count() > shared.len();
    // Any column of the same kind is taken, so that an odd one is refused and not lost.
    let is_authors = |(column, set): &(&&Column, &HashSet<String>)| {
        let numerals = set.iter().filter(|value| numeral(value).is_some()).count();
        if are_numerals {
            column.content == Content::Symbol && numerals > 0
        } else {
            set.iter().any(is_shared)
        }
    };
    let taken: Vec<_> = columns.iter().zip(&sets).filter(is_authors).collect();
    let is_typical = |(column, set): &&(&&Column, &HashSet<String>)| {
        let own = set.iter().filter(|value| is_shared(value)).count();
        column.is_lively() && column.holds_responses() && own > 1 && 2 * own >= set.len()
    };
    let typical = taken.iter().filter(is_typical).count();
    let is_plain = typical > 1 && 3 * typical >= 2 * taken.len() && 2 * taken.len() > columns.len();
    (is_plain || layout == Layout::Columns && !taken.is_empty())
        .then(|| taken.iter().map(|(column, _)| column.index).collect())
}
