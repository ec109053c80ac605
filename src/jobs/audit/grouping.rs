//! Sorts replies into groups.

use std::collections::HashMap;

use crate::Result;
use crate::base::notice::option;
use crate::input::replies::Replies;

/// The columns that make the groups.
#[derive(Clone, Debug)]
pub(super) struct Grouping {
    pub names: Vec<String>,
    /// `None` is the reply's file.
    columns: Vec<Option<usize>>,
}

impl Grouping {
    pub(super) fn new(replies: &Replies, by: &[String]) -> Result<Self> {
        let mut grouping = Self { names: Vec::new(), columns: Vec::new() };
        for name in by.iter().map(|name| name.trim()) {
            let is_file = name.eq_ignore_ascii_case("file") && replies.find_column(name).is_none();
            let column = if is_file { None } else { Some(replies.column(name, option("by"))?) };
            if !grouping.columns.contains(&column) {
                grouping.names.push(name.to_owned());
                grouping.columns.push(column);
            }
        }
        Ok(grouping)
    }

    /// A file without the first column is a group under its own name, such as people among models.
    pub(super) fn key<'a>(&self, replies: &'a Replies, reply: usize) -> Vec<&'a str> {
        let file = replies.replies[reply].file();
        let value = |(at, column): (usize, &Option<usize>)| match column {
            Some(column) => replies.cell(reply, *column).unwrap_or(if at == 0 { file } else { "" }),
            None => file,
        };
        self.columns.iter().enumerate().map(value).collect()
    }

    /// The indices of each group's replies.
    pub(super) fn members(&self, replies: &Replies) -> Vec<Vec<usize>> {
        let (mut groups, mut known) = (Vec::new(), HashMap::new());
        for reply in 0..replies.len() {
            let group = *known.entry(self.key(replies, reply)).or_insert(groups.len());
            groups.resize_with(groups.len().max(group + 1), Vec::new);
            groups[group].push(reply);
        }
        groups
    }
}
