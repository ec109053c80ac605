//! A table that reads well as text and loses nothing as CSV.

use std::io::{self, Write};

use crate::base::{formula, words};
use crate::options::Value;

/// Rows of cells under a header.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    /// The CSV header: the JSON field's name, where there is one.
    pub key: String,
    /// The header for readers.
    pub label: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Text(String),
    Count(i64),
    /// A value and the decimals to show. CSV keeps them all.
    Number(f64, usize),
    /// A p-value.
    P(f64),
    /// Undefined.
    Empty,
}

impl From<(&str, &str)> for Column {
    fn from((key, label): (&str, &str)) -> Self {
        Self { key: key.into(), label: label.into() }
    }
}

impl From<&str> for Column {
    fn from(name: &str) -> Self {
        (name, name).into()
    }
}

impl From<String> for Column {
    fn from(name: String) -> Self {
        name.as_str().into()
    }
}

impl Table {
    /// An empty table. A column is a name, or `(key, label)` if both programs and people read it.
    pub(crate) fn new(columns: impl IntoIterator<Item = impl Into<Column>>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub(crate) fn with_rows(
        columns: impl IntoIterator<Item = impl Into<Column>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
    ) -> Self {
        let mut table = Self::new(columns);
        rows.into_iter().for_each(|cells| table.row(cells));
        table
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(cells.into_iter().collect());
        debug_assert_eq!(self.rows.last().map(Vec::len), Some(self.columns.len()));
    }

    /// The measured memory of one row while it is laid out, with `text` bytes in its cells.
    pub(crate) fn row_bytes(columns: u64, text: u64) -> u64 {
        140 * columns + 5 * text
    }

    /// Whether a column holds numbers, and so is set flush right.
    pub(crate) fn is_numeric(&self, column: usize) -> bool {
        !self.rows.iter().any(|row| matches!(row[column], Cell::Text(_)))
    }

    /// The header and the rows, for a program.
    pub(crate) fn into_value(self) -> Value {
        let value = |cell| match cell {
            Cell::Text(text) => Value::Text(text),
            Cell::Count(count) => Value::Integer(count.into()),
            Cell::Number(number, _) | Cell::P(number) => Value::Number(number),
            Cell::Empty => Value::Missing,
        };
        let header = self.columns.into_iter().map(|column| Value::Text(column.key)).collect();
        let rows = self.rows.into_iter().map(|row| row.into_iter().map(value).collect());
        Value::List([header].into_iter().chain(rows).map(Value::List).collect())
    }

    pub(crate) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_csv(out, self.columns.iter().map(|column| &column.key), &self.rows)
    }
}

/// Writes rows as they come, for output too large to hold as a [`Table`].
pub(crate) fn write_csv(
    out: &mut dyn Write,
    header: impl IntoIterator<Item = impl AsRef<str>>,
    rows: impl IntoIterator<Item = impl AsRef<[Cell]>>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let header = header.into_iter().map(|key| formula::guard(key.as_ref()).into_owned());
    writer.write_record(header).map_err(plain_io)?;
    for row in rows {
        writer.write_record(row.as_ref().iter().map(Cell::in_csv)).map_err(plain_io)?;
    }
    writer.flush()
}

/// The csv crate's own conversion hides the kind, and a closed pipe has to be recognised.
fn plain_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

impl Cell {
    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub(crate) fn count(count: impl TryInto<i64>) -> Self {
        count.try_into().map_or(Self::Empty, Self::Count)
    }

    /// Takes an `f64` or an `Option<f64>`.
    pub(crate) fn number(value: impl Into<Option<f64>>, decimals: usize) -> Self {
        let value = value.into().filter(|value| value.is_finite());
        value.map_or(Self::Empty, |value| Self::Number(value, decimals))
    }

    /// A share as a number of percent.
    pub(crate) fn percent(share: impl Into<Option<f64>>) -> Self {
        Self::number(share.into().map(|share| 100.0 * share), 1)
    }

    pub(crate) fn p(value: impl Into<Option<f64>>) -> Self {
        value.into().filter(|value| value.is_finite()).map_or(Self::Empty, Self::P)
    }

    /// An interval of a share, for readers.
    pub(crate) fn interval(ends: Option<[f64; 2]>) -> Self {
        let [low, high] = Self::ends(ends).map(|end| end.shown());
        ends.map_or(Self::Empty, |_| Self::Text(format!("{low} to {high}")))
    }

    /// The same in two columns, for programs.
    pub(crate) fn ends(ends: Option<[f64; 2]>) -> [Self; 2] {
        [0, 1].map(|end| Self::number(ends.map(|ends| ends[end]), 3))
    }

    /// As a reader sees it.
    pub(crate) fn shown(&self) -> String {
        match *self {
            Self::Text(ref text) => text.clone(),
            Self::Count(count) => words::grouped(count),
            Self::Number(value, decimals) => words::decimal(value, decimals),
            Self::P(p) => words::p_value(p),
            Self::Empty => "–".into(),
        }
    }

    fn in_csv(&self) -> String {
        match *self {
            Self::Text(ref text) => formula::guard(text).into_owned(),
            Self::Count(count) => count.to_string(),
            Self::Number(value, _) | Self::P(value) if value != 0.0 && value.abs() < 1e-6 => {
                format!("{value:e}")
            }
            Self::Number(value, _) | Self::P(value) => value.to_string(),
            Self::Empty => String::new(),
        }
    }
}
