//! Tells a file's format by its content, and makes its tables.

use std::collections::BTreeSet;

use super::delimited::Delimited;
use super::grid::Grid;
use super::header::{self, Sample};
use super::{Body, Places, Table, TableOptions, decode, json};
use crate::input::source::Origin;
use crate::{Context, Corpus, Error, Result};

/// The first bytes of a zip archive (xlsx, ods) and of a compound file (xls).
const WORKBOOK_MARKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

pub(in crate::input) fn parse(
    bytes: Vec<u8>,
    origin: &Origin,
    options: &TableOptions,
    context: &Context,
    notices: &mut Vec<String>,
) -> Result<Vec<Table>> {
    let parser = Parser { origin, options, context };
    if WORKBOOK_MARKS.iter().any(|mark| bytes.starts_with(mark)) {
        return parser.sheets(&bytes, notices);
    }
    let decoded = decode::decode(bytes, options.encoding.as_deref(), &origin.name)?;
    if decoded.assumed {
        notices.push(format!(
            "{} is not UTF-8 and was read as Windows-1252 (Western European). \
             If names look wrong, give --encoding.",
            origin.name
        ));
    }
    Ok(vec![parser.text(decoded.text, decoded.encoding)?])
}

/// A row for each sequence of a corpus, so that options can name its labels as they name columns:
/// the author, the session, and then the attributes.
pub(in crate::input) fn of_labels(
    corpus: &Corpus,
    origin: &Origin,
    context: &Context,
) -> Result<Table> {
    let names: BTreeSet<&String> =
        corpus.sequences().iter().flat_map(|one| one.attributes.keys()).collect();
    let mut grid = Grid::default();
    for (one, number) in corpus.sequences().iter().zip(1..) {
        let attributes = names.iter().map(|&name| one.attributes.get(name));
        let cells = [Some(&one.author), Some(&one.session)].into_iter().chain(attributes);
        grid.start_row(number);
        cells.enumerate().for_each(|(at, cell)| grid.set(at, cell.map_or("", String::as_str)));
        grid.ensure_room(&origin.name, context)?;
    }
    let header = ["author", "session"].map(String::from).into_iter();
    let parser = Parser { origin, options: &TableOptions::default(), context };
    let table = parser.table(Body::Records(grid), "sequences in memory".into(), "sequence");
    Ok(Table { header: header.chain(names.into_iter().cloned()).collect(), ..table })
}

struct Parser<'a> {
    origin: &'a Origin,
    options: &'a TableOptions,
    context: &'a Context,
}

impl Parser<'_> {
    fn text(&self, text: String, encoding: &str) -> Result<Table> {
        let name = &self.origin.name;
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        let is_named_json = matches!(extension.as_deref(), Some("json" | "jsonl" | "ndjson"));
        let start = text.trim_start();
        let inside = start.strip_prefix('[').map(str::trim_start);
        let has_objects = inside.unwrap_or(start).strip_prefix('{');
        let has_objects = has_objects.is_some_and(|rest| rest.trim_start().starts_with('"'));
        // R prints a vector as "[1] 3 1 4", which is also a run of JSON values.
        let has_lists = inside.is_some() && start.trim_end().ends_with(']');
        if is_named_json || has_objects || has_lists {
            match json::read(&text, name, self.context) {
                Ok(records) => {
                    let (unit, format) =
                        if records.by_line { ("line", "JSON Lines") } else { ("record", "JSON") };
                    let table = self.table(Body::Records(records.grid), format.into(), unit);
                    return Ok(Table { header: records.names, ..table });
                }
                Err(Error::Input(_)) if !is_named_json && !has_objects => {}
                Err(error) => return Err(error),
            }
        }
        self.context.ensure_memory(Delimited::memory_for(&text), &format!("reading {name}"))?;
        let delimited = Delimited::new(text, self.options);
        let format = match delimited.separator_name() {
            "" => format!("text in {encoding}"),
            separator => format!("text in {encoding}, separated by {separator}"),
        };
        Ok(self.headed(self.table(Body::Text(delimited), format, "line")))
    }

    #[cfg(feature = "spreadsheets")]
    fn sheets(&self, bytes: &[u8], notices: &mut Vec<String>) -> Result<Vec<Table>> {
        let name = &self.origin.name;
        let book = super::workbook::read(bytes, self.options.sheet.as_deref(), name, self.context)?;
        if !book.hidden.is_empty() {
            notices.push(format!(
                "{name}: hidden sheets are read only with --sheet. Skipped: {}.",
                crate::base::words::list(&book.hidden, 5)
            ));
        }
        let filled = book.sheets.into_iter().filter(|(_, grid)| grid.last_row().is_some());
        let tables = filled.map(|(sheet, grid)| {
            let mut table =
                self.table(Body::Sheet(grid), format!("{} workbook", book.format), "row");
            table.places.sheet = Some(sheet);
            self.headed(table)
        });
        let tables: Vec<Table> = tables.collect();
        if tables.is_empty() {
            return Err(Error::Input(format!("{name} is empty. Check the file and the sheet.")));
        }
        Ok(tables)
    }

    #[cfg(not(feature = "spreadsheets"))]
    fn sheets(&self, _: &[u8], _: &mut Vec<String>) -> Result<Vec<Table>> {
        Err(Error::Input(format!(
            "{} is a workbook, and this build lacks the feature \"spreadsheets\". Save it as CSV.",
            self.origin.name
        )))
    }

    fn table(&self, body: Body, format: String, unit: &'static str) -> Table {
        Table {
            places: Places { origin: self.origin.clone(), sheet: None, unit },
            header: Vec::new(),
            format,
            titles: 0,
            doubtful_title: None,
            body,
            start: 0,
            filters: Vec::new(),
            context: self.context.clone(),
        }
    }

    fn headed(&self, table: Table) -> Table {
        let mut sample = Sample::default();
        let _ = table.body.rows(|row, _| sample.add(row));
        let heading = header::find(&sample, self.options);
        Table {
            header: heading.names,
            start: heading.start,
            titles: heading.titles,
            doubtful_title: heading.doubt,
            ..table
        }
    }
}
