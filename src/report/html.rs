//! A document as one page that needs no other file and makes no request.

use askama::Template;

use super::text::printable_lines;
use super::{Block, Document, Table, svg};

/// With more rows, a table scrolls within the page.
const LONG_TABLE: usize = 50;

/// A notebook shows this many rows of a table.
const MAX_ROWS: usize = 20;

/// Where a result came from: what a reader needs in order to trust and to repeat it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Provenance {
    /// Names and values, such as the command and the seed.
    pub settings: Vec<(String, String)>,
    /// How many files the data came from.
    pub data_files: usize,
    /// SHA-256 of the data.
    pub checksum: Option<String>,
    /// What the user should know.
    pub notices: Vec<String>,
    /// Whether the data is marked as simulated.
    pub simulated: bool,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    document: &'a Document,
    provenance: &'a Provenance,
    /// The headings, each with the index of its block.
    contents: Vec<(usize, &'a str)>,
}

pub(crate) fn page(document: &Document, provenance: &Provenance) -> String {
    let blocks = document.blocks.iter().enumerate();
    let headings = blocks.filter_map(|(index, block)| match block {
        Block::Heading(text) => Some((index, text.as_str())),
        _ => None,
    });
    printable_lines(&Page { document, provenance, contents: headings.collect() }.to_string())
}

/// A document as part of a notebook's page, whose own style it leaves alone.
#[derive(Template)]
#[template(path = "notebook.html")]
struct Notebook<'a> {
    document: &'a Document,
    provenance: &'a Provenance,
}

pub(crate) fn notebook(document: &Document, provenance: &Provenance) -> String {
    printable_lines(&Notebook { document, provenance }.to_string())
}

/// For each column, the class that sets it.
fn column_classes(table: &Table) -> Vec<&'static str> {
    let class = |column: usize| match table.is_numeric(column) {
        true => "number",
        false if table.rows.iter().any(|row| row[column].shown().len() > 30) => "prose",
        false => "word",
    };
    (0..table.columns.len()).map(class).collect()
}
