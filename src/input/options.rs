//! What a user can say about their files.

use serde::Serialize;

use super::Source;
use super::table::{Filter, HeaderRule, TableOptions};
use crate::Alphabet;
use crate::options::{choices, options, parsed_values};

options! {
    /// How to read a corpus. The default recognises whatever is unambiguous.
    ///
    /// A column is given by its name, in any letter case, or by its number from 1. Where several may
    /// be given, `first:last` stands for those two and all between.
    #[derive(Clone, Debug)]
    pub struct ReadOptions {
        /// The task's symbols in order, as in 1-9, H,T or 0-100; or any numbers or words, by those
        /// names. Without it they are inferred.
        #[option(value = "SYMBOLS", dash)]
        pub alphabet: Option<Alphabet>,
        /// rows (a sequence a row), long (a response a row), columns (a sequence a column) or files
        /// (a sequence a file).
        pub layout: Layout,
        /// The column that says who, by name or by number from 1.
        #[option(value = "COL")]
        pub author_column: Option<String>,
        /// The column, or columns, that tell an author's sequences apart.
        #[option(name = "session-column", value = "COL,…")]
        pub session_columns: Vec<String>,
        /// The column with a whole sequence in each cell. Several are several sessions.
        #[option(name = "sequence-column", value = "COL,…")]
        pub sequence_columns: Vec<String>,
        /// The column with one response in each cell, or a range such as t1:t100.
        #[option(name = "symbol-column", value = "COL", conflicts_with = "sequence-column")]
        pub symbol_columns: Vec<String>,
        /// The column of questions, where each row is one separate answer, as of a language model.
        #[option(value = "COL", conflicts_with = "time-column")]
        pub item_column: Option<String>,
        /// The column of response times.
        #[option(value = "COL")]
        pub time_column: Option<String>,
        /// clock if the times accumulate, interval if each counts from the last. Without it, the
        /// column's name and values tell.
        pub time_kind: Option<TimeKind>,
        /// The unit of the times. Without it, the column's name and values tell.
        pub time_unit: Option<TimeUnit>,
        /// Columns to leave out.
        #[option(value = "COL,…")]
        pub ignore_columns: Vec<String>,
        /// Take only some rows, as in session=1,2 or group!=control. It may be repeated. Put a
        /// value with a comma in double quotes.
        #[option(name = "where", value = "COL=X,Y", keeps_commas)]
        pub filters: Vec<Filter>,
        /// The sheet of a workbook, by name or by number from 1. Without it, all that hold data.
        pub sheet: Option<String>,
        /// The first row is data, not the names of columns.
        pub no_header: bool,
        /// What stands between the columns of a text file: one character, tab or space. Without
        /// it, the file tells.
        #[option(value = "X")]
        pub delimiter: Option<String>,
        /// For text that is neither Unicode nor Western European, as in `shift_jis`.
        #[option(value = "NAME")]
        pub encoding: Option<String>,
        /// What stands for no response, as in -1,x. Empty cells and NA always do.
        #[option(value = "TOKEN,…", dash)]
        pub missing: Vec<String>,
        /// Take the author, the session and attributes from each file's path, as in
        /// `'(?<session>[^/]+)/(?<author>\d+)'`.
        #[option(value = "REGEX", dash)]
        pub name_pattern: Option<String>,
        /// A table with a row for each author. Its other columns, such as a group, become
        /// attributes.
        #[option(value = "FILE")]
        pub participants: Option<Source>,
        /// Leave out bad sequences with a note each, instead of stopping.
        pub skip_bad: bool,
    }
}

impl ReadOptions {
    pub(crate) fn table_options(&self) -> TableOptions {
        let single = self.author_column.iter().chain(&self.time_column).chain(&self.item_column);
        let lists = [&self.session_columns, &self.sequence_columns, &self.symbol_columns];
        let named = single.chain(lists.into_iter().flatten()).flat_map(|name| name.split(':'));
        let is_past_first = |name: &str| name.parse().is_ok_and(|number: usize| number > 1);
        TableOptions {
            sheet: self.sheet.clone(),
            header: match self.layout {
                _ if self.no_header => HeaderRule::Absent,
                Layout::Columns => HeaderRule::Present,
                _ => HeaderRule::Detect,
            },
            encoding: self.encoding.clone(),
            delimiter: self.delimiter.clone(),
            has_columns: named.clone().any(is_past_first) || !self.symbol_columns.is_empty(),
            expected_columns: named.map(String::from).collect(),
            reply_column: None,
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

choices!(Layout, "layout":
    Auto = "auto", Rows = "rows", Long = "long", Columns = "columns", Files = "files");
choices!(TimeKind, "kind of time": Clock = "clock", Interval = "interval");
choices!(TimeUnit, "unit of time": Seconds = "s", Milliseconds = "ms");
parsed_values!(Filter);
