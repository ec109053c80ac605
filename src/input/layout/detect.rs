//! Decides a table's layout from what the user said, the columns' names and their cells, in
//! that order.

use super::detector::{Detector, Responses, indices};
use super::plan::{Plan, Shape};
use super::profile::{Column, Content, Profile};
use super::{columns, headerless, wide};
use crate::Result;
use crate::base::words;
use crate::input::Layout;
use crate::input::cells::quoted;
use crate::input::draft::ReadState;
use crate::input::names::{self, Role};
use crate::input::option_names::{AUTHOR_COLUMN, NO_HEADER, SEQUENCE_COLUMN, SYMBOL_COLUMN};
use crate::input::select::prefer;
use crate::input::table::Table;

/// `None` if the table has no rows of data. `several` says that other tables are read with it.
pub(crate) fn detect(table: &Table, several: bool, state: &ReadState) -> Result<Option<Plan>> {
    let (options, profile) = (state.options, &Profile::of(table, &state.tokenizer)?);
    if profile.rows() == 0 {
        return Ok(None);
    }
    let one_of_many = several || table.origin.found || table.origin.groups.contains_key("author");
    let (free, plan) = (profile.columns.iter().collect(), Plan::default());
    let mut detector = Detector { table, profile, options, free, plan, one_of_many };
    let declared = detector.take_declared()?;
    detector.take_usual()?;
    let (shape, responses) = detector.responses(declared)?;
    (detector.plan.shape, detector.plan.responses) = (shape, detector.take(responses));
    Ok(Some(detector.finish()))
}

impl<'a> Detector<'a> {
    /// Returns the columns of responses that the user named.
    fn take_declared(&mut self) -> Result<Vec<usize>> {
        let (options, table) = (self.options, self.table);
        self.take(table.columns(&options.ignore_columns)?);
        let authors = self.take(table.columns(options.author_column.as_slice())?);
        self.plan.author = authors.first().copied();
        self.plan.sessions = self.take(table.columns(&options.session_columns)?);
        self.plan.times = self.take(table.columns(options.time_column.as_slice())?);
        let named = [&options.sequence_columns[..], &options.symbol_columns].concat();
        Ok(self.take(table.columns(&named)?))
    }

    fn take_usual(&mut self) -> Result<()> {
        if self.plan.author.is_none() && self.options.layout != Layout::Columns {
            let candidates = self.named(Role::Author, |_| true);
            let what = format!("the author. Choose one with {AUTHOR_COLUMN}");
            let author = self.only(&candidates, &what)?;
            self.plan.author = author.map(|column| column.index);
            self.take(indices(&candidates));
            if let Some(author) = author.filter(|author| author.rank(Role::Author) > Some(1))
                && let Some(other) = self.named(Role::Author, |_| true).first()
            {
                let (author, other) = (quoted(&author.name), quoted(&other.name));
                self.guess(format!(
                    "the authors were taken from column {author}, not {other}. To change that, \
                     give {AUTHOR_COLUMN}."
                ));
            }
        }
        if self.plan.sessions.is_empty() {
            let named = self.named(Role::Session, |column| !column.holds_sequences());
            let mut varying =
                Vec::from_iter(named.iter().copied().filter(|one| one.distinct() > 1));
            varying.extend(named.first().filter(|_| varying.is_empty()));
            self.plan.sessions = self.take(indices(&varying));
        }
        Ok(())
    }

    fn responses(&mut self, declared: Vec<usize>) -> Result<Responses> {
        let layout = self.options.layout;
        if layout == Layout::Columns {
            return columns::detect(self, declared).ok_or_else(|| self.unrecognised());
        }
        if !declared.is_empty() {
            return self.shape_of(declared);
        }
        if self.table.header.is_empty() {
            return headerless::detect(self);
        }
        let sequences = indices(&self.free(Column::holds_sequences));
        let named = self.named_responses()?;
        if !named.is_some_and(|column| column.longest > 1 || self.authors_repeat())
            && sequences.is_empty()
            && layout != Layout::Long
            && let Some(responses) = wide::detect(self)?
        {
            return Ok(responses);
        }
        match named.filter(|column| column.longest > 1 || sequences.is_empty()) {
            Some(column) => self.shape_of(vec![column.index]),
            _ if self.table.header.len() == 1 && self.plan.author.is_none() => {
                let name = quoted(&self.table.header[0]);
                self.guess(format!(
                    "{name} was taken as a heading. If it is data, give {NO_HEADER}."
                ));
                headerless::detect(self)
            }
            _ if !sequences.is_empty() && layout != Layout::Long => Ok(self.guess_cells(sequences)),
            _ => self.responses_by_cells(),
        }
    }

