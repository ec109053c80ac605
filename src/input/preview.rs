//! The sheets, columns and first rows of files, for a user who has to choose among them.

use serde::Serialize;

use super::table::Filter;
use super::{ReadOptions, Source, Table, cells, source};
use crate::{Context, Result};

const MAX_COLUMNS: usize = 1000;
/// A column with more different values is no use for choosing rows.
const MAX_VALUES: usize = 60;
const MAX_VALUE_BYTES: usize = 120;
const MAX_CELL_BYTES: usize = 60;
const FIRST_ROWS: usize = 4;

#[derive(Default, Serialize)]
pub(crate) struct Preview {
    sheets: Vec<String>,
    /// Of all tables. Those with one name count as one.
    columns: Vec<Column>,
    first_table: String,
    /// Its header, or else the columns' numbers, and then its first rows.
    rows: Vec<Vec<String>>,
}

#[derive(Serialize)]
struct Column {
    /// As an option takes it.
    name: String,
    label: String,
    /// As a filter takes them. `None` if they are too many or too long for a list.
    values: Option<Vec<String>>,
}

/// It heeds only the options that say how a file becomes a table.
pub(crate) fn preview(
    sources: &[Source],
    options: &ReadOptions,
    context: &Context,
) -> Result<Preview> {
    let mut preview = Preview::default();
    let mut add = |tables: Vec<Table>| tables.iter().try_for_each(|table| preview.add(table));
    source::open(sources, &options.table_options(), context, &mut add)?;
    // A fault of the participants' table is the reader's to report.
    source::open(options.participants.as_slice(), &Default::default(), context, add).ok();
    Ok(preview)
}

impl Preview {
    fn add(&mut self, table: &Table) -> Result<()> {
        self.sheets.extend(table.sheet.clone().filter(|sheet| !self.sheets.contains(sheet)));
        let width = table.header.len().max(table.first_width()).min(MAX_COLUMNS);
        let places = Vec::from_iter((0..width).map(|column| self.place_of(table, column)));
        let is_first = self.rows.is_empty();
        if is_first {
            self.first_table = table.name();
            self.rows.push((0..width).map(|column| table.column_name(column)).collect());
        }
        table.for_each_row(|row| {
            if is_first && self.rows.len() <= FIRST_ROWS {
                let start = |column| cells::start(row.get(column), MAX_CELL_BYTES).to_owned();
                self.rows.push((0..width).map(start).collect());
            }
            places.iter().zip(row.cells()).for_each(|(&at, cell)| self.columns[at].add(cell));
            Ok(())
        })
    }

    fn place_of(&mut self, table: &Table, column: usize) -> usize {
        let name = table.spell_columns(&[column]);
        self.columns.iter().position(|known| known.name == name).unwrap_or_else(|| {
            let label = table.column_name(column);
            self.columns.push(Column { name, label, values: Some(Vec::new()) });
            self.columns.len() - 1
        })
    }
}

impl Column {
    fn add(&mut self, cell: &str) {
        let Some(values) = &mut self.values else { return };
        let value = Filter::spell(&cells::label(cell));
        if value.is_empty() || values.contains(&value) {
            return;
        }
        if values.len() == MAX_VALUES || value.len() > MAX_VALUE_BYTES {
            self.values = None;
        } else {
            values.push(value);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn columns_are_named_as_options_take_them_with_their_few_values() {
        let many = String::from_iter((0..=MAX_VALUES).map(|row| format!("p{row};late, too;1\n")));
        let sources = [
            Source::Bytes("a".into(), "id;visit;\"left, right\"\np1;early;3\n".into()),
            Source::Bytes("b".into(), format!("id;visit;\"left, right\"\n{many}").into()),
        ];
        let found = preview(&sources, &ReadOptions::default(), &Context::default()).unwrap();
        let columns = json!([
            {"name": "id", "label": "id", "values": null},
            {"name": "visit", "label": "visit", "values": ["early", "\"late, too\""]},
            {"name": "3", "label": "left, right", "values": ["3", "1"]},
        ]);
        let rows = [["id", "visit", "left, right"], ["p1", "early", "3"]];
        let expected = json!({"sheets": [], "columns": columns, "first_table": "a", "rows": rows});
        assert_eq!(json!(found), expected);
    }
}
