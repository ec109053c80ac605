//! Files to a [`Corpus`], as researchers really keep them.
//!
//! What is ambiguous is refused with its place and a remedy. What is decided by the look of the
//! cells, and not by a name or an option, is told in [`Reading::notices`].
//!
//! ```
//! use cogprint::input::{ReadOptions, Source, read_sources};
//!
//! let table = "Subject;Run;Digits\n007;1;31412\n007;2;24133\n";
//! let source = Source::Bytes("example".into(), table.into());
//! let reading = read_sources(&[source], &ReadOptions::default(), &Default::default())?;
//! assert_eq!(reading.corpus.authors(), ["007"]);
//! assert_eq!(reading.corpus.alphabet().to_string(), "1-4");
//! # Ok::<(), cogprint::Error>(())
//! ```

// Files to tables of text.
pub(crate) mod cells;
mod names;
mod source;
mod table;

// Tables to drafts of sequences.
mod draft;
mod gather;
mod layout;
mod options;
mod paths;
mod times;
mod tokens;

// Tables and text to replies.
pub mod replies;

// Drafts to a corpus.
mod assemble;
mod naming;
mod symbols;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

pub use options::{Layout, ReadOptions, TimeKind, TimeUnit};
pub use source::Source;
pub(crate) use source::open;
pub use table::Filter;
pub(crate) use table::{HeaderRule, Row, Table, TableOptions};

use crate::{Context, Corpus, Result};
use source::{Entry, Opener};

/// A corpus and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// What was read.
    pub corpus: Corpus,
    /// Every file that was opened.
    pub files: Vec<PathBuf>,
    /// SHA-256 of the files' bytes in reading order, in hexadecimal.
    pub checksum: String,
    /// What the user should know about the reading.
    pub notices: Vec<String>,
    /// How each file or sheet was read.
    pub tables: Vec<TableReading>,
    /// Whether the alphabet was given, not inferred.
    pub alphabet_declared: bool,
    /// For each sequence, the number of missing responses that were dropped from it.
    pub dropped: Vec<usize>,
    /// How often each token that means no response was dropped. An empty cell is `""`.
    pub missing: BTreeMap<String, usize>,
    /// What was wrong with the sequences and files that [`ReadOptions::skip_bad`] left out.
    pub skipped: Vec<String>,
}

/// How one file or sheet was read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TableReading {
    /// The file, and the sheet if it has any.
    pub name: String,
    /// In words, such as `text in UTF-8, separated by commas`.
    pub format: String,
    /// How its sequences lie.
    pub layout: Layout,
    /// The columns that gave the `author`, `session`, `responses`, `trial` and `time`, in words.
    pub columns: BTreeMap<String, String>,
    /// The rows above the table that were passed over as titles or remarks.
    pub title_rows: usize,
    /// The number of sequences that it gave.
    pub sequences: usize,
}

/// Reads files and folders as one corpus. The path `-` is standard input.
pub fn read(
    paths: &[impl AsRef<Path>],
    options: &ReadOptions,
    context: &Context,
) -> Result<Reading> {
    read_sources(&Source::paths(paths), options, context)
}

/// As [`read`], for data that may be in memory.
pub fn read_sources(
    sources: &[Source],
    options: &ReadOptions,
    context: &Context,
) -> Result<Reading> {
    let mut opener = Opener::default();
    let entries = opener.list(sources)?.into_iter().flatten().collect();
    read_entries(entries, opener, options, context)
}

fn read_entries(
    entries: Vec<Entry>,
    mut opener: Opener,
    options: &ReadOptions,
    context: &Context,
) -> Result<Reading> {
    // A corpus brings its alphabet. Of several, only the largest can hold all the others' symbols.
    let alphabets: Vec<_> =
        entries.iter().filter_map(Entry::corpus).map(Corpus::alphabet).collect();
    let largest = alphabets.iter().copied().rev().max_by_key(|alphabet| alphabet.size());
    let implied = largest.filter(|_| options.alphabet.is_none());
    let alphabet = options.alphabet.as_ref().or(implied).cloned();
    let options = ReadOptions { alphabet, ..options.clone() };
    let mut desk = draft::Desk::new(&options, context);
    if let Some(implied) = implied.filter(|one| alphabets.iter().any(|other| other != one)) {
        let note = format!("the alphabets differ, and all are read with {implied}.");
        desk.notes.add("the corpora".into(), note);
    }
    let has_files = entries.len() > alphabets.len();
    let gathered = gather::gather(entries, &mut opener, &mut desk, context)?;
    assemble::assemble(gathered, opener.finish(), has_files, desk)
}
