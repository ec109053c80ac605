//! One row of a table, borrowed while it is looked at.

use super::grid::Span;

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    /// Its line in a text file, its row in a sheet or its place among JSON records, from 1.
    pub number: u64,
    cells: Cells<'a>,
}

#[derive(Clone, Copy)]
enum Cells<'a> {
    Record(&'a csv::StringRecord),
    Packed(&'a str, &'a [Span]),
}

impl<'a> Row<'a> {
    pub(super) fn record(number: u64, record: &'a csv::StringRecord) -> Self {
        Self { number, cells: Cells::Record(record) }
    }

    pub(super) fn packed(number: u64, text: &'a str, spans: &'a [Span]) -> Self {
        Self { number, cells: Cells::Packed(text, spans) }
    }

    /// The number of cells, which may be more or fewer than the header has.
    pub(crate) fn len(&self) -> usize {
        match self.cells {
            Cells::Record(record) => record.len(),
            Cells::Packed(_, spans) => spans.len(),
        }
    }

    /// A cell without the spaces around it. Past the end of the row it is empty.
    pub(crate) fn get(&self, column: usize) -> &'a str {
        let cell = match self.cells {
            Cells::Record(record) => record.get(column),
            Cells::Packed(text, spans) => {
                spans.get(column).map(|&(start, end)| &text[start as usize..end as usize])
            }
        };
        cell.unwrap_or_default().trim()
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(|column| self.get(column))
    }

    /// The number of cells up to the last that is not empty.
    pub(crate) fn extent(&self) -> usize {
        (0..self.len()).rfind(|&column| !self.get(column).is_empty()).map_or(0, |last| last + 1)
    }
}
