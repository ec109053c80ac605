//! A document as one page that needs no other file and makes no request.

use askama::Template;

use super::{Block, Document, Table, svg};
use crate::Method;

/// With more rows, a table scrolls within the page.
const LONG_TABLE: usize = 50;

/// Where a result came from: what a reader needs in order to trust and to repeat it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    /// Names and values, such as the command and the seed.
    pub settings: Vec<(String, String)>,
    /// SHA-256 of the data.
    pub checksum: Option<String>,
    pub notices: Vec<String>,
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
    Page { document, provenance, contents: headings.collect() }.to_string()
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

fn sentence(notice: &str) -> String {
    let word = notice.split(' ').next().unwrap_or_default();
    // The name of a file, an author or a method keeps its spelling.
    let is_plain = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
    match is_plain && word.parse::<Method>().is_err() {
        true => notice[..1].to_uppercase() + &notice[1..],
        false => notice.to_owned(),
    }
}
