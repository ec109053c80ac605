//! The table of familiar patterns, from any kind of file that a corpus may be in.

use std::path::{Path, PathBuf};

use super::FamiliarPattern;
use crate::input::{self, HeaderRule, Source, Table, TableOptions, cells};
use crate::{Context, Error, Result};

const KIND: [&str; 3] = ["kind", "type", "category"];
const DIGITS: [&str; 5] = ["digits", "pattern", "number", "value", "sequence"];

const TOO_WIDE: &str =
    "there are more cells than columns. Put quotation marks around a cell that holds a separator.";
const LOST_DIGITS: &str = "a spreadsheet turned these digits into a number and lost some. \
                       Format the column as text and type them again.";

/// Familiar patterns and where they were read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FamiliarTable {
    /// One for each cell that is filled in.
    pub patterns: Vec<FamiliarPattern>,
    /// Every file that was opened.
    pub files: Vec<PathBuf>,
    /// What the user should know about the reading.
    pub notices: Vec<String>,
}

/// Reads the columns `author`, `kind` and `digits`, or `author` and one column for each kind.
pub fn read_familiar(path: impl AsRef<Path>, context: &Context) -> Result<FamiliarTable> {
    read_familiar_sources(&Source::paths(&[path]), context)
}

pub(crate) fn read_familiar_sources(
    sources: &[Source],
    context: &Context,
) -> Result<FamiliarTable> {
    let expected_columns = KIND.iter().chain(&DIGITS).map(|&name| name.into()).collect();
    let options =
        TableOptions { header: HeaderRule::Present, expected_columns, ..Default::default() };
    let mut patterns = Vec::new();
    let opened = input::open(sources, &options, context, |tables| {
        // A workbook may have a sheet of notes too.
        let usable: Vec<&Table> =
            tables.iter().filter(|one| one.author_column().is_some()).collect();
        let chosen = if usable.is_empty() { tables.iter().collect() } else { usable };
        chosen.into_iter().try_for_each(|table| add_table(table, &mut patterns))
    })?;
    if patterns.is_empty() {
        return Err(Error::Input(
            "the table of familiar patterns has no digits. Fill in author, kind and digits.".into(),
        ));
    }
    Ok(FamiliarTable { patterns, files: opened.files, notices: opened.notices })
}

fn find(table: &Table, names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| table.find_column(name))
}

fn add_table(table: &Table, patterns: &mut Vec<FamiliarPattern>) -> Result<()> {
    let lacks = |column: &str| {
        Error::Input(format!(
            "{} has no column \"{column}\"; {}. Name the columns author, kind and digits, \
             or give author and one column for each kind.",
            table.name(),
            table.columns_in_words()
        ))
    };
    let author = table.author_column().ok_or_else(|| lacks("author"))?;
    let kind = find(table, &KIND);
    let columns: Vec<usize> = match kind {
        Some(_) => vec![find(table, &DIGITS).ok_or_else(|| lacks("digits"))?],
        None => (0..table.header.len())
            .filter(|&at| at != author && !table.header[at].is_empty())
            .collect(),
    };
    table.for_each_row(|row| {
        let fault = |column, fault: &str| {
            Err(Error::Input(format!("{}: {fault}", table.place(row.number, Some(column)))))
        };
        if row.extent() > table.header.len() {
            return fault(row.extent() - 1, TOO_WIDE);
        }
        for &column in columns.iter().filter(|&&column| !cells::is_blank(row.get(column))) {
            let digits = cells::label(row.get(column));
            if row.get(author).is_empty() {
                return fault(author, "the author is missing. Name one in every row.");
            }
            if digits.contains(['e', 'E'])
                && digits.contains('+')
                && cells::number(&digits).is_some()
            {
                return fault(column, LOST_DIGITS);
            }
            let kind =
                kind.map_or_else(|| table.column_name(column), |at| cells::label(row.get(at)));
            patterns.push(FamiliarPattern::new(cells::label(row.get(author)), kind, digits));
        }
        Ok(())
    })
}