    fn named_responses(&self) -> Result<Option<&'a Column>> {
        let mut all =
            self.named(Role::Responses, |one| !is_numbering(one) || !self.has_extra_rows());
        if all.is_empty() {
            all = self.named(Role::Responses, |_| true);
        }
        prefer(&mut all, |one| one.content == Content::Sequence);
        // A log has a column for each screen that takes a key, and most take one or two.
        let fullest = all.iter().map(|one| one.values.len()).max().unwrap_or(0);
        all.retain(|one| 10 * one.values.len() > fullest);
        let what = format!("the responses. Choose one with {SEQUENCE_COLUMN} or {SYMBOL_COLUMN}");
        self.only(&all, &what)
    }

    /// The layout that these columns of responses have, by what their cells hold.
    fn shape_of(&self, columns: Vec<usize>) -> Result<Responses> {
        let (options, table, is_single) = (self.options, self.table, columns.len() == 1);
        let last = columns[columns.len() - 1];
        let mut own = columns.iter().filter_map(|&column| self.profile.columns.get(column));
        let may_hold_many = options.symbol_columns.is_empty();
        // Cells past the header's last column continue it. Without a header, only if asked.
        let may_go_on = match table.header.len() {
            0 => is_single && (may_hold_many || options.layout == Layout::Rows),
            width => last + 1 >= width,
        };
        let open_ended = may_go_on && self.profile.overflows(last);
        let shape = match options.layout {
            Layout::Long if is_single => Shape::Long,
            Layout::Long => {
                return Err(table.error("the long layout has one column of responses. Name one."));
            }
            _ if may_hold_many && own.any(|one| self.holds_many(one, is_single)) => Shape::Cells,
            Layout::Rows if is_single && !open_ended => Shape::Cells,
            _ if is_single && !open_ended => Shape::Long,
            _ if options.sequence_columns.iter().filter(|name| name.contains(':')).count() > 1 => {
                return Err(table.error(format!(
                    "{SEQUENCE_COLUMN} names several ranges of single responses. If each is a \
                     session, convert one at a time; to join them, use {SYMBOL_COLUMN}."
                )));
            }
            _ => Shape::Wide { open_ended },
        };
        Ok((shape, columns))
    }

    /// Most cells decide, but one is enough in a column that is said to hold sequences.
    fn holds_many(&self, column: &Column, is_single: bool) -> bool {
        let is_said = !self.options.sequence_columns.is_empty() || column.is_named_sequence();
        match column.content {
            Content::Sequence | Content::Prose => true,
            Content::Symbol if !is_single => false,
            Content::Word if column.holds_responses() => false,
            _ => is_said && column.longest > 1,
        }
    }

    fn guess_cells(&mut self, columns: Vec<usize>) -> Responses {
        let names = words::list(columns.iter().map(|&at| self.name(at)), 4);
        self.guess(match columns.len() {
            1 => format!("the sequences were taken from column {names}."),
            _ => format!("the columns {names} were read as one session each."),
        });
        (Shape::Cells, columns)
    }

    /// The last resort, when no name says where the responses are.
    fn responses_by_cells(&mut self) -> Result<Responses> {
        let layout = self.options.layout;
        if self.plan.author.is_none()
            && layout == Layout::Auto
            && let Some(responses) = columns::detect(self, Vec::new())
        {
            return Ok(responses);
        }
        let unknown = |fits: fn(&Column) -> bool| {
            indices(&self.free(|one| one.role.is_none() && !one.counts() && fits(one)))
        };
        let short = unknown(|one| one.content == Content::Sequence && one.typical_length > 8);
        let responses = unknown(Column::holds_responses);
        if layout == Layout::Rows && short.is_empty() && responses.len() > 1 {
            return self.shape_of(responses);
        }
        let varying = unknown(|one| one.holds_responses() && one.varies_by_row());
        let is_alone = unknown(|one| one.content != Content::Decimal) == varying;
        let is_long = if self.plan.author.is_some() { self.authors_repeat() } else { is_alone };
        match varying[..] {
            [column] if is_long && layout != Layout::Rows && self.profile.rows() > 8 => {
                self.guess(format!("the responses were taken from column {}.", self.name(column)));
                self.shape_of(varying)
            }
            _ if short.len() == 1 && layout != Layout::Long => Ok(self.guess_cells(short)),
            _ => Err(self.unrecognised()),
        }
    }

    /// Whether authors have as many rows as the responses of a long table would take.
    fn authors_repeat(&self) -> bool {
        self.author().is_some_and(|author| self.profile.rows() > 8 * author.distinct())
    }

    /// Whether there are more rows than one for each author and session.
    fn has_extra_rows(&self) -> bool {
        let keys = self.plan.author.iter().chain(&self.plan.sessions);
        let distinct = keys.filter_map(|&at| self.profile.columns.get(at)).map(Column::distinct);
        self.profile.rows() > distinct.fold(1, usize::saturating_mul)
    }

    fn finish(mut self) -> Plan {
        let (shape, groups) = (self.plan.shape, &self.table.origin.groups);
        if shape == Shape::Whole {
            self.free.clear();
        }
        let runs_down = matches!(shape, Shape::Long | Shape::Columns);
        if runs_down && self.plan.sessions.is_empty() {
            let counters =
                self.named(Role::Responses, |one| is_numbering(one) && one.distinct() < 12);
            self.plan.sessions = self.take(counters.first().map(|column| column.index));
        }
        if runs_down && self.plan.trial.is_none() {
            self.plan.trial =
                fullest(self.named(Role::Trial, |one| one.content != Content::Decimal));
        }
        if self.plan.times.is_empty() {
            let has_lists = shape == Shape::Cells && self.plan.responses.len() == 1;
            self.plan.times.extend(fullest(self.named(Role::Time, |one| {
                shape == Shape::Long && one.varies_by_row()
                    || has_lists && one.typical_length > 4 && one.content != Content::Prose
            })));
        }
        self.take([self.plan.trial.as_slice(), &self.plan.times].concat());
        self.plan.others = indices(&self.free(|one| {
            !one.name.is_empty() && !one.holds_sequences() && one.name != names::SOURCE_TEXT_COLUMN
        }));
        // What the path gives wins over a column that was only recognised by its name.
        let by_path = groups.contains_key("session") && self.options.session_columns.is_empty();
        let replaced = if by_path { std::mem::take(&mut self.plan.sessions) } else { Vec::new() };
        if shape == Shape::Columns {
            columns::decide_headers(&mut self);
        }
        self.note_unused();
        if groups.contains_key("author") && self.options.author_column.is_none() {
            self.plan.others.extend(self.plan.author.take());
        }
        self.plan.others.extend(replaced);
        self.plan
    }

    fn note_unused(&mut self) {
        let unread = self.free(|one| one.holds_sequences() && !one.name.ends_with("reply"));
        if let Some(unread) = unread.first().filter(|_| self.options.sequence_columns.is_empty()) {
            self.guess(format!(
                "column {} looks like sequences too, and was not read. To read it, name all such \
                 columns with {SEQUENCE_COLUMN}.",
                self.name(unread.index)
            ));
        }
        let empty = self.free(|one| one.has(Role::Author) && one.values.is_empty());
        if let Some(empty) = empty.first().filter(|_| self.plan.author.is_none()) {
            self.guess(format!("column {} is empty, and names no authors.", quoted(&empty.name)));
        }
    }
}

/// The first of the columns with the most values.
fn fullest(columns: Vec<&Column>) -> Option<usize> {
    columns.iter().rev().max_by_key(|column| column.values.len()).map(|column| column.index)
}

/// A column "sequence" of single numbers may say which sequence a response belongs to.
fn is_numbering(column: &Column) -> bool {
    column.is_named_sequence() && column.content == Content::Symbol && column.longest < 2
}
