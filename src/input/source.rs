//! Files, folders, standard input and bytes in memory, opened one file at a time.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde_json::json;
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use super::cells::natural_key;
use super::table::{self, Table, TableOptions};
use crate::base::words;
use crate::options::{Kind, OptionValue, Value};
use crate::{Context, Corpus, Error, Result};

/// The largest input file, unpacked.
pub(super) const MAX_FILE_BYTES: u64 = 1 << 30;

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

/// What is known of a file before it is opened.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// How messages name it.
    pub name: String,
    /// Its path below the folder given, with `/`, or else its own name. Empty for a stream.
    pub relative: String,
    /// Whether it was found in a folder, not named by the user.
    pub found: bool,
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
    let mut opener = Opener::default();
    for mut entry in opener.list(sources)?.into_iter().flatten() {
        if entry.corpus().is_some() {
            return Err(Error::Request("a table is needed here, not a corpus. Give one.".into()));
        }
        visit(opener.tables(&mut entry, options, context)?)?;
    }
    Ok(opener.finish())
}

/// The steps of [`open`], for a reader that looks at all names before it opens a file.
#[derive(Default)]
pub(super) struct Opener {
    opened: Opened,
    digest: Sha256,
}

impl Opener {
    /// The entries of each source, without those that an earlier source has.
    pub(super) fn list<'a>(&mut self, sources: &'a [Source]) -> Result<Vec<Vec<Entry<'a>>>> {
        let (mut lists, mut seen) = (Vec::new(), HashSet::new());
        for (source, name) in sources.iter().zip(Source::names(sources)) {
            let origin = Origin { name, ..Origin::default() };
            let mut entries = match source {
                Source::Corpus(corpus) => vec![Entry { origin, content: Content::Corpus(corpus) }],
                Source::Bytes(_, bytes) => vec![Entry { origin, content: Content::Bytes(bytes) }],
                Source::Path(path) if path == Path::new("-") => {
                    vec![Entry { origin, content: Content::StandardInput }]
                }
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
        let walk = WalkDir::new(folder).follow_links(true);
        let walk = walk.sort_by_key(|entry| natural_key(&entry.file_name().to_string_lossy()));
        let (mut entries, mut skipped) = (Vec::new(), Vec::new());
        for entry in walk.into_iter().filter_entry(|one| one.depth() == 0 || !is_litter(one)) {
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
                "skipped {} that by name or extension cannot be data: {}.",
                words::count(skipped.len(), "file"),
                words::list(skipped.iter().map(|entry| &entry.origin.name), 5)
            ));
        }
        Ok(entries)
    }

    pub(super) fn tables(
        &mut self,
        entry: &mut Entry,
        options: &TableOptions,
        context: &Context,
    ) -> Result<Vec<Table>> {
        context.ensure_running()?;
        let name = &entry.origin.name;
        let bytes = match &mut entry.content {
            Content::Tables(tables) => return Ok(std::mem::take(tables)),
            Content::Corpus(corpus) => {
                add_to_digest(&mut self.digest, corpus);
                return Ok(vec![table::of_labels(corpus, &entry.origin, context)?]);
            }
            Content::Bytes(bytes) => {
                ensure_size(bytes.len() as u64, name, context)?;
                bytes.to_vec()
            }
            Content::StandardInput => read_all(io::stdin().lock(), 0, name, context)?,
            Content::File(path) => {
                let file = File::open(&path).map_err(Error::io("read", path))?;
                let size = file.metadata().map_or(0, |metadata| metadata.len());
                self.opened.files.push(path.clone());
                read_all(file, size, name, context)?
            }
        };
        self.digest.update(&bytes);
        table::parse(bytes, &entry.origin, options, context, &mut self.opened.notices)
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
    let origin = Origin { name: path.display().to_string(), relative, found: folder.is_some() };
    Entry { origin, content: Content::File(path.to_owned()) }
}

/// What operating systems and open spreadsheets leave in a folder.
fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

fn holds_data(path: &Path) -> bool {
    let lower = |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_ascii_lowercase();
    let (stem, extension) = (lower(path.file_stem()), lower(path.extension()));
    let prose = ["readme", "read_me", "read me", "license", "licence", "notes", "codebook"];
    EXTENSIONS.iter().any(|&known| extension == known) && !prose.iter().any(|&name| stem == name)
}

fn read_all(reader: impl Read, size: u64, name: &str, context: &Context) -> Result<Vec<u8>> {
    ensure_size(size, name, context)?;
    let mut bytes = Vec::with_capacity(size as usize);
    let most = MAX_FILE_BYTES.min(context.max_memory() / 2);
    let read = reader.take(most + 1).read_to_end(&mut bytes);
    read.map_err(Error::io("read", Path::new(name)))?;
    ensure_size(bytes.len() as u64, name, context)?;
    Ok(bytes)
}

/// Refuses more than the limit on files, or than can be held twice over while it is decoded.
pub(super) fn ensure_size(bytes: u64, name: &str, context: &Context) -> Result<()> {
    if bytes > MAX_FILE_BYTES {
        return Err(Error::Limit(format!(
            "{name} is past the limit of {} for one file, unpacked. Split it into several files.",
            words::bytes(MAX_FILE_BYTES)
        )));
    }
    context.ensure_memory(2 * bytes, &format!("reading {name}"))
}
