//! What a user can say about their files.

use std::{fmt, str::FromStr};

use serde::Serialize;

use super::table::{Filter, HeaderRule, TableOptions};
use crate::{Alphabet, Error, Result, words};

/// How to read a corpus. The default recognises whatever is unambiguous.
///
/// A column is given by its name, in any letter case, or by its number from 1. Where several may
/// be given, `first:last` stands for those two and all between.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The symbols of the task. Without it they are inferred from the data.
    pub alphabet: Option<Alphabet>,
    /// How sequences lie in the files.
    pub layout: Layout,
    /// The column that names the author.
    pub author_column: Option<String>,
    /// The columns that together name the session.
    pub session_columns: Vec<String>,
    /// The columns that each hold a whole sequence. Several are several sessions.
    pub sequence_columns: Vec<String>,
    /// The columns that each hold one response.
    pub symbol_columns: Vec<String>,
    /// The column of response times.
    pub time_column: Option<String>,
    /// Whether times accumulate. Without it the column's name and values tell.
    pub time_kind: Option<TimeKind>,
    /// The unit of the times. Without it the column's name and values tell.
    pub time_unit: Option<TimeUnit>,
    /// Columns to treat as if they were not there.
    pub ignore_columns: Vec<String>,
    /// Only rows or sequences that pass all of these are read.
    pub filters: Vec<Filter>,
    /// The sheet of a workbook, by name or by number from 1. Without it, all that hold data.
    pub sheet: Option<String>,
    /// Whether the first row is data even if it looks like a header.
    pub no_header: bool,
    /// The encoding of text that is neither Unicode nor Western European, such as `shift_jis`.
    pub encoding: Option<String>,
    /// Tokens that mean no response, besides empty cells, `NA` and the like.
    pub missing: Vec<String>,
    /// A regular expression for the files' paths, with groups named `author`, `session` or as any
    /// attribute.
    pub name_pattern: Option<String>,
    /// Whether bad sequences are left out with a notice each, instead of failing the reading.
    pub skip_bad: bool,
}

impl ReadOptions {
    pub(crate) fn table_options(&self) -> TableOptions {
        let single = self.author_column.iter().chain(&self.time_column);
        let lists = [&self.session_columns, &self.sequence_columns, &self.symbol_columns];
        let named = single.chain(lists.into_iter().flatten());
        TableOptions {
            sheet: self.sheet.clone(),
            header: match self.layout {
                _ if self.no_header => HeaderRule::Absent,
                Layout::Columns => HeaderRule::Present,
                _ => HeaderRule::Detect,
            },
            encoding: self.encoding.clone(),
            expected_columns: named.flat_map(|name| name.split(':')).map(String::from).collect(),
        }
    }
}

/// How sequences lie in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layout {
    /// Whichever of the others a file plainly has.
    #[default]
    Auto,
    /// One sequence a row, in one cell or spread over many.
    Rows,
    /// One response a row.
    Long,
    /// One sequence a column, headed by its author.
    Columns,
    /// One sequence a file, with the author in its path.
    Files,
}

/// What a response's time counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeKind {
    /// From one fixed moment, so that times accumulate.
    Clock,
    /// From the response before.
    Interval,
}

/// The unit of response times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeUnit {
    /// Written `s`.
    Seconds,
    /// Written `ms`.
    Milliseconds,
}

const LAYOUTS: [(&str, Layout); 5] = [
    ("auto", Layout::Auto),
    ("rows", Layout::Rows),
    ("long", Layout::Long),
    ("columns", Layout::Columns),
    ("files", Layout::Files),
];

fn choose<T: Copy>(text: &str, what: &str, choices: &[(&str, T)]) -> Result<T> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    chosen.map(|&(_, choice)| choice).ok_or_else(|| {
        let names = choices.iter().map(|&(name, _)| name);
        Error::Request(format!(
            "\"{text}\" is not a {what}. Choose among {}.{}",
            words::list(names.clone(), 9),
            words::did_you_mean(text, names)
        ))
    })
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose(text, "layout", &LAYOUTS)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(LAYOUTS.iter().find(|known| known.1 == *self).map_or("", |one| one.0))
    }
}

impl FromStr for TimeKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose(text, "kind of time", &[("clock", Self::Clock), ("interval", Self::Interval)])
    }
}

impl FromStr for TimeUnit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose(text, "unit of time", &[("s", Self::Seconds), ("ms", Self::Milliseconds)])
    }
}
