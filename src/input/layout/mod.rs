//! Where in a table the sequences lie, and reading them from there.

mod bare;
mod columns;
mod detect;
mod profile;
mod rows;
mod stacked;
pub(super) mod values;
mod wide;

pub(super) use detect::plan;

use super::draft::{Desk, Draft, Spot};
use super::table::{Row, Table};
use super::{Layout, cells, times};
use crate::Result;
use crate::base::words;

/// Which columns hold what.
#[derive(Default)]
pub(super) struct Plan {
    pub shape: Shape,
    pub author: Option<usize>,
    pub sessions: Vec<usize>,
    trial: Option<usize>,
    /// One column, or one for each of a spread row's responses.
    times: Vec<usize>,
    /// The columns that may be attributes.
    others: Vec<usize>,
    /// What was decided by the look of the cells, for the user to check.
    guesses: Vec<String>,
}

#[derive(Default)]
pub(super) enum Shape {
    /// A sequence in each of these cells of a row.
    Cells(Vec<usize>),
    /// A response in each of these cells of a row, and perhaps in all cells after the last.
    Spread { columns: Vec<usize>, open_ended: bool },
    /// A response in this cell of a row.
    Long(usize),
    /// A sequence down each of these columns.
    Columns(Vec<usize>),
    /// One sequence in all the cells.
    #[default]
    Whole,
}

impl Plan {
    pub(super) fn layout(&self) -> Layout {
        match self.shape {
            Shape::Cells(_) | Shape::Spread { .. } => Layout::Rows,
            Shape::Long(_) => Layout::Long,
            Shape::Columns(_) => Layout::Columns,
            Shape::Whole => Layout::Files,
        }
    }

    pub(super) fn names_authors(&self, table: &Table) -> bool {
        self.author.is_some() || matches!(self.shape, Shape::Columns(_)) && !table.header.is_empty()
    }

    pub(super) fn read(&self, table: &Table, desk: &mut Desk) -> Result<Vec<Draft>> {
        for guess in &self.guesses {
            desk.notes.add(table.name(), guess);
        }
        if let Some(row) = table.doubtful_title {
            let note = "this stands above the table and was skipped as a title. If it is data, \
                 move it below the header.";
            desk.notes.add(table.place(row, None), note);
        }
        let mut drafts = match &self.shape {
            Shape::Cells(_) | Shape::Spread { .. } => rows::read(self, table, desk)?,
            Shape::Long(column) => stacked::read(self, &[*column], table, desk)?,
            Shape::Columns(columns) => stacked::read(self, columns, table, desk)?,
            Shape::Whole => rows::read_whole(table, desk)?,
        };
        if let Some(&column) = self.times.first() {
            times::settle(&mut drafts, table, column, desk);
        }
        Ok(drafts)
    }

    fn responses(&self) -> &[usize] {
        match &self.shape {
            Shape::Cells(columns) | Shape::Spread { columns, .. } | Shape::Columns(columns) => {
                columns
            }
            Shape::Long(column) => std::slice::from_ref(column),
            Shape::Whole => &[],
        }
    }

    /// Each role that some columns have, with their names.
    pub(super) fn roles(&self, table: &Table) -> Vec<(&'static str, String)> {
        let names = |columns: &[usize]| match (columns, &self.shape) {
            ([first], Shape::Spread { open_ended: true, .. }) if columns == self.responses() => {
                format!("{} and all after it", table.column_name(*first))
            }
            ([first, _, _, .., last], _) => {
                format!("{} to {}", table.column_name(*first), table.column_name(*last))
            }
            _ => words::list(columns.iter().map(|&column| table.column_name(column)), 3),
        };
        let roles = [
            ("author", self.author.as_slice()),
            ("session", &self.sessions),
            ("responses", self.responses()),
            ("trial", self.trial.as_slice()),
            ("time", &self.times),
        ];
        let filled = roles.into_iter().filter(|(_, columns)| !columns.is_empty());
        filled.map(|(role, columns)| (role, names(columns))).collect()
    }

    /// A draft with the author and the session that a row names.
    fn draft(&self, table: &Table, row: &Row, column: Option<usize>) -> Draft {
        let mut draft = Draft::at(Spot { row: row.number, column });
        let mut label = |column: usize, what: &str| {
            let label = cells::label(row.get(column));
            let is_error =
                label.starts_with('#') && (label.ends_with(['!', '?']) || label == "#N/A");
            if label.is_empty() || is_error {
                let fault = format!(
                    "column \"{}\" names no {what} here. Fill it in on every row.",
                    table.column_name(column)
                );
                draft.fail(table, Spot { row: row.number, column: Some(column) }, fault);
            }
            label
        };
        let author = self.author.map(|column| label(column, "author"));
        let sessions: Vec<String> = self.sessions.iter().map(|&at| label(at, "session")).collect();
        draft.session = (!sessions.is_empty()).then(|| sessions.join("-"));
        // Without a header, a line may read "p01: 3 1 4".
        let bare = |name: String| name.trim_end_matches(':').to_owned();
        draft.author = if table.header.is_empty() { author.map(bare) } else { author };
        draft
    }
}

/// Cells past the header mean that a separator stands where it should not, and shifts the rest.
fn check_width(draft: &mut Draft, table: &Table, row: &Row) {
    let width = table.header.len();
    if width > 0 && row.len() > width && row.extent() > width {
        let column = row.extent() - 1;
        let fault = format!(
            "{} stands past the last of the header's {}. Name its column, or put quotes around \
             a cell that holds the separator.",
            cells::quoted(row.get(column)),
            words::count(width, "column")
        );
        draft.fail(table, Spot { row: row.number, column: Some(column) }, fault);
    }
}
