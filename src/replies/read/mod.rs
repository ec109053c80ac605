//! Files to [`Replies`].

mod form;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::slice;

use super::{Content, Replies, Split};
use crate::input::{self, ReadOptions, Row, Source, Table, cells};
use crate::{Context, Error, Result, formula, words};
use form::Form;

/// How to read replies. The default recognises the usual files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReplyOptions {
    /// The column of replies, by name or by number from 1. Without it, `reply` or the like.
    pub reply_column: Option<String>,
    /// What counts as one reply in plain text. Without it, the file, unless each line is one.
    pub split: Option<Split>,
    /// The sheet, encoding and filters for all files, and how to read those that hold a corpus.
    pub reading: ReadOptions,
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
    // It may have to be read twice: to see that it is a corpus, and as one.
    let source = |path: &Path| {
        if path != Path::new("-") {
            return Ok(Source::Path(path.to_owned()));
        }
        let (name, mut bytes) = ("standard input", Vec::new());
        let most = (context.max_memory() / 2).min(1 << 30) + 1;
        io::stdin()
            .take(most)
            .read_to_end(&mut bytes)
            .map_err(Error::io("read", Path::new(name)))?;
        Ok(Source::Bytes(name.into(), bytes))
    };
    let sources: Vec<Source> =
        paths.iter().map(|path| source(path.as_ref())).collect::<Result<_>>()?;
    read_sources(&sources, options, context)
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
        corpora: Vec::new(),
        filtered: vec![false; options.reading.filters.len()],
        unfiltered: options.reading.filters.iter().map(|_| None).collect(),
        notices: Vec::new(),
    };
    let opened = input::open(sources, &table_options, context, |tables| reader.read_file(tables))?;
    reader.read_corpora(sources, context)?;
    let Reader { mut replies, notices, .. } = reader;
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
    /// The files that hold corpora, each with whether it has each filter's column.
    corpora: Vec<(String, Vec<bool>)>,
    /// For each filter, whether some table of replies has its column.
    filtered: Vec<bool>,
    /// For each filter, the complaint about a table of replies that lacks it.
    unfiltered: Vec<Option<Error>>,
    notices: Vec<String>,
}

