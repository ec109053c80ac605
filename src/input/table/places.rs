//! How messages name a table and the places in it.

use crate::input::cells;
use crate::input::source::Origin;

#[derive(Clone)]
pub(crate) struct Places {
    pub origin: Origin,
    pub sheet: Option<String>,
    /// What a row is called: `line`, `row` or `record`.
    pub(super) unit: &'static str,
}

impl Places {
    /// The file, and the sheet if there is one.
    pub(crate) fn name(&self) -> String {
        match &self.sheet {
            Some(sheet) => format!("{}, sheet {}", self.origin.name, cells::quoted(sheet)),
            None => self.origin.name.clone(),
        }
    }

    /// Such as `line 3`, or `cell C3` in a sheet if the column is given.
    pub(crate) fn spot(&self, row: u64, column: Option<usize>) -> String {
        match column.filter(|_| self.sheet.is_some()) {
            Some(column) => format!("cell {}{row}", column_letters(column)),
            None => format!("{} {row}", self.unit),
        }
    }

    /// Such as `data.csv, line 3`.
    pub(crate) fn place(&self, row: u64, column: Option<usize>) -> String {
        format!("{}, {}", self.name(), self.spot(row, column))
    }
}

fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}
