//! Any supported file as rows of cells, with a header and places for messages.

mod decode;
mod delimited;
mod filter;
mod grid;
mod header;
mod json;
mod log;
mod lost;
mod options;
mod parse;
mod places;
pub(super) mod raw;
mod rewrite;
mod row;
#[cfg(feature = "spreadsheets")]
mod workbook;

use std::collections::HashMap;
use std::ops::ControlFlow;

pub(crate) use decode::decode;
pub use filter::Filter;
pub(super) use log::only_reply;
pub(crate) use options::{HeaderRule, TableOptions};
pub(super) use parse::Parser;
pub(crate) use places::{Origin, Places};
pub(super) use rewrite::Edit;
pub(crate) use row::{Position, Row};

use super::exports::{self, Export};
use super::{cells, names};
use crate::base::words;
use crate::{Context, Error, Result};
use delimited::Delimited;
use grid::Grid;

/// One text file, JSON file or sheet.
pub(crate) struct Table {
    pub places: Places,
    /// The columns' names, some perhaps empty. Without a header there are none.
    pub header: Vec<String>,
    /// Such as `text in UTF-8, separated by commas`.
    pub format: String,
    pub heading: header::Heading,
    /// The kind of log that it was made from, with a row for each reply.
    pub(super) log: Option<&'static Export>,
    body: Body,
    /// Each with its column. The rows that one rejects are passed over.
    pub filters: Vec<(usize, Filter)>,
    context: Context,
}

enum Body {
    Text(Delimited),
    Sheet(Grid),
    Records(Grid),
}

