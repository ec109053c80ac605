//! One table to replies, by its form.

use super::{Form, Reader};
use crate::base::{formula, words};
use crate::input::replies::{Content, Split};
use crate::input::{Row, Table, cells};
use crate::{Error, Result};

const NO_FACTS: [(&str, &str); 0] = [];

impl Reader<'_> {
    pub(super) fn read_table(&mut self, table: &Table, form: Form) -> Result<()> {
        let spot = table.spot(0, None);
        self.replies.enter(&table.origin.name, spot.trim_end_matches(" 0"));
        match form {
            Form::Replies(column) => self.read_rows(table, column),
            Form::Sample => self.read_sample(table),
            Form::Text | Form::Corpus => {
                let text = table.text().unwrap_or_default();
                let split = self.options.split.unwrap_or_else(|| Split::suited_to(text));
                if self.options.split.is_none() && split == Split::Line {
                    self.notices.push(
                        "each line of plain text is taken for a reply. --split file takes it \
                         whole."
                            .into(),
                    );
                }
                for (line, reply) in split.replies(text) {
                    self.replies.add(Content::Text(reply.into()), line, NO_FACTS);
                }
                Ok(())
            }
        }
    }

    fn read_rows(&mut self, table: &Table, column: usize) -> Result<()> {
        let (reading, width) = (&self.options.reading, table.header.len());
        let name = table.column_name(column);
        if self.options.reply_column.is_none()
            && !["reply", "sequence"].contains(&name.to_lowercase().as_str())
        {
            self.notices.push(format!(
                "the replies are taken from the column \"{name}\". --reply-column names another."
            ));
        }
        let is_ignored = |at: usize| {
            reading
                .ignore_columns
                .iter()
                .any(|name| table.column(name).is_ok_and(|found| found == at))
        };
        let facts = (0..width)
            .filter(|&at| at != column && !table.header[at].is_empty() && !is_ignored(at));
        let mut facts: Vec<(&str, usize)> =
            facts.map(|at| (table.header[at].as_str(), at)).collect();
        facts.extend(
            reading
                .author_column
                .iter()
                .filter_map(|name| Some(("author", table.column(name).ok()?))),
        );
        table.for_each_row(|row: Row| {
            let text = match row.extent() {
                extent if extent <= width || width == 0 => row.get(column).to_owned(),
                // The commas of a last column that was not quoted.
                extent if column + 1 == width => {
                    (column..extent).map(|at| row.get(at)).collect::<Vec<_>>().join(", ")
                }
                extent => {
                    return Err(Error::Input(format!(
                        "{}: there are {extent} cells under {}. Put quotation marks around a \
                         reply that holds commas.",
                        table.place(row.number, None),
                        words::count(width, "heading")
                    )));
                }
            };
            let text = if cells::is_blank(&text) { "" } else { formula::unguard(&text) };
            let facts = facts.iter().map(|&(name, at)| (name, formula::unguard(row.get(at))));
            self.replies.add(Content::Text(text.into()), row.number, facts);
            Ok(())
        })
    }

    fn read_sample(&mut self, table: &Table) -> Result<()> {
        let (mut numbers, mut blanks) = (Vec::new(), 0);
        table.for_each_row(|row| {
            let cell = row.get(0);
            if cells::is_blank(cell)
                || self.options.reading.missing.iter().any(|token| token == cell)
            {
                blanks += 1;
                return Ok(());
            }
            let number = cells::number(cell).filter(|_| row.extent() == 1).ok_or_else(|| {
                Error::Input(format!(
                    "{}: {} is not one number, as the rest of its column are. Correct it, or \
                     name it with --missing.",
                    table.place(row.number, Some(0)),
                    cells::quoted(&row.cells().collect::<Vec<_>>().join(" "))
                ))
            })?;
            numbers.push(number + 0.0);
            Ok(())
        })?;
        if let Some(title) =
            table.header.first().filter(|title| !title.chars().all(char::is_alphabetic))
        {
            self.notices.push(format!(
                "{}: {} is taken for a heading.",
                table.name(),
                cells::quoted(title)
            ));
        }
        if blanks > 0 {
            self.notices.push(format!(
                "{}: dropped {}.",
                table.name(),
                words::count(blanks, "missing value")
            ));
        }
        if !numbers.is_empty() {
            self.replies.add(Content::Numbers(numbers.into()), 0, NO_FACTS);
        }
        Ok(())
    }
}
