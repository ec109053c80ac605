//! The groups that one or several columns form, their order, and which of them are compared.

use std::collections::{BTreeMap, BTreeSet};

use super::levels;
use crate::base::notice::option;
use crate::base::words;
use crate::{Corpus, Error, Result};

/// Past this many values of a column each is compared with the first, not with every other.
const MAX_GROUPS_IN_PAIRS: usize = 8;

const BLANK: &str = "(blank)";

/// For each author of a group, the positions of their sequences.
pub(super) type Members = BTreeMap<usize, Vec<usize>>;

/// Each combination of the columns' values that occurs is a group. Without columns there is one.
pub(super) struct Grouping<'a> {
    pub columns: Vec<&'a str>,
    /// Each column's values, in order.
    values: Vec<Vec<&'a str>>,
    /// For each group, the place of its value in each column.
    keys: Vec<Vec<usize>>,
    pub members: Vec<Members>,
}

/// Two groups that differ in one column only.
pub(super) struct Contrast {
    pub groups: [usize; 2],
    /// As in `group patient minus control, at session 1`.
    pub name: String,
}

/// The columns in `by`. Commas part them, unless the whole is the name of a column.
pub(super) fn columns<'a>(corpus: &Corpus, by: &'a str) -> Vec<&'a str> {
    if corpus.attribute_values(by).is_ok() {
        return vec![by];
    }
    let mut seen = BTreeSet::new();
    by.split(',').map(str::trim).filter(|name| seen.insert(name.to_lowercase())).collect()
}

/// As in `group patient, session 1`.
pub(super) fn label(pairs: impl Iterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> String {
    let pairs =
        pairs.map(|(column, value)| format!("{} {}", column.as_ref(), shown(value.as_ref())));
    Vec::from_iter(pairs).join(", ")
}

fn shown(value: &str) -> &str {
    if value.is_empty() { BLANK } else { value }
}

impl<'a> Grouping<'a> {
    /// The values named in `order` come first in their column.
    pub(super) fn new(corpus: &'a Corpus, columns: &[&'a str], order: &[String]) -> Result<Self> {
        let given = columns.iter().map(|column| corpus.attribute_values(column));
        let given = given.collect::<Result<Vec<_>>>()?;
        let known = Vec::from_iter(given.iter().flat_map(|own| levels(own.iter().copied(), &[]).0));
        let spelled = |name: &String| {
            words::find_name(name, &known).ok_or_else(|| {
                Error::Request(format!(
                    "{} names \"{name}\", which is not a value of {}. Choose among {}.{}",
                    option("order"),
                    words::list(columns, 12),
                    words::list(&known, 12),
                    words::did_you_mean(name, &known)
                ))
            })
        };
        let order = order.iter().map(spelled).collect::<Result<Vec<_>>>()?;
        let (values, places): (_, Vec<_>) =
            given.into_iter().map(|own| levels(own, &order)).unzip();
        let mut groups = BTreeMap::<Vec<usize>, Members>::new();
        for (at, author) in corpus.author_indices().into_iter().enumerate() {
            let key = places.iter().map(|own| own[at]).collect();
            groups.entry(key).or_default().entry(author).or_default().push(at);
        }
        let (keys, members) = groups.into_iter().unzip();
        Ok(Self { columns: columns.into(), values, keys, members })
    }

    /// A group's value in each column.
    pub(super) fn values(&self, group: usize) -> Vec<&'a str> {
        self.keys[group].iter().zip(&self.values).map(|(&place, values)| values[place]).collect()
    }

    pub(super) fn name(&self, group: usize) -> String {
        if self.columns.is_empty() { "all".into() } else { self.values(group).join(", ") }
    }

    /// The earlier group comes first in each, and the contrasts of the first column lead.
    pub(super) fn contrasts(&self, notices: &mut Vec<String>) -> Vec<Contrast> {
        let mut contrasts = Vec::new();
        for (column, name) in self.columns.iter().enumerate() {
            if self.values[column].contains(&"") {
                notices.push(format!(
                    "some sequences have no value for \"{name}\", and form the group {BLANK}. Fill \
                     it in, or leave them out with {}.",
                    option("where")
                ));
            }
            let mut alike = BTreeMap::<Vec<usize>, Vec<usize>>::new();
            for (group, key) in self.keys.iter().enumerate() {
                alike.entry([&key[..column], &key[column + 1..]].concat()).or_default().push(group);
            }
            let is_many = |groups: &Vec<usize>| groups.len() > MAX_GROUPS_IN_PAIRS;
            if alike.values().any(is_many) {
                notices.push(format!(
                    "\"{name}\" has more than {MAX_GROUPS_IN_PAIRS} values, so each is compared \
                     with the first only. {} chooses the first.",
                    option("order")
                ));
            }
            for groups in alike.values() {
                for a in 0..if is_many(groups) { 1 } else { groups.len() } {
                    let later = groups[a + 1..].iter();
                    contrasts.extend(later.map(|&b| self.contrast(column, [groups[a], b])));
                }
            }
        }
        contrasts
    }

    fn contrast(&self, column: usize, groups: [usize; 2]) -> Contrast {
        let [first, second] = groups.map(|group| self.values(group));
        let (own, other) = (shown(first[column]), shown(second[column]));
        let mut name = format!("{} {own} minus {other}", self.columns[column]);
        if self.columns.len() > 1 {
            let shared = (0..first.len()).filter(|&at| at != column);
            name += &format!(", at {}", label(shared.map(|at| (self.columns[at], first[at]))));
        }
        Contrast { groups, name }
    }
}
