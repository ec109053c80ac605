//! What kind of file a table came from.

use super::ReplyOptions;
use super::grid::{Direction, Grid};
use crate::input::option_names::REPLY_COLUMN;
use crate::input::replies::parse::MAX_DIGITS;
use crate::input::{Layout, ReadOptions, Table, cells, names};
use crate::{Error, Result};

/// What tools that call language models name their output, the most certain first.
#[rustfmt::skip]
const REPLY_COLUMNS: [&str; 14] = [
    "replies", "completion", "choices.0.message.content", "message.content", "response.content",
    "generated_text", "output_text", "model_response", "response_text", "output", "response",
    "content", "answer", "text",
];
#[rustfmt::skip]
const PEOPLE_COLUMNS: [&str; 8] = [
    "author", "subject", "subject id", "participant", "participant id", "person", "session",
    "sequence",
];

pub(super) enum Form {
    /// One reply a row, in this column.
    Replies(usize),
    /// Numbers in one column or several.
    Samples(Grid),
    /// Text without columns.
    Text,
    /// Sequences with authors, for the corpus reader.
    Corpus,
}

impl Form {
    pub(super) fn of(table: &Table, options: &ReplyOptions) -> Result<Self> {
        if table.text().is_some_and(|text| text.trim().is_empty()) && !table.origin.found {
            let name = table.name();
            return Err(Error::Input(format!("{name} is empty. Check how it was saved.")));
        }
        let first_of = |names: &[&str]| names.iter().find_map(|name| table.find_column(name));
        let is_of_people = first_of(&PEOPLE_COLUMNS).is_some();
        let is_of_models = first_of(&["model", "prompt", "temperature"]).is_some();
        let is_table = table.header.len() > 1 && (is_of_people || is_of_models);
        match options.reply_column.as_ref().map(|name| table.column(name)) {
            Some(Err(_)) if is_of_people && !is_of_models => {}
            Some(column) => return column.map(Self::Replies),
            None => {}
        }
        if let Some(column) = table.find_column("reply") {
            // A column that the user names wins, unless it is one of another file.
            let ReadOptions { sequence_columns, symbol_columns, .. } = &options.reading;
            match table.columns(&[&sequence_columns[..], symbol_columns].concat()).as_deref() {
                Ok([]) | Err(_) => return Ok(Self::Replies(column)),
                Ok(&[named]) => return Ok(Self::Replies(named)),
                Ok(_) => {}
            }
        }
        let numbers = || {
            Ok(Grid::of(table, options)?.map(|grid| match grid.direction {
                Direction::Cells => Self::Replies(grid.columns[0]),
                Direction::Down | Direction::Along => Self::Samples(grid),
            }))
        };
        if describes_corpus(&options.reading) {
            return numbers().map(|form| form.unwrap_or(Self::Corpus));
        }
        let top = top_rows(table);
        let sequences = table.find_column("sequence");
        if let Some(column) = sequences {
            if table.header.len() == 1 || table.find_column(names::SOURCE_TEXT_COLUMN).is_some() {
                return Ok(Self::Replies(column));
            }
            if let Some(form) = numbers()? {
                return Ok(form);
            }
        }
        let is_prose =
            table.text().is_some() && !is_table && !table.origin.has_extension(&["csv", "tsv"]);
        let is_number = |row: &&Vec<String>| row.len() == 1 && cells::number(&row[0]).is_some();
        let is_narrow = table.header.len() <= 1 && top.iter().all(|row| row.len() <= 1);
        let is_bare = is_narrow && (!is_prose || holds_only_numbers(table));
        let are_numbers = 2 * top.iter().filter(is_number).count() > top.len();
        // The first line of a chat reply may be taken for a header, but not for one like "run 1".
        let is_numbered =
            |name: &String| names::split_number(name).is_some_and(|parts| !parts.0.is_empty());
        let is_headed = !table.header.is_empty()
            && (!is_prose
                || table.heading.titles == 0 && table.header.iter().skip(1).all(is_numbered));
        match first_of(&REPLY_COLUMNS) {
            _ if is_bare && options.split.is_none() && are_digit_strings(&top, options) => {
                Ok(Self::Replies(0))
            }
            _ if is_bare && options.split.is_none() && are_numbers => {
                Ok(Self::Samples(Grid { columns: vec![0], ..Grid::default() }))
            }
            Some(column) if is_of_models || !is_of_people && !is_prose => Ok(Self::Replies(column)),
            _ if !is_narrow
                && is_headed
                && let Some(form) = numbers()? =>
            {
                Ok(form)
            }
            _ if is_prose || table.text().is_some() && (table.header.is_empty() || is_narrow) => {
                Ok(Self::Text)
            }
            _ if is_of_models && sequences.is_none() => Err(Error::Input(format!(
                "{} has no column \"reply\"; {}. Name the replies' column with {REPLY_COLUMN}.",
                table.name(),
                table.columns_in_words()
            ))),
            _ => Ok(Self::Corpus),
        }
    }
}

const TOP_ROWS: usize = 30;

/// Plain text may not split into cells, and then has none.
fn top_rows(table: &Table) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    let read = table.try_rows(|row| {
        rows.push(row.cells().take(row.extent()).map(String::from).collect());
        Ok(rows.len() < TOP_ROWS)
    });
    if read.is_ok() { rows } else { Vec::new() }
}

/// Whether a column holds lines such as `0110100`, each of which is many draws and not one number.
fn are_digit_strings(top: &[Vec<String>], options: &ReplyOptions) -> bool {
    let is_symbol = |digit: char| match (&options.reading.alphabet, options.range) {
        (Some(alphabet), _) => alphabet.index_of(&digit.to_string()).is_some(),
        (_, Some((_, max))) => max <= 10.0,
        (None, None) => digit <= '1',
    };
    let is_string = |cell: &&String| {
        cells::is_digits(cell)
            && (cell.len() > MAX_DIGITS || cell.len() > 3 && cell.chars().all(is_symbol))
    };
    2 * top.iter().filter_map(|row| row.first()).filter(is_string).count() > top.len()
}

/// With a sentence above or below them, numbers are a chat reply.
fn holds_only_numbers(table: &Table) -> bool {
    let mut only =
        table.heading.titles == 0 && table.header.iter().all(|title| !title.contains(' '));
    let read = table.try_rows(|row| {
        let cell = row.get(0);
        only &= row.extent() == 1 && (cells::number(cell).is_some() || cells::is_blank(cell));
        Ok(only)
    });
    only && read.is_ok()
}

fn describes_corpus(options: &ReadOptions) -> bool {
    options.layout != Layout::Auto
        || options.name_pattern.is_some()
        || options.author_column.is_some()
        || options.participants.is_some()
        || !options.sequence_columns.is_empty()
        || !options.symbol_columns.is_empty()
}
