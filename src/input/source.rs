//! Files, folders, standard input and bytes in memory, opened one file at a time.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde_json::json;
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use super::cells::natural_key;
use super::limits::{Limits, MAX_FILE_BYTES};
use super::table::{Origin, Parser, Table, TableOptions};
use crate::base::words;
use crate::options::{Kind, OptionValue, Value};
use crate::{Context, Corpus, Error, Result};

const EXTENSIONS: [&str; 14] = [
    "csv", "tsv", "tab", "txt", "text", "dat", "json", "jsonl", "ndjson", "xlsx", "xlsm", "xlsb",
    "xls", "ods",
];

/// Where data comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// A file or a folder. `-` is standard input.
    Path(PathBuf),
    /// A name for messages, and what a file of any supported format would hold.
    Bytes(String, Vec<u8>),
    /// Sequences that were read already.
    #[doc(hidden)]
    Corpus(Corpus),
}

impl OptionValue for Source {
    const KIND: Kind = Kind::Input;

    fn from_value(value: Value) -> Result<Self> {
        match value {
            Value::Bytes(name, bytes) => Ok(Self::Bytes(name, bytes)),
            Value::Corpus(corpus) => Ok(Self::Corpus(corpus)),
            other => other.into_path().map(Self::Path),
        }
    }
}

impl Source {
    pub(crate) fn paths(paths: &[impl AsRef<Path>]) -> Vec<Self> {
        paths.iter().map(|path| Self::Path(path.as_ref().to_owned())).collect()
    }

    /// What operating systems and open spreadsheets leave in a folder.
    pub(crate) fn is_hidden(name: &OsStr) -> bool {
        let name = name.to_string_lossy().to_lowercase();
        name.starts_with('.')
            || name.starts_with("~$")
            || ["__macosx", "thumbs.db", "desktop.ini"].contains(&name.as_str())
    }

    /// How messages name each source. Several corpora are numbered by their places in the list.
    pub(super) fn names(sources: &[Self]) -> impl Iterator<Item = String> {
        let corpora = sources.iter().filter(|source| matches!(source, Self::Corpus(_))).count();
        sources.iter().zip(1..).map(move |(source, number)| match source {
            Self::Path(path) if path == Path::new("-") => "standard input".into(),
            Self::Path(path) => path.display().to_string(),
            Self::Bytes(name, _) => name.clone(),
            Self::Corpus(_) if corpora == 1 => "the corpus".into(),
            Self::Corpus(_) => format!("corpus {number}"),
        })
    }
}

/// The files that were opened.
#[derive(Clone, Debug, Default)]
pub(crate) struct Opened {
    pub files: Vec<PathBuf>,
    /// SHA-256 of the files' bytes in reading order, in hexadecimal.
    pub checksum: String,
    pub notices: Vec<String>,
}

/// One file, stream or corpus.
pub(super) struct Entry<'a> {
    pub origin: Origin,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    File(PathBuf),
    StandardInput,
    Bytes(&'a [u8]),
    Corpus(&'a Corpus),
    /// A file that was opened already. A pipe could not be opened again.
    Tables(Vec<Table>),
}

impl<'a> Entry<'a> {
    pub(super) fn corpus(&self) -> Option<&'a Corpus> {
        if let Content::Corpus(corpus) = self.content { Some(corpus) } else { None }
    }
}

/// Hands `visit` the tables of each file in turn: one, or one for each sheet that is not empty.
pub(crate) fn open(
    sources: &[Source],
    options: &TableOptions,
    context: &Context,
    mut visit: impl FnMut(Vec<Table>) -> Result<()>,
) -> Result<Opened> {
    let mut opener = Opener::new(context);
    for mut entry in opener.list(sources)?.into_iter().flatten() {
        if entry.corpus().is_some() {
            return Err(Error::Request("a table is needed here, not a corpus. Give one.".into()));
        }
        visit(opener.tables(&mut entry, options)?)?;
    }
    Ok(opener.finish())
}

/// The steps of [`open`], for a reader that looks at all names before it opens a file.
pub(super) struct Opener<'c> {
    pub context: &'c Context,
    /// The bytes that earlier files still take.
    pub held: usize,
    opened: Opened,
    digest: Sha256,
}

impl<'c> Opener<'c> {
    pub(super) fn new(context: &'c Context) -> Self {
        Self { context, held: 0, opened: Opened::default(), digest: Sha256::new() }
    }

