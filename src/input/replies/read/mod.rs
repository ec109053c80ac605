//! Files to [`Replies`].

mod form;
mod rows;

use std::path::{Path, PathBuf};
use std::slice;

use super::{Replies, Split};
use crate::input::source::{Content, Entry, Opener};
use crate::input::{self, ReadOptions, Source, Table};
use crate::options::{Group, options};
use crate::{Context, Error, Result};
use form::Form;

options! {
    /// How to read replies. The default recognises the usual files.
    #[derive(Clone, Debug)]
    pub struct ReplyOptions {
        /// The column of replies, by name or by number from 1. Without it, reply or the like.
        #[option(value = "COL")]
        pub reply_column: Option<String>,
        /// What one reply is in plain text. Without it, the file, unless each line is one.
        pub split: Option<Split>,
        /// The sheet, encoding and filters for all files, and how to read those that hold a corpus.
        #[option(group = Group::Reading)]
        pub reading: ReadOptions,
    }
}

/// Replies and how they were read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplyReading {
    /// What was read.
    pub replies: Replies,
    /// Every file that was opened.
    pub files: Vec<PathBuf>,
    /// SHA-256 of the files' bytes in reading order, in hexadecimal.
    pub checksum: String,
    /// What the user should know about the reading.
    pub notices: Vec<String>,
}

/// Reads tables of replies, plain text, bare columns of numbers and corpora, in any mixture.
///
/// The path `-` is standard input.
pub fn read(
    paths: &[impl AsRef<Path>],
    options: &ReplyOptions,
    context: &Context,
) -> Result<ReplyReading> {
    read_sources(&Source::paths(paths), options, context)
}

/// As [`read`], for data that may be in memory.
pub fn read_sources(
    sources: &[Source],
    options: &ReplyOptions,
    context: &Context,
) -> Result<ReplyReading> {
    let mut table_options = options.reading.table_options();
    table_options.expected_columns.extend(options.reply_column.clone());
    let mut reader = Reader {
        options,
        replies: Replies::new(),
        applied: options.reading.filters.iter().map(|_| None).collect(),
        notices: Vec::new(),
    };
    let (mut opener, mut corpora, mut held) = (Opener::default(), Vec::new(), 0);
    for (entries, name) in opener.list(sources)?.into_iter().zip(Source::names(sources)) {
        let (mut own, mut has_column) = (Vec::new(), Vec::new());
        for mut entry in entries {
            let mut tables = opener.tables(&mut entry, &table_options, context)?;
            if entry.corpus().is_none() {
                tables = reader.read_file(tables)?;
            }
            let Some(last) = tables.last() else { continue };
            let filters = options.reading.filters.iter();
            has_column = filters.map(|filter| last.column(&filter.column).is_ok()).collect();
            held += tables.iter().map(Table::size).sum::<usize>();
            context.ensure_memory(held as u64, &format!("reading {name}"))?;
            if entry.corpus().is_none() {
                entry.content = Content::Tables(tables);
            }
            own.push(entry);
        }
        corpora.extend((!own.is_empty()).then_some((name, own, has_column)));
    }
    // Corpora come last, when it is known which filters are meant for the replies.
    for (name, entries, has_column) in corpora {
        reader.read_corpus(&name, entries, &has_column, context)?;
    }
    let opened = opener.finish();
    let Reader { mut replies, notices, applied, .. } = reader;
    applied.into_iter().flatten().collect::<Result<()>>()?;
    replies.leave();
    if replies.is_empty() {
        let advice = if options.reading.filters.is_empty() {
            "Check that the file has rows"
        } else {
            "Check --where"
        };
        return Err(Error::Input(format!("there are no replies. {advice}.")));
    }
    let mut all = opened.notices;
    for notice in notices {
        if !all.contains(&notice) {
            all.push(notice);
        }
    }
    Ok(ReplyReading { replies, files: opened.files, checksum: opened.checksum, notices: all })
}

struct Reader<'a> {
    options: &'a ReplyOptions,
    replies: Replies,
    /// For each filter, whether any table of replies has its column, or else the complaint.
    applied: Vec<Option<Result<()>>>,
    notices: Vec<String>,
}

impl Reader<'_> {
    /// Reads the tables of replies, and gives back those that hold a corpus.
    fn read_file(&mut self, tables: Vec<Table>) -> Result<Vec<Table>> {
        let mut corpora = Vec::new();
        let forms: Vec<_> = tables.iter().map(|table| Form::of(table, self.options)).collect();
        let has_replies = |form: &Result<Form>| matches!(form, Ok(Form::Replies(_)));
        let has_notes = forms.iter().any(has_replies);
        for (table, form) in tables.into_iter().zip(forms) {
            if has_notes && !has_replies(&form) {
                self.notices.push(format!("{} has no replies and is left out.", table.name()));
            } else if matches!(form, Ok(Form::Corpus)) {
                corpora.push(table);
            } else {
                self.read_filtered(table, form?)?;
            }
        }
        Ok(corpora)
    }

    /// A filter passes over a file without its column, so that it can pick among the models while
    /// all the people stay.
    fn read_filtered(&mut self, mut table: Table, form: Form) -> Result<()> {
        let filters = self.options.reading.filters.iter();
        let kept = filters.map(|filter| table.keep(slice::from_ref(filter)));
        for (applied, kept) in self.applied.iter_mut().zip(kept) {
            if !matches!(applied, Some(Ok(()))) {
                *applied = Some(kept);
            }
        }
        self.read_table(&table, form)
    }

    /// Each source is a corpus of its own, since their alphabets may differ.
    fn read_corpus(
        &mut self,
        name: &str,
        entries: Vec<Entry>,
        has_column: &[bool],
        context: &Context,
    ) -> Result<()> {
        let mut reading = ReadOptions { filters: Vec::new(), ..self.options.reading.clone() };
        for (at, filter) in self.options.reading.filters.iter().enumerate() {
            if has_column[at] || !matches!(self.applied[at], Some(Ok(()))) {
                reading.filters.push(filter.clone());
                self.applied[at].take_if(|applied| applied.is_err());
            }
        }
        let is_guess = entries.iter().all(|entry| entry.corpus().is_none());
        let hint = "If it holds a model's replies, name their column with --reply-column.";
        let read = match input::read_entries(entries, Opener::default(), &reading, context) {
            Err(Error::Input(fault) | Error::Request(fault)) if is_guess => {
                return Err(Error::Input(format!("{fault}\n{name} was read as a corpus. {hint}")));
            }
            read => read?,
        };
        self.notices.extend(read.notices);
        self.replies.push_corpus(name, &read.corpus);
        Ok(())
    }
}