impl Reader<'_> {
    fn read_file(&mut self, tables: Vec<Table>) -> Result<()> {
        let mut forms: Vec<Result<Form>> =
            tables.iter().map(|table| Form::of(table, self.options)).collect();
        let has_replies = |form: &Result<Form>| matches!(form, Ok(Form::Replies(_)));
        if let Some(at) =
            forms.iter().position(Result::is_err).filter(|_| !forms.iter().any(has_replies))
        {
            return forms.swap_remove(at).map(drop);
        }
        let only_replies = forms.iter().any(has_replies);
        for (mut table, form) in tables.into_iter().zip(forms) {
            if only_replies && !has_replies(&form) {
                self.notices
                    .push(format!("{} has no column of replies and is left out.", table.name()));
                continue;
            }
            let form = form?;
            let filters = self.options.reading.filters.iter();
            let kept: Vec<Result<()>> =
                filters.map(|filter| table.keep(slice::from_ref(filter))).collect();
            if form == Form::Corpus {
                self.corpora
                    .push((table.origin.name.clone(), kept.iter().map(Result::is_ok).collect()));
                continue;
            }
            for (at, kept) in kept.into_iter().enumerate() {
                self.filtered[at] |= kept.is_ok();
                self.unfiltered[at] = kept.err();
            }
            self.read_table(&table, form)?;
        }
        Ok(())
    }

    fn read_table(&mut self, table: &Table, form: Form) -> Result<()> {
        let spot = table.spot(0, None);
        self.replies.enter(&table.origin.name, spot.trim_end_matches(" 0"));
        match form {
            Form::Replies(column) => self.read_rows(table, column),
            Form::Sample => self.read_sample(table),
            Form::Text | Form::Corpus => {
                let text = table.text().unwrap_or_default();
                let split = self.options.split.unwrap_or_else(|| Split::suited_to(text));
                if self.options.split.is_none() && split == Split::Line {
                    self.notices.push("each line of plain text is taken for a reply. --split file takes it whole.".into());
                }
                for (line, reply) in split.replies(text) {
                    self.replies.add(Content::Text(reply.into()), line, NO_FACTS);
                }
                Ok(())
            }
        }
    }

    fn read_rows(&mut self, table: &Table, column: usize) -> Result<()> {
        let (reading, width) = (&self.options.reading, table.header.len());
        let name = table.column_name(column);
        if self.options.reply_column.is_none()
            && !["reply", "sequence"].contains(&name.to_lowercase().as_str())
        {
            self.notices.push(format!(
                "the replies are taken from the column \"{name}\". --reply-column names another."
            ));
        }
        let is_ignored = |at: usize| {
            reading
                .ignore_columns
                .iter()
                .any(|name| table.column(name).is_ok_and(|found| found == at))
        };
        let facts = (0..width)
            .filter(|&at| at != column && !table.header[at].is_empty() && !is_ignored(at));
        let mut facts: Vec<(&str, usize)> =
            facts.map(|at| (table.header[at].as_str(), at)).collect();
        facts.extend(
            reading
                .author_column
                .iter()
                .filter_map(|name| Some(("author", table.column(name).ok()?))),
        );
        table.for_each_row(|row: Row| {
            let text = match row.extent() {
                extent if extent <= width || width == 0 => row.get(column).to_owned(),
                // The commas of a last column that was not quoted.
                extent if column + 1 == width => (column..extent).map(|at| row.get(at)).collect::<Vec<_>>().join(", "),
                extent => {
                    return Err(Error::Input(format!(
                        "{}: there are {extent} cells under {}. Put quotation marks around a reply that holds commas.",
                        table.place(row.number, None),
                        words::count(width, "heading")
                    )));
                }
            };
            let text = if cells::is_blank(&text) { "" } else { formula::unguard(&text) };
            let facts = facts.iter().map(|&(name, at)| (name, formula::unguard(row.get(at))));
            self.replies.add(Content::Text(text.into()), row.number, facts);
            Ok(())
        })
    }

    fn read_sample(&mut self, table: &Table) -> Result<()> {
        let (mut numbers, mut blanks) = (Vec::new(), 0);
        table.for_each_row(|row| {
            let cell = row.get(0);
            if cells::is_blank(cell) || self.options.reading.missing.iter().any(|token| token == cell) {
                blanks += 1;
                return Ok(());
            }
            let number = cells::number(cell).filter(|_| row.extent() == 1).ok_or_else(|| {
                Error::Input(format!(
                    "{}: {} is not one number, as the rest of its column are. Correct it, or name it with --missing.",
                    table.place(row.number, Some(0)),
                    cells::quoted(&row.cells().collect::<Vec<_>>().join(" "))
                ))
            })?;
            numbers.push(number + 0.0);
            Ok(())
        })?;
        if blanks > 0 {
            self.notices.push(format!(
                "{}: dropped {}.",
                table.name(),
                words::count(blanks, "missing value")
            ));
        }
        if !numbers.is_empty() {
            self.replies.add(Content::Numbers(numbers.into()), 0, NO_FACTS);
        }
        Ok(())
    }

    /// Each source is a corpus of its own, since their alphabets may differ.
    fn read_corpora(&mut self, sources: &[Source], context: &Context) -> Result<()> {
        for source in sources {
            let name = match source {
                Source::Path(path) => path.display().to_string(),
                Source::Bytes(name, _) => name.clone(),
            };
            let (own, others) =
                self.corpora.drain(..).partition(|(file, _)| Path::new(file).starts_with(&name));
            self.corpora = others;
            let own: Vec<_> = own;
            let Some((_, has_column)) = own.first() else { continue };
            // A filter that is meant for the replies passes over people without its column.
            let mut reading = self.options.reading.clone();
            let mut applies =
                has_column.iter().zip(&self.filtered).map(|(&own, &theirs)| own || !theirs);
            reading.filters.retain(|_| applies.next().unwrap_or(true));
            let read = input::read_sources(slice::from_ref(source), &reading, context).map_err(|fault| match fault {
                Error::Input(fault) | Error::Request(fault) | Error::Limit(fault) => Error::Input(format!(
                    "{fault}\nIf {name} holds a model's replies, name their column with --reply-column."
                )),
                other => other,
            })?;
            self.notices.extend(read.notices);
            self.replies.push_corpus(&name, &read.corpus);
            self.unfiltered
                .iter_mut()
                .zip(&self.filtered)
                .filter(|(_, used)| !**used)
                .for_each(|(fault, _)| *fault = None);
        }
        let mut unused = self.unfiltered.drain(..).zip(&self.filtered).filter(|(_, used)| !**used);
        unused.find_map(|(fault, _)| fault).map_or(Ok(()), Err)
    }
}

const NO_FACTS: [(&str, &str); 0] = [];
