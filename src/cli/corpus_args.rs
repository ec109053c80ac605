//! The flags of every command that reads a corpus.

use std::path::PathBuf;

use super::Invocation;
use crate::input::{self, Filter, Layout, ReadOptions, Reading, TimeKind, TimeUnit};
use crate::inspect::{self, ScreenOptions};
use crate::{Alphabet, Corpus, Result};

const READING: &str = "Reading the data";

#[derive(clap::Args)]
pub(super) struct CorpusArgs {
    /// Files or folders that hold the sequences; - is standard input
    #[arg(required = true, value_name = "CORPUS")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: ReadingArgs,
}

#[derive(clap::Args)]
pub(super) struct ReadingArgs {
    /// The task's symbols in order, as in 1-9 or H,T [default: inferred]
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true, help_heading = READING)]
    alphabet: Option<Alphabet>,
    /// rows (a sequence a row), long (a response a row), columns (a sequence a column) or files
    /// (a sequence a file)
    #[arg(long, default_value = "auto", help_heading = READING)]
    layout: Layout,
    /// The column that says who, by name or by number from 1
    #[arg(long, value_name = "COL", help_heading = READING)]
    author_column: Option<String>,
    /// The column, or columns, that tell an author's sequences apart
    #[arg(long, value_name = "COL,…", value_delimiter = ',', help_heading = READING)]
    session_column: Vec<String>,
    /// The column with a whole sequence in each cell; several are several sessions
    #[arg(long, value_name = "COL,…", value_delimiter = ',', help_heading = READING)]
    sequence_column: Vec<String>,
    /// The column with one response in each cell, or a range such as t1:t100
    #[arg(long, value_name = "COL", value_delimiter = ',', help_heading = READING)]
    #[arg(conflicts_with = "sequence_column")]
    symbol_column: Vec<String>,
    /// The column of response times
    #[arg(long, value_name = "COL", help_heading = READING)]
    time_column: Option<String>,
    /// clock if the times accumulate, interval if each counts from the last [default: inferred]
    #[arg(long, value_name = "KIND", help_heading = READING)]
    time_kind: Option<TimeKind>,
    /// s or ms [default: inferred]
    #[arg(long, value_name = "UNIT", help_heading = READING)]
    time_unit: Option<TimeUnit>,
    /// Columns to leave out
    #[arg(long, value_name = "COL,…", value_delimiter = ',', help_heading = READING)]
    ignore_columns: Vec<String>,
    /// Take only rows with one of these values, or with != none of them; may be repeated
    #[arg(long = "where", value_name = "COL=X,Y", help_heading = READING)]
    filters: Vec<Filter>,
    /// The sheet of a workbook, by name or number [default: all that hold sequences]
    #[arg(long, help_heading = READING)]
    sheet: Option<String>,
    /// The first row is data, not the names of columns
    #[arg(long, help_heading = READING)]
    no_header: bool,
    /// For text that is neither Unicode nor Western European, as in shift_jis
    #[arg(long, value_name = "NAME", help_heading = READING)]
    encoding: Option<String>,
    /// What stands for no response, as in -1,x; empty cells and NA always do
    #[arg(long, value_name = "TOKEN,…", value_delimiter = ',', allow_hyphen_values = true)]
    #[arg(help_heading = READING)]
    missing: Vec<String>,
    /// Take the author, the session and attributes from each file's path, as in
    /// '(?<session>[^/]+)/(?<author>\d+)'
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, help_heading = READING)]
    name_pattern: Option<String>,
    /// Leave out bad sequences with a warning each, instead of stopping
    #[arg(long, help_heading = READING)]
    skip_bad: bool,
    /// Leave out the authors that `cogprint inspect` flags, and say who
    #[arg(long, help_heading = READING)]
    pub screen: bool,
    /// When screening, also flag a pause of more than this many seconds (the paper used 15)
    #[arg(long, value_name = "SECONDS", help_heading = READING)]
    max_pause: Option<f64>,
}

impl CorpusArgs {
    pub(super) fn read(&self, invocation: &mut Invocation) -> Result<Corpus> {
        self.read_expecting(None, invocation)
    }

    /// Reads with the alphabet of a gallery or a model, unless the user declared one.
    pub(super) fn read_expecting(
        &self,
        alphabet: Option<&Alphabet>,
        invocation: &mut Invocation,
    ) -> Result<Corpus> {
        self.reading.read(&self.paths, alphabet, invocation)
    }

    /// Reads without screening, for a command that screens and reports on it by itself.
    pub(super) fn read_whole(&self, invocation: &mut Invocation) -> Result<Reading> {
        self.reading.reading(&self.paths, None, invocation)
    }
}

impl ReadingArgs {
    pub(super) fn options(&self) -> ReadOptions {
        ReadOptions {
            alphabet: self.alphabet.clone(),
            layout: self.layout,
            author_column: self.author_column.clone(),
            session_columns: self.session_column.clone(),
            sequence_columns: self.sequence_column.clone(),
            symbol_columns: self.symbol_column.clone(),
            time_column: self.time_column.clone(),
            time_kind: self.time_kind,
            time_unit: self.time_unit,
            ignore_columns: self.ignore_columns.clone(),
            filters: self.filters.clone(),
            sheet: self.sheet.clone(),
            no_header: self.no_header,
            encoding: self.encoding.clone(),
            missing: self.missing.clone(),
            name_pattern: self.name_pattern.clone(),
            skip_bad: self.skip_bad,
        }
    }

    pub(super) fn read(
        &self,
        paths: &[PathBuf],
        alphabet: Option<&Alphabet>,
        invocation: &mut Invocation,
    ) -> Result<Corpus> {
        let corpus = self.reading(paths, alphabet, invocation)?.corpus;
        if !self.screen {
            if self.max_pause.is_some() {
                invocation.note(&["--max-pause leaves nobody out without --screen.".into()]);
            }
            return Ok(corpus);
        }
        let screening = inspect::screen(&corpus, &self.screen_options(), &invocation.context)?;
        invocation.note(&screening.notices);
        let kept = screening.apply(&corpus)?;
        invocation.note(&[screening.summary()]);
        Ok(kept)
    }

    pub(super) fn screen_options(&self) -> ScreenOptions {
        ScreenOptions { max_pause: self.max_pause }
    }

    fn reading(
        &self,
        paths: &[PathBuf],
        alphabet: Option<&Alphabet>,
        invocation: &mut Invocation,
    ) -> Result<Reading> {
        let alphabet = self.alphabet.as_ref().or(alphabet).cloned();
        let options = ReadOptions { alphabet, ..self.options() };
        let reading = input::read(paths, &options, &invocation.context)?;
        invocation.protect(&reading.files);
        invocation.note(&reading.notices);
        invocation.checksum = Some(reading.checksum.clone());
        invocation.simulated = reading.corpus.is_simulated();
        Ok(reading)
    }
}
