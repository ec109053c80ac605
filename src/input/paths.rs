//! What the path of a file says about whose it is.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::cells::label;
use super::names::{self, Role};
use super::option_names::{LAYOUT, NAME_PATTERN};
use super::table::Origin;
use crate::base::words;
use crate::{Error, Result};

/// Besides the usual names of a session column.
const OCCASIONS: [&str; 12] = [
    "fast", "slow", "pre", "post", "before", "after", "baseline", "followup", "test", "retest",
    "day", "week",
];

const EXAMPLE: &str = "(?<session>[^/]+)/(?<author>[^-_ .]+)";

pub(super) fn name_pattern(pattern: &str) -> Result<Regex> {
    let example = NAME_PATTERN.with(EXAMPLE);
    Err(Error::Request(match Regex::new(&composed(pattern)) {
        Ok(regex) if regex.capture_names().flatten().next().is_some() => return Ok(regex),
        Ok(_) => format!("{NAME_PATTERN} has no named group. Mark the parts as in {example}."),
        Err(why) => format!("{NAME_PATTERN} is not a regular expression, as in {example}: {why}"),
    }))
}

/// macOS often stores the ü of a file's name as a u and two dots, while a keyboard types one letter.
fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// The groups that took part in a match, or `None` if the path does not match.
pub(super) fn groups(pattern: &Regex, origin: &Origin) -> Option<BTreeMap<String, String>> {
    let (whole, relative) = (composed(&origin.name).replace('\\', "/"), composed(&origin.relative));
    let named = || pattern.captures(&whole).filter(|_| !origin.found);
    let found = pattern.captures(&relative).or_else(named)?;
    let group = |name: &str| {
        let value = Some(label(found.name(name)?.as_str())).filter(|value| !value.is_empty())?;
        let is_own = ["author", "session"].iter().any(|own| name.eq_ignore_ascii_case(own));
        Some((if is_own { name.to_lowercase() } else { name.to_owned() }, value))
    };
    Some(pattern.capture_names().flatten().filter_map(group).collect())
}

/// A file's name without its folders and its extension.
pub(super) fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// The author is the subfolder, else the name up to its last `_` or `-`.
pub(super) fn author_and_session(relative: &str) -> (String, Option<String>) {
    let stem = stem(relative);
    let parts = stem.rsplit_once(['_', '-']);
    let parts = parts.filter(|(left, right)| !left.trim().is_empty() && !right.trim().is_empty());
    match relative.rsplit('/').nth(1).map(|folder| (folder, stem)).or(parts) {
        Some((author, session)) => (label(author), Some(label(session))),
        None => (label(stem), None),
    }
}

/// Refuses subfolders that may well be something other than authors.
pub(super) fn check_subfolders(paths: &[&str]) -> Result<()> {
    let mut folders: BTreeMap<&str, BTreeMap<&str, usize>> = BTreeMap::new();
    for (folder, name) in paths.iter().filter_map(|path| path.rsplit_once('/')) {
        let start = stem(name).rsplit_once(['_', '-', ' ']).map_or(stem(name), |parts| parts.0);
        *folders.entry(folder).or_default().entry(start).or_default() += 1;
    }
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    folders.values().flat_map(BTreeMap::keys).for_each(|name| *uses.entry(name).or_default() += 1);
    let is_ordinal = |name: &str| ["1", "2", "3"].contains(&name) && uses.len() < 4;
    let recurring = uses.iter().filter(|&(name, &count)| count > 1 && !is_occasion(name));
    let recurring: Vec<&str> = recurring.map(|(name, _)| *name).collect();
    let parents: BTreeSet<_> =
        folders.keys().map(|path| path.rsplit_once('/').map(|one| one.0)).collect();
    let names = || folders.keys().map(|path| path.rsplit('/').next().unwrap_or(path));
    let holds_people = |files: &BTreeMap<&str, usize>| {
        files.iter().filter(|&(name, &count)| count > 1 && !is_occasion(name)).count() > 1
    };
    // People outnumber sessions. In a tie, numbered names suggest people.
    let are_numbered = recurring.iter().all(|name| name.contains(|c: char| c.is_ascii_digit()));
    let outnumber = recurring.len() + usize::from(are_numbered) > folders.len();
    let reason = if outnumber && !recurring.iter().all(|name| is_ordinal(name)) {
        "they have the same file names"
    } else if folders.len() > 1 && names().all(is_occasion) {
        "they are named like sessions"
    } else if parents.len() > 1 {
        "they are on several levels"
    } else if folders.values().any(holds_people) {
        "the files in them seem to be those of several authors"
    } else {
        return Ok(());
    };
    Err(Error::Input(format!(
        "the subfolders {} may be sessions or groups and not authors, since {reason}. Say what the \
         paths mean, as in {}, or give {} if each subfolder is an author.",
        words::list(folders.keys(), 4),
        NAME_PATTERN.with(EXAMPLE),
        LAYOUT.with("files")
    )))
}

fn is_occasion(name: &str) -> bool {
    let key = names::key(name);
    let word = key.trim_matches(|c: char| c.is_ascii_digit());
    OCCASIONS.contains(&word) || names::suggests(word, Role::Session)
}
