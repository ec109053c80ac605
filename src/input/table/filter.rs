//! Which rows to take.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use crate::input::cells;
use crate::input::option_names::WHERE;
use crate::{Error, Result};

/// Takes the rows that have one of some values in a column (`COL=X,Y`), or none (`COL!=X,Y`).
///
/// Letter case does not matter, and `1.0` is `1`.
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub(crate) column: String,
    pub(crate) values: Vec<String>,
    pub(crate) negated: bool,
}

type Cache = HashMap<String, Option<usize>>;

impl Filter {
    /// Takes the rows that have one of `values` in `column`.
    pub fn new(column: impl Into<String>, values: impl IntoIterator<Item = impl ToString>) -> Self {
        let values = values.into_iter().map(|value| cells::label(&value.to_string())).collect();
        Self { column: column.into(), values, negated: false }
    }

    /// A filter's column has few values, so each is compared once.
    pub(crate) fn cached_position(&self, cell: &str, known: &mut Cache) -> Option<usize> {
        known.get(cell).copied().unwrap_or_else(|| {
            let position = self.position(cell);
            if known.len() < 10_000 {
                known.insert(cell.to_owned(), position);
            }
            position
        })
    }

    /// Which of the values a cell has.
    pub(crate) fn position(&self, cell: &str) -> Option<usize> {
        let label = cells::label(cell).to_lowercase();
        // 007 and 7 may be two people, but 0.70 and 0.7 are one temperature.
        let decimal = cells::number(&label).filter(|_| !cells::is_digits(&label));
        self.values.iter().position(|value| {
            value.to_lowercase() == label || decimal.is_some() && cells::number(value) == decimal
        })
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split_once('=').filter(|(column, _)| !column.trim().is_empty());
        let (column, values) = parts.ok_or_else(|| {
            let example = WHERE.with("group=young,old");
            Error::Request(format!("\"{text}\" has no column and value. Write it as in {example}."))
        })?;
        let filter = Self::new(column.trim_end_matches('!').trim(), values.split(','));
        Ok(Self { negated: column.ends_with('!'), ..filter })
    }
}

/// The form that the option takes.
impl fmt::Display for Filter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.negated { "!=" } else { "=" };
        write!(formatter, "{}{sign}{}", self.column, self.values.join(","))
    }
}