impl Table {
    /// The known export that it is, by its log or its header.
    pub(super) fn export(&self) -> Option<&'static Export> {
        self.log.or_else(|| exports::of(&self.header))
    }

    /// The memory that its cells take.
    pub(super) fn size(&self) -> usize {
        match &self.body {
            Body::Text(delimited) => delimited.size(),
            Body::Sheet(grid) | Body::Records(grid) => grid.size() as usize,
        }
    }

    /// The whole of a text file, for a reader that wants no columns.
    pub(crate) fn text(&self) -> Option<&str> {
        if let Body::Text(delimited) = &self.body { Some(&delimited.text) } else { None }
    }

    /// A column's name, or its number if it has none.
    pub(crate) fn column_name(&self, column: usize) -> String {
        let name = self.header.get(column).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| format!("column {}", column + 1))
    }

    /// The first column with this name, whatever its letter case, spaces and punctuation.
    pub(crate) fn find_column(&self, name: &str) -> Option<usize> {
        let key = names::key(name);
        let alike = || self.header.iter().position(|own| !key.is_empty() && names::key(own) == key);
        self.header.iter().position(|own| own == name).or_else(alike)
    }

    /// The column with the most certain of the usual names for authors.
    pub(crate) fn author_column(&self) -> Option<usize> {
        let rank = |column: usize| {
            names::role(&self.header[column]).filter(|role| role.0 == names::Role::Author)
        };
        let ranked = (0..self.header.len()).filter_map(|column| Some((rank(column)?.1, column)));
        ranked.min().map(|(_, column)| column)
    }

    /// The column that a user named, or gave by number from 1.
    pub(crate) fn column(&self, wanted: &str) -> Result<usize> {
        let by_number = || {
            let column = wanted.trim().parse::<usize>().ok()?.checked_sub(1)?;
            (column < self.header.len() || column < self.first_width()).then_some(column)
        };
        match self.find_column(wanted) {
            Some(at) if self.header[at + 1..].contains(&self.header[at]) => {
                Err(self.error(format!(
                    "several columns are named \"{wanted}\". Give the column by its number, from 1."
                )))
            }
            named => named.or_else(by_number).ok_or_else(|| self.no_column(wanted)),
        }
    }

    pub(super) fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::Input(format!("{}: {message}", self.name()))
    }

    /// The columns that a user named, where `first:last` stands for those two and all between.
    pub(super) fn columns(&self, names: &[String]) -> Result<Vec<usize>> {
        let mut columns = Vec::new();
        for name in names {
            match name.split_once(':').filter(|_| self.find_column(name).is_none()) {
                Some((first, last)) => {
                    let (first, last) = (self.column(first)?, self.column(last)?);
                    columns.extend(first.min(last)..=first.max(last));
                }
                None => columns.push(self.column(name)?),
            }
        }
        Ok(columns)
    }

    /// Columns as the user would name them in an option: the reverse of [`Self::columns`].
    pub(super) fn spell_columns(&self, columns: &[usize]) -> String {
        let spell = |at: usize| match self.header.get(at) {
            Some(name)
                if !name.is_empty()
                    && !name.contains([',', ':', '='])
                    && self.column(name).ok() == Some(at) =>
            {
                name.clone()
            }
            _ => (at + 1).to_string(),
        };
        let runs = columns.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match *run {
            [first, _, .., last] => vec![format!("{}:{}", spell(first), spell(last))],
            _ => run.iter().copied().map(spell).collect(),
        });
        Vec::from_iter(runs).join(",")
    }

    /// The problem and the remedy for a row with cells past the header.
    pub(super) fn outside(&self, row: &Row) -> (String, &'static str) {
        let cell = cells::quoted(row.get(row.extent().saturating_sub(1)));
        let width = words::count(self.header.len(), "column");
        let remedy = "Name its column, or put quotes around a cell that holds the separator.";
        (format!("{cell} is outside the table, whose header has {width}."), remedy)
    }

    fn no_column(&self, wanted: &str) -> Error {
        let advice = match words::did_you_mean(wanted, &self.header) {
            _ if self.header.is_empty() => " Give the column by its number, from 1.".into(),
            near if near.is_empty() => " Give one of these, or a number from 1.".into(),
            near => near,
        };
        let (name, columns) = (self.name(), self.columns_in_words());
        Error::Request(format!("{name} has no column \"{wanted}\"; {columns}.{advice}"))
    }

    /// Such as `it has "a" and "b"`.
    pub(crate) fn columns_in_words(&self) -> String {
        let names = self.header.iter().filter(|name| !name.is_empty());
        match cells::quoted_list(names, 12) {
            none if none.is_empty() => {
                format!("it has no header and {}", words::count(self.first_width(), "column"))
            }
            names => format!("it has {names}"),
        }
    }

    pub(super) fn first_width(&self) -> usize {
        self.data_rows(|row| ControlFlow::Break(row.len())).break_value().unwrap_or(0)
    }

    /// Visits the rows of data: not titles, headers, empty rows, comments or rows filtered out.
    pub(crate) fn for_each_row(&self, mut visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
        self.try_rows(|row| visit(row).map(|()| true))
    }

    pub(super) fn has_row(&self, mut fits: impl FnMut(Row) -> bool) -> Result<bool> {
        let mut found = false;
        self.try_rows(|row| {
            found = fits(row);
            Ok(!found)
        })?;
        Ok(found)
    }

    /// As [`Self::for_each_row`], for as long as `visit` returns true.
    pub(crate) fn try_rows(&self, mut visit: impl FnMut(Row) -> Result<bool>) -> Result<()> {
        if let Body::Text(Delimited { open_quote: Some(line), .. }) = self.body {
            return Err(Error::Input(format!(
                "{}: a cell opens with a quotation mark and does not close with one. \
                 Add the missing mark, or remove the extra one.",
                self.place(line, None)
            )));
        }
        let mut caches = vec![HashMap::new(); self.filters.len()];
        let flow = self.data_rows(|row| {
            let passes = self.filters.iter().zip(&mut caches).all(|((at, filter), known)| {
                filter.cached_position(row.get(*at), known).is_some() != filter.negated
            });
            let running = self.context.ensure_running();
            match running.and_then(|()| if passes { visit(row) } else { Ok(true) }) {
                Ok(true) => ControlFlow::Continue(()),
                stop => ControlFlow::Break(stop.map(drop)),
            }
        });
        flow.break_value().unwrap_or(Ok(()))
    }

    fn data_rows<B>(&self, mut visit: impl FnMut(Row) -> ControlFlow<B>) -> ControlFlow<B> {
        let is_records = matches!(self.body, Body::Records(..));
        self.body.rows(|row| {
            let is_data = is_records
                || row.number >= self.heading.start
                    && row.extent() > 0
                    && !(row.is_hashed && self.is_comment(&row))
                    && !self.repeats_header(&row)
                    && !header::is_markup(&row);
            if is_data { visit(row) } else { ControlFlow::Continue(()) }
        })
    }

    /// `#12` may be an author, `#N/A` is a value, and a row as wide as the header is data
    /// unless it is all words.
    fn is_comment(&self, row: &Row) -> bool {
        let first = row.get(0);
        let is_value = first[first.len().min(1)..].starts_with(|c: char| c.is_ascii_digit())
            || first.ends_with('!')
            || cells::is_blank(first);
        let is_prose = first.starts_with("# ") && !row.cells().skip(1).any(header::is_data);
        let has_authors_first = || self.author_column() == Some(0) && self.header.len() > 2;
        !is_value && (row.len() != self.header.len() || is_prose && has_authors_first())
    }

    /// Files that were pasted together repeat it.
    fn repeats_header(&self, row: &Row) -> bool {
        let cells = (0..).map(|at| row.get(at).trim_start_matches('\u{FEFF}'));
        self.header.iter().zip(cells).all(|(name, cell)| name == cell)
            && self.header.iter().any(|name| name.contains(char::is_alphabetic))
    }
}

/// A table answers for its own name and places.
impl std::ops::Deref for Table {
    type Target = Places;

    fn deref(&self) -> &Places {
        &self.places
    }
}

impl Body {
    fn rows<B>(&self, visit: impl FnMut(Row) -> ControlFlow<B>) -> ControlFlow<B> {
        match self {
            Self::Text(delimited) => delimited.rows(visit),
            Self::Sheet(grid) | Self::Records(grid) => grid.rows().try_for_each(visit),
        }
    }
}
