//! One row of a table, borrowed while it is looked at.

/// Where a cell's text starts and ends.
pub(super) type Span = (u32, u32);

/// A row and perhaps a column of a table.
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    pub row: u64,
    pub column: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    /// Its line in a text file, its row in a sheet or its place among JSON records, from 1.
    pub number: u64,
    pub(super) cells: Cells<'a>,
    /// Whether it is a line that starts with `#`, outside quotes.
    pub(super) is_hashed: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Cells<'a> {
    Record(&'a csv::StringRecord),
    Packed(&'a str, &'a [Span]),
}

impl<'a> Row<'a> {
    pub(crate) fn position(&self, column: impl Into<Option<usize>>) -> Position {
        Position { row: self.number, column: column.into() }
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
