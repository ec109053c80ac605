//! Files to a [`Corpus`].

pub(crate) mod cells;
mod names;
mod source;
mod table;

pub use source::Source;
pub(crate) use source::{Opened, open};
pub use table::Filter;
pub(crate) use table::{HeaderRule, Row, Table, TableOptions};

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::{Alphabet, Context, Corpus, Error, Result, Sequence, formula};

/// How to read a corpus. The default recognises whatever is unambiguous.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The symbols of the task. Without it they are inferred from the data.
    pub alphabet: Option<Alphabet>,
}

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
}

/// Reads CSV files with the columns author, session and sequence.
pub fn read(
    paths: &[impl AsRef<Path>],
    options: &ReadOptions,
    context: &Context,
) -> Result<Reading> {
    let files: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().to_owned()).collect();
    let mut digest = Sha256::new();
    let mut rows: Vec<(String, String, String)> = Vec::new();
    for path in &files {
        context.ensure_running()?;
        let bytes = std::fs::read(path).map_err(Error::io("read", path))?;
        digest.update(&bytes);
        for row in csv::Reader::from_reader(&bytes[..]).deserialize() {
            rows.push(row.map_err(|fault| Error::Input(format!("{}: {fault}", path.display())))?);
        }
    }
    let seen: BTreeSet<&str> = rows.iter().flat_map(|row| row.2.split_whitespace()).collect();
    let numbers: Option<BTreeSet<i64>> = seen.iter().map(|token| token.parse().ok()).collect();
    let ends = numbers.and_then(|numbers| Some(*numbers.first()?..=*numbers.last()?));
    let alphabet = match (&options.alphabet, ends) {
        (Some(declared), _) => declared.clone(),
        (None, Some(range)) => Alphabet::ordered(range)?,
        (None, None) => Alphabet::unordered(seen)?,
    };
    let sequences = rows.iter().map(|(author, session, text)| {
        let symbols = text.split_whitespace().map(|token| {
            alphabet.index_of(token).ok_or_else(|| {
                Error::Input(format!("author {author}: {token} is not in the alphabet {alphabet}."))
            })
        });
        Ok(Sequence::new(formula::unguard(author), session, symbols.collect::<Result<_>>()?))
    });
    let sequences = sequences.collect::<Result<_>>()?;
    let checksum = digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(Reading { corpus: Corpus::new(alphabet, sequences)?, files, checksum, notices: Vec::new() })
}
