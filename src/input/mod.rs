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
mod exports;
mod limits;
pub(crate) mod names;
mod option_names;
mod reasoning;
mod select;
mod source;
mod table;

// Tables to drafts of sequences.
mod answers;
mod clock;
mod draft;
mod faults;
mod gather;
mod layout;
mod options;
mod paths;
mod preview;
mod times;
mod tokens;
mod trials;

// Tables and text to replies.
pub mod replies;

// Drafts to a corpus.
mod assemble;
mod duplicates;
mod infer;
mod naming;
mod participants;
mod result;
mod symbols;

use std::path::Path;

pub use options::{Layout, ReadOptions, TimeKind, TimeUnit};
pub(crate) use preview::{Preview, preview};
pub use result::{Reading, TableReading};
pub use source::Source;
pub(crate) use source::open;
pub use table::Filter;
pub(crate) use table::{HeaderRule, Table, TableOptions, decode};

use crate::{Context, Result};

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
    let mut opener = source::Opener::new(context);
    let entries = opener.list(sources)?.into_iter().flatten().collect();
    assemble::read(entries, opener, options)
}
