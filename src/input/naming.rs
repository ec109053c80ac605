//! Gives every draft an author and a session, and says so wherever no column did.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::cells::{self, quoted};
use super::draft::{Desk, Draft};
use super::gather::Shelf;
use super::{Layout, paths};
use crate::Result;
use crate::base::words;

pub(super) fn name_authors(
    drafts: &mut [Draft],
    shelves: &[Shelf],
    desk: &mut Desk,
) -> Result<Vec<String>> {
    let layout = desk.options.layout;
    let mut by_path = Vec::new();
    for own in drafts.chunk_by_mut(|a, b| a.table == b.table) {
        let shelf = &shelves[own[0].table];
        let origin = &shelf.places.origin;
        let mut sessions = std::collections::HashSet::new();
        let is_one_author =
            own.iter().all(|draft| draft.author.is_none() && sessions.insert(&draft.session));
        let path_speaks = !origin.relative.is_empty()
            && (origin.found
                || shelves.len() > 1
                || layout == Layout::Files
                || shelf.spare_column.is_none()
                    && paths::author_and_session(&origin.relative).1.is_some());
        match &shelf.places.sheet {
            Some(sheet) if is_one_author && shelf.among_sheets => {
                own.iter_mut().for_each(|draft| draft.author = Some(cells::label(sheet)));
                desk.notes.add(
                    origin.name.clone(),
                    "each sheet was taken as one author's, named by its tab.",
                );
            }
            _ if is_one_author && path_speaks => {
                let (author, session) = paths::author_and_session(&origin.relative);
                for draft in own.iter_mut() {
                    draft.author = Some(author.clone());
                    session.iter().for_each(|session| draft.add_session_prefix(session));
                }
                by_path.push((origin.relative.as_str(), own[0].name()));
            }
            _ => name_by_place(own, shelf, shelves.len() > 1, desk),
        }
    }
    if layout != Layout::Files {
        paths::check_subfolders(&by_path.iter().map(|one| one.0).collect::<Vec<_>>())?;
    }
    let example = by_path.first().map(|(path, name)| {
        format!(
            "authors were taken from the paths: {path} is {name}. \
             If that is wrong, give --name-pattern."
        )
    });
    Ok(example.into_iter().collect())
}

fn name_by_place(drafts: &mut [Draft], shelf: &Shelf, among_tables: bool, desk: &mut Desk) {
    let is_alone = drafts.len() == 1;
    for draft in drafts.iter_mut().filter(|draft| draft.author.is_none()) {
        let spot = match (shelf.reading.layout, draft.start.column) {
            (Layout::Columns, Some(column)) => format!("column {}", column + 1),
            _ => shelf.places.spot(draft.start.row, None),
        };
        draft.is_named_by_place = true;
        draft.author = Some(match (is_alone, among_tables) {
            (true, _) if !shelf.among_sheets => shelf.places.origin.name.clone(),
            (false, false) => spot,
            _ => format!("{}, {spot}", shelf.reading.name),
        });
        if let Some(column) = &shelf.spare_column {
            let note = format!(
                "no column is named like the authors'. If one is, say so, as in --author-column \
                 {}.",
                quoted(column)
            );
            desk.notes.add(shelf.reading.name.clone(), note);
        }
    }
}

/// Without a session, an author's sequences are told apart by their files or by their order.
pub(super) fn name_sessions(drafts: &mut [Draft], shelves: &[Shelf]) -> Vec<String> {
    let mut tables: HashMap<String, Vec<usize>> = HashMap::new();
    for draft in drafts.iter().filter(|draft| draft.session.is_none()) {
        tables.entry(draft.author.clone().unwrap_or_default()).or_default().push(draft.table);
    }
    let by_table = tables.values().any(|own| own.first() != own.last());
    let by_order = tables.values().any(|own| own.windows(2).any(|pair| pair[0] == pair[1]));
    let mut counts: HashMap<(Option<String>, usize), usize> = HashMap::new();
    for draft in drafts.iter_mut().filter(|draft| draft.session.is_none()) {
        let count = counts.entry((draft.author.clone(), draft.table)).or_default();
        *count += 1;
        let Shelf { places, among_sheets, reading, .. } = &shelves[draft.table];
        let file = paths::stem(&places.origin.name);
        let table = places.sheet.as_deref().filter(|_| *among_sheets).unwrap_or(file);
        draft.session = Some(match (by_table && reading.layout != Layout::Files, by_order) {
            (true, true) => format!("{table}-{count}"),
            (true, false) => cells::label(table),
            (false, _) => count.to_string(),
        });
    }
    let source = match (by_table, by_order) {
        (true, _) => "named after their files or sheets",
        (false, true) => "numbered in their order",
        (false, false) => return Vec::new(),
    };
    vec![format!(
        "there is no session column, so each author's sequences were {source}. If a column \
         tells them apart, give --session-column."
    )]
}

/// Fails both of two drafts with one author and session, since either may be the wrong one.
pub(super) fn refuse_twins(drafts: &mut [Draft], shelves: &[Shelf]) {
    let mut firsts = HashMap::new();
    let mut twins = Vec::new();
    for (at, draft) in drafts.iter().enumerate() {
        match firsts.entry((&draft.author, &draft.session)) {
            Entry::Occupied(first) => twins.push((*first.get(), at)),
            Entry::Vacant(free) => _ = free.insert(at),
        }
    }
    for (first, second) in twins {
        let (one, other) = (&drafts[first], &drafts[second]);
        let place =
            |draft: &Draft| shelves[draft.table].places.place(draft.start.row, draft.start.column);
        let differs =
            one.attributes.iter().find(|(name, value)| other.attributes.get(*name) != Some(value));
        let remedy = match differs {
            _ if one.table != other.table => {
                "Files are not joined. If their names tell the sessions apart, give \
                 --name-pattern, as in '_S(?<session>\\d+)'; else leave one out."
                    .into()
            }
            Some((name, _)) => format!(
                "Column {} tells them apart: add it to --session-column, or choose with --where.",
                quoted(name)
            ),
            None => "Give each its own session, or remove one.".into(),
        };
        let fault =
            format!("{} and {} are both {}. {remedy}", place(one), place(other), one.name());
        for at in [first, second] {
            drafts[at].fault.get_or_insert_with(|| fault.clone());
        }
    }
}

/// Labels that may be one person typed in two ways, or no person at all.
pub(super) fn doubtful_authors(authors: &[&str]) -> Vec<String> {
    let mut spellings: HashMap<String, &str> = HashMap::new();
    let pairs = authors.iter().filter_map(|&author| {
        let lower = author.to_lowercase().replace(' ', "");
        let stem = lower.trim_end_matches(|c: char| c.is_ascii_digit());
        let key = format!("{stem}{}", lower[stem.len()..].trim_start_matches('0'));
        spellings
            .insert(key, author)
            .map(|other| format!("{} and {}", quoted(other), quoted(author)))
    });
    let pairs: Vec<String> = pairs.collect();
    let mut notices = Vec::new();
    if !pairs.is_empty() {
        notices.push(format!(
            "authors with nearly the same name are kept apart: {}. If they are one, spell them \
             alike.",
            words::list(pairs, 3)
        ));
    }
    if let Some(blank) = authors.iter().find(|author| cells::is_blank(author)) {
        notices.push(format!(
            "{} was taken as an author's name. If it means none, give --where \"author!={blank}\".",
            quoted(blank)
        ));
    }
    notices
}