    /// The entries of each source, without those that an earlier source has.
    pub(super) fn list<'a>(&mut self, sources: &'a [Source]) -> Result<Vec<Vec<Entry<'a>>>> {
        let (mut lists, mut seen) = (Vec::new(), HashSet::new());
        for (source, name) in sources.iter().zip(Source::names(sources)) {
            let entry = |content| Entry { origin: Origin { name, ..Origin::default() }, content };
            let mut entries = match source {
                Source::Corpus(corpus) => vec![entry(Content::Corpus(corpus))],
                Source::Bytes(_, bytes) => vec![entry(Content::Bytes(bytes))],
                Source::Path(path) if path == Path::new("-") => vec![entry(Content::StandardInput)],
                Source::Path(path) if path.is_dir() => self.walk(path)?,
                Source::Path(path) => vec![file_entry(path, None)],
            };
            entries.retain(|entry| {
                let is_new = seen.insert(match &entry.content {
                    Content::File(path) => path.canonicalize().unwrap_or_else(|_| path.clone()),
                    Content::StandardInput => "-".into(),
                    _ => return true,
                });
                if !is_new {
                    let name = &entry.origin.name;
                    self.opened.notices.push(format!("{name} was given twice and is read once."));
                }
                is_new
            });
            lists.push(entries);
        }
        Ok(lists)
    }

    fn walk<'a>(&mut self, folder: &Path) -> Result<Vec<Entry<'a>>> {
        // WASI cannot tell a loop of links, and the page's folders have no links.
        let walk = WalkDir::new(folder).follow_links(!cfg!(target_os = "wasi"));
        let walk = walk.sort_by_key(|entry| natural_key(&entry.file_name().to_string_lossy()));
        let (mut entries, mut skipped) = (Vec::new(), Vec::new());
        let is_shown = |one: &DirEntry| one.depth() == 0 || !Source::is_hidden(one.file_name());
        for entry in walk.into_iter().filter_entry(is_shown) {
            let entry = entry.map_err(|fault| {
                let path = fault.path().unwrap_or(folder).to_owned();
                Error::io("read", &path)(fault.into())
            })?;
            if entry.file_type().is_file() {
                let list = if holds_data(entry.path()) { &mut entries } else { &mut skipped };
                list.push(file_entry(entry.path(), Some(folder)));
            }
        }
        if entries.is_empty() {
            return Err(Error::Input(format!(
                "the folder {} holds no data files. Give one with files that end in .csv, .tsv, \
                 .txt, .json, .jsonl, .xlsx, .xls or .ods, or name the files themselves.",
                folder.display()
            )));
        }
        if !skipped.is_empty() {
            self.opened.notices.push(format!(
                "skipped {} whose name or extension is not that of data: {}.",
                words::count(skipped.len(), "file"),
                words::list(skipped.iter().map(|entry| &entry.origin.name), 5)
            ));
        }
        Ok(entries)
    }

    pub(super) fn tables(&mut self, entry: &mut Entry, how: &TableOptions) -> Result<Vec<Table>> {
        let origin = &entry.origin;
        let limits = Limits { name: &origin.name, context: self.context, held: self.held };
        let parser = Parser { origin, options: how, limits };
        let bytes = match &mut entry.content {
            Content::Tables(tables) => {
                tables.iter_mut().for_each(|table| table.places.origin = origin.clone());
                return Ok(std::mem::take(tables));
            }
            Content::Corpus(corpus) => {
                add_to_digest(&mut self.digest, corpus);
                return Ok(vec![parser.labels(corpus)?]);
            }
            Content::Bytes(bytes) => read_all(*bytes, bytes.len() as u64, limits)?,
            Content::StandardInput => read_all(io::stdin().lock(), 0, limits)?,
            Content::File(path) => {
                let file = File::open(&path).map_err(Error::io("read", path))?;
                self.opened.files.push(path.clone());
                read_all(&file, file.metadata().map_or(0, |metadata| metadata.len()), limits)?
            }
        };
        self.digest.update(&bytes);
        parser.tables(bytes, &mut self.opened.notices)
    }

    pub(super) fn finish(self) -> Opened {
        let checksum = self.digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        Opened { checksum, ..self.opened }
    }
}

fn add_to_digest(digest: &mut Sha256, corpus: &Corpus) {
    let alphabet = corpus.alphabet();
    digest.update(json!([alphabet, alphabet.is_ordered()]).to_string());
    for one in corpus.sequences() {
        let sizes = (one.symbols.len(), one.intervals.is_some());
        let labels = json!([one.author, one.labelled, one.session, one.attributes, sizes]);
        digest.update(labels.to_string());
        digest.update(&one.symbols);
        one.answers.iter().for_each(|answer| digest.update(answer.keys.1.to_le_bytes()));
        for interval in one.intervals.iter().flatten() {
            digest.update(interval.unwrap_or(-1.0).to_le_bytes());
        }
    }
}

fn file_entry<'a>(path: &Path, folder: Option<&Path>) -> Entry<'a> {
    let below = match folder {
        Some(folder) => path.strip_prefix(folder).ok(),
        // The name of a pipe, such as /dev/fd/63, says nothing about its content.
        None => path.file_name().map(Path::new).filter(|_| path.is_file()),
    };
    let parts = below.into_iter().flatten().map(|part| part.to_string_lossy());
    let relative = parts.collect::<Vec<_>>().join("/");
    let (name, found) = (path.display().to_string(), folder.is_some());
    let origin = Origin { name, relative, found, ..Origin::default() };
    Entry { origin, content: Content::File(path.to_owned()) }
}

fn holds_data(path: &Path) -> bool {
    let lower = |part: Option<&OsStr>| part.unwrap_or_default().to_ascii_lowercase();
    let (stem, extension) = (lower(path.file_stem()), lower(path.extension()));
    let prose = ["readme", "read_me", "read me", "license", "licence", "notes", "codebook"];
    EXTENSIONS.iter().any(|&known| extension == known) && !prose.iter().any(|&name| stem == name)
}

fn read_all(reader: impl Read, size: u64, limits: Limits) -> Result<Vec<u8>> {
    limits.ensure_size(size)?;
    let mut bytes = Vec::with_capacity(size as usize);
    let room = limits.context.max_memory().saturating_sub(limits.held as u64);
    let read = reader.take(MAX_FILE_BYTES.min(room / 2) + 1).read_to_end(&mut bytes);
    read.map_err(Error::io("read", Path::new(limits.name)))?;
    limits.ensure_size(bytes.len() as u64)?;
    Ok(bytes)
}
