//! What the path of a file says about whose it is.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use super::cells::label;
use super::names::{self, Role};
use super::source::Origin;
use crate::base::words;
use crate::{Error, Result};

/// Besides the usual names of a session column.
const OCCASIONS: [&str; 12] = [
    "fast", "slow", "pre", "post", "before", "after", "baseline", "followup", "test", "retest",
    "day", "week",
];

/// `--name-pattern`.
pub(super) struct NamePattern(Regex);

impl NamePattern {
    pub(super) fn new(pattern: &str) -> Result<Self> {
        let example = r"(?<session>[^/]+)/(?<author>\d+)";
        let regex = Regex::new(pattern).map_err(|fault| {
            Error::Request(format!(
                "--name-pattern is not a regular expression such as '{example}': {fault}"
            ))
        })?;
        if regex.capture_names().flatten().next().is_none() {
            return Err(Error::Request(format!(
                "--name-pattern has no named group. Mark the parts as in '{example}'."
            )));
        }
        Ok(Self(regex))
    }

    /// The groups that took part in a match, or `None` if the path does not match.
    pub(super) fn groups(&self, origin: &Origin) -> Option<BTreeMap<String, String>> {
        let whole = origin.name.replace('\\', "/");
        let named = || self.0.captures(&whole).filter(|_| !origin.found);
        let found = self.0.captures(&origin.relative).or_else(named)?;
        let group = |name: &str| {
            let value =
                Some(label(found.name(name)?.as_str())).filter(|value| !value.is_empty())?;
            let is_own = ["author", "session"].iter().any(|own| name.eq_ignore_ascii_case(own));
            Some((if is_own { name.to_lowercase() } else { name.to_owned() }, value))
        };
        Some(self.0.capture_names().flatten().filter_map(group).collect())
    }
}

/// A file's name without its folders and its extension.
pub(super) fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

fn split_stem(stem: &str) -> Option<(&str, &str)> {
    let parts = stem.rsplit_once(['_', '-']);
    parts.filter(|(author, session)| !author.trim().is_empty() && !session.trim().is_empty())
}

/// The author is the subfolder, else the name up to its last `_` or `-`.
pub(super) fn author_and_session(relative: &str) -> (String, Option<String>) {
    let stem = stem(relative);
    match relative.rsplit('/').nth(1).map(|folder| (folder, stem)).or(split_stem(stem)) {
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
    let mut homes: BTreeMap<&str, usize> = BTreeMap::new();
    folders.values().flat_map(BTreeMap::keys).for_each(|name| *homes.entry(name).or_default() += 1);
    let is_ordinal = |name: &str| ["1", "2", "3"].contains(&name) && homes.len() < 4;
    let recurring = homes.iter().filter(|&(name, &homes)| homes > 1 && !is_occasion(name));
    let recurring: Vec<&str> = recurring.map(|(name, _)| *name).collect();
    let parents: BTreeSet<_> =
        folders.keys().map(|path| path.rsplit_once('/').map(|one| one.0)).collect();
    let names = || folders.keys().map(|path| path.rsplit('/').next().unwrap_or(path));
    let holds_people = |files: &BTreeMap<&str, usize>| {
        files.iter().filter(|&(name, &count)| count > 1 && !is_occasion(name)).count() > 1
    };
    // People outnumber sessions. Where the two are level, numbered names speak for people.
    let are_numbered = recurring.iter().all(|name| name.contains(|c: char| c.is_ascii_digit()));
    let outnumber = recurring.len() + usize::from(are_numbered) > folders.len();
    let doubt = if outnumber && !recurring.iter().all(|name| is_ordinal(name)) {
        "the same file names recur in them"
    } else if folders.len() > 1 && names().all(is_occasion) {
        "they are named like sessions"
    } else if parents.len() > 1 {
        "they lie on several levels"
    } else if folders.values().any(holds_people) {
        "the files in them seem to be those of several authors"
    } else {
        return Ok(());
    };
    Err(Error::Input(format!(
        "the subfolders {} may be sessions or groups and not authors, since {doubt}. Say what the \
         paths mean, as in --name-pattern '(?<session>[^/]+)/(?<author>[^-_ .]+)', or give \
         --layout files if each subfolder is an author.",
        words::list(folders.keys(), 4)
    )))
}

fn is_occasion(name: &str) -> bool {
    let key = names::key(name);
    let word = key.trim_matches(|c: char| c.is_ascii_digit());
    OCCASIONS.contains(&word) || names::role(word).is_some_and(|role| role.0 == Role::Session)
}
