//! A plan while it is made: the columns that have no role yet, and the ways to give them one.

use std::collections::HashSet;

use super::plan::{Plan, Shape};
use super::profile::{Column, Content, Profile};
use crate::input::ReadOptions;
use crate::input::cells::{quoted, quoted_list};
use crate::input::names::Role;
use crate::input::option_names::{LAYOUT, SEQUENCE_COLUMN, SYMBOL_COLUMN};
use crate::input::table::Table;
use crate::{Error, Result};

pub(super) struct Detector<'a> {
    pub table: &'a Table,
    pub profile: &'a Profile,
    pub options: &'a ReadOptions,
    pub free: Vec<&'a Column>,
    pub plan: Plan,
    /// Whether the file's name is expected to tell whose it is.
    pub one_of_many: bool,
}

/// A shape and its columns of responses.
pub(super) type Responses = (Shape, Vec<usize>);

pub(super) fn indices(columns: &[&Column]) -> Vec<usize> {
    columns.iter().map(|column| column.index).collect()
}

impl<'a> Detector<'a> {
    pub(super) fn free(&self, fits: impl Fn(&Column) -> bool) -> Vec<&'a Column> {
        self.free.iter().copied().filter(|column| fits(column)).collect()
    }

    /// Marks columns as having a role, and gives them back.
    pub(super) fn take(&mut self, columns: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let columns = Vec::from_iter(columns);
        let taken: HashSet<_> = columns.iter().collect();
        self.free.retain(|column| !taken.contains(&column.index));
        columns
    }

    /// The free columns with the most certain of the names for a role, if they are not empty.
    pub(super) fn named(&self, role: Role, fits: impl Fn(&Column) -> bool) -> Vec<&'a Column> {
        let named = self.free(|one| one.has(role) && one.content != Content::Nothing && fits(one));
        let rank = named.iter().map(|column| column.rank(role)).min();
        named.into_iter().filter(|column| Some(column.rank(role)) == rank).collect()
    }

    /// The one column among candidates, which must be equal if there are several.
    pub(super) fn only(&self, candidates: &[&'a Column], what: &str) -> Result<Option<&'a Column>> {
        if candidates.iter().all(|one| one.values == candidates[0].values) {
            return Ok(candidates.first().copied());
        }
        let names = quoted_list(candidates.iter().map(|one| &one.name), 6);
        Err(self.table.error(format!("the columns {names} could each hold {what}.")))
    }

    pub(super) fn author(&self) -> Option<&'a Column> {
        self.profile.columns.get(self.plan.author?)
    }

    /// A column's name for a message.
    pub(super) fn name(&self, column: usize) -> String {
        quoted(&self.table.column_name(column))
    }

    pub(super) fn guess(&mut self, guess: impl Into<String>) {
        self.plan.guesses.push(guess.into());
    }

    pub(super) fn unrecognised(&self) -> Error {
        let empty = self.free(|one| one.has(Role::Responses) && one.values.is_empty());
        self.table.error(match empty.first() {
            Some(empty) => format!("column {} is empty. Check the file.", quoted(&empty.name)),
            None => format!(
                "cannot tell where the responses are; {}. Name their column with \
                 {SEQUENCE_COLUMN} (a sequence in each cell) or {SYMBOL_COLUMN} (a response in \
                 each cell; first:last for many), or give {} if each column is one author's.",
                self.table.columns_in_words(),
                LAYOUT.with("columns")
            ),
        })
    }
}
