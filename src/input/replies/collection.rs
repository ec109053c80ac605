//! Raw replies, and the columns that describe them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use crate::base::words;
use crate::input::cells;
use crate::{Alphabet, Corpus, Error, Result, Sequence};

/// Raw replies, each with any facts about it, such as its model, prompt and temperature.
///
/// ```
/// let mut replies = cogprint::replies::Replies::new();
/// replies.push("Sure! H, T, T, H", [("model", "small"), ("temperature", "0.7")]);
/// assert_eq!(replies.len(), 1);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Replies {
    pub(crate) replies: Vec<Reply>,
    columns: Vec<Column>,
    /// Where the next reply is from.
    origin: Option<Arc<Origin>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Reply {
    pub content: Content,
    origin: Option<Arc<Origin>>,
    /// Its line, row or record in its file, or 0 if it has none.
    row: u64,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Text(Box<str>),
    /// A bare column of numbers.
    Numbers(Box<[f64]>),
    /// A sequence of a corpus.
    Symbols(Arc<Alphabet>, Box<[u8]>),
}

#[derive(Debug)]
struct Origin {
    /// How messages name the file.
    name: String,
    /// Its name without folder and extension.
    stem: String,
    /// What it calls a row, such as `line`.
    unit: String,
}

/// Each distinct value is kept once, since a million replies share a few prompts.
#[derive(Clone, Debug, Default)]
struct Column {
    name: String,
    values: Vec<Arc<str>>,
    codes: HashMap<Arc<str>, u32>,
    /// For each reply so far, its place in `values`.
    cells: Vec<Option<u32>>,
}

impl Replies {
    /// No replies yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a reply, with a `(column, value)` for each fact about it.
    pub fn push(
        &mut self,
        text: impl Into<String>,
        facts: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) {
        self.add(Content::Text(text.into().into()), 0, facts);
    }

    /// Adds each sequence of a corpus as a reply, with its author, session and attributes.
    ///
    /// `name` stands in for a column that the corpus lacks, so that grouping by model puts these
    /// people in one group beside the models.
    pub fn push_corpus(&mut self, name: &str, corpus: &Corpus) {
        self.enter(name, "");
        let alphabet = Arc::new(corpus.alphabet().clone());
        for sequence in corpus.sequences() {
            let own = [("author", &sequence.author), ("session", &sequence.session)];
            let attributes = sequence.attributes.iter().map(|(name, value)| (name.as_str(), value));
            let content = Content::Symbols(alphabet.clone(), sequence.symbols.as_slice().into());
            self.add(content, 0, own.into_iter().chain(attributes));
        }
        self.origin = None;
    }

    /// The number of replies.
    pub fn len(&self) -> usize {
        self.replies.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.replies.is_empty()
    }

    /// Whether any reply is marked as made by [`simulate`](crate::jobs::simulate).
    pub fn is_simulated(&self) -> bool {
        let (name, mark) = Sequence::SIMULATED;
        self.find_column(name).is_some_and(|column| self.columns[column].codes.contains_key(mark))
    }

    /// The replies from here on are from this file.
    pub(super) fn enter(&mut self, name: &str, unit: &str) {
        let stem = std::path::Path::new(name).file_stem().map(|stem| stem.to_string_lossy());
        let stem = stem.map_or(name.to_owned(), Cow::into_owned);
        self.origin = Some(Arc::new(Origin { name: name.into(), stem, unit: unit.into() }));
    }

    pub(super) fn leave(&mut self) {
        self.origin = None;
    }

    pub(super) fn add(
        &mut self,
        content: Content,
        row: u64,
        facts: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) {
        for (name, value) in facts {
            let column = self.find_column(name.as_ref()).unwrap_or_else(|| {
                self.columns.push(Column { name: name.as_ref().into(), ..Column::default() });
                self.columns.len() - 1
            });
            self.columns[column].set(self.replies.len(), value.as_ref());
        }
        self.replies.push(Reply { content, origin: self.origin.clone(), row });
    }

    pub(crate) fn column_names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    pub(crate) fn find_column(&self, name: &str) -> Option<usize> {
        self.column_names().position(|own| own.eq_ignore_ascii_case(name))
    }

    /// The column that the user named with `flag`.
    pub(crate) fn column(&self, name: &str, flag: &str) -> Result<usize> {
        self.find_column(name).ok_or_else(|| {
            let known = match words::list(self.column_names().map(|name| format!("\"{name}\"")), 12)
            {
                none if none.is_empty() => "There is no column beside the replies.".into(),
                names => format!("The columns are {names}."),
            };
            let near = words::did_you_mean(name, self.column_names());
            Error::Request(format!("there is no column \"{name}\" for {flag}. {known}{near}"))
        })
    }

    /// `None` if the reply's file has no such column.
    pub(crate) fn cell(&self, reply: usize, column: usize) -> Option<&str> {
        let column = &self.columns[column];
        column.cells.get(reply)?.map(|code| &*column.values[code as usize])
    }

    /// Such as `replies.csv, line 3`.
    pub(crate) fn place(&self, reply: usize) -> String {
        match &self.replies[reply] {
            Reply { origin: None, .. } => format!("reply {}", reply + 1),
            Reply { origin: Some(origin), row: 0, .. } => origin.name.clone(),
            Reply { origin: Some(origin), row, .. } => {
                format!("{}, {} {row}", origin.name, origin.unit)
            }
        }
    }
}

/// Whether a column's name is that of a model's sampling temperature.
pub(crate) fn is_temperature(column: &str) -> bool {
    ["temperature", "temp"].iter().any(|name| name.eq_ignore_ascii_case(column))
}

impl Column {
    /// `1` and `1.0` are one temperature, though `3.1` and `3.10` are two models.
    fn same_temperature(&self, value: &str) -> Option<usize> {
        const MAX_LEVELS: usize = 100;
        let number = is_temperature(&self.name).then(|| cells::number(value))??;
        self.values.iter().take(MAX_LEVELS).position(|known| cells::number(known) == Some(number))
    }

    fn set(&mut self, reply: usize, value: &str) {
        let code = self.codes.get(value).copied().unwrap_or_else(|| {
            let value = Arc::<str>::from(value);
            let code = self.same_temperature(&value).unwrap_or_else(|| {
                self.values.push(value.clone());
                self.values.len() - 1
            });
            self.codes.insert(value, code as u32);
            code as u32
        });
        self.cells.resize(reply, None);
        self.cells.push(Some(code));
    }
}

impl Reply {
    /// Its file's name without folder and extension.
    pub(crate) fn file(&self) -> &str {
        self.origin.as_ref().map_or("", |origin| &origin.stem)
    }

    pub(crate) fn text(&self) -> &str {
        if let Content::Text(text) = &self.content { text } else { "" }
    }
}
