//! What the tables for reading have in common.

use crate::jobs::indices::{CATALOGUE, TTest};
use crate::report::{Cell, Table};

/// More groups than this are for a spreadsheet, not for reading.
pub(super) const MAX_GROUPS: usize = 6;

pub(crate) const TEST_COLUMNS: [&str; 8] =
    ["n", "difference", "95% from", "to", "d", "t", "df", "p"];

/// Under [`TEST_COLUMNS`].
pub(crate) fn test_cells(test: &TTest, decimals: usize) -> Vec<Cell> {
    let difference = test.difference;
    let mut cells = vec![Cell::count(difference.n)];
    cells.extend(
        [difference.mean, difference.low, difference.high].map(|x| Cell::number(x, decimals)),
    );
    cells.extend([test.cohens_d, test.t].map(|x| Cell::number(x, 2)));
    cells.extend([Cell::number(test.df, usize::from(test.df.fract() != 0.0)), Cell::p(test.p)]);
    cells
}

pub(super) fn group_name(name: &str) -> &str {
    if name.is_empty() { "(blank)" } else { name }
}

/// A mean of counts needs a decimal that the counts do not.
pub(super) fn mean_cell(value: Option<f64>, index: usize) -> Cell {
    Cell::number(value, CATALOGUE[index].decimals.max(1))
}

/// A row for each index that has one, after the index's name. Empty columns are left out.
pub(super) fn by_index(columns: &[&str], row: impl Fn(usize) -> Option<Vec<Cell>>) -> Table {
    let named = |at: usize| Some([Cell::text(CATALOGUE[at].name)].into_iter().chain(row(at)?));
    let rows = (0..CATALOGUE.len()).filter_map(named);
    let mut table = Table::with_rows([&["index"], columns].concat(), rows);
    for column in (1..table.columns.len()).rev() {
        if table.rows.iter().all(|row| row[column] == Cell::Empty) {
            table.columns.remove(column);
            table.rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    table
}
