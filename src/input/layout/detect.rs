//! Decides a table's layout from what the user said, the columns' names and their cells, in
//! that order.

use super::profile::{Column, Content, Profile};
use super::{Plan, Shape, bare, columns, wide};
use crate::base::words;
use crate::input::cells::quoted;
use crate::input::draft::Desk;
use crate::input::names::Role;
use crate::input::table::Table;
use crate::input::{Layout, ReadOptions};
use crate::{Error, Result};

/// A table, with the columns that have no role yet.
pub(super) struct Survey<'a> {
    pub table: &'a Table,
    pub profile: &'a Profile,
    pub options: &'a ReadOptions,
    pub free: Vec<&'a Column>,
    pub plan: Plan,
    /// Whether the file's name is expected to tell whose it is.
    pub one_of_many: bool,
}

/// `None` if the table has no rows of data. `from_path` lists what the file's path already gives.
pub(in crate::input) fn plan(
    table: &Table,
    from_path: &[&str],
    one_of_many: bool,
    desk: &Desk,
) -> Result<Option<Plan>> {
    let (options, profile) = (desk.options, Profile::of(table, &desk.cutter)?);
    if profile.rows() == 0 {
        return Ok(None);
    }
    let free = profile.columns.iter().collect();
    let mut survey =
        Survey { table, profile: &profile, options, free, plan: Plan::default(), one_of_many };
    let responses = survey.take_declared()?;
    survey.take_usual()?;
    survey.plan.shape = survey.shape(responses)?;
    Ok(Some(survey.finish(from_path)))
}

impl<'a> Survey<'a> {
    /// Returns the columns of responses that the user named.
    fn take_declared(&mut self) -> Result<Vec<usize>> {
        let options = self.options;
        self.take_named(&options.ignore_columns)?;
        self.plan.author = self.take_named(options.author_column.as_slice())?.first().copied();
        self.plan.sessions = self.take_named(&options.session_columns)?;
        self.plan.times = self.take_named(options.time_column.as_slice())?;
        let named = [&options.sequence_columns[..], &options.symbol_columns].concat();
        self.take_named(&named)
    }

    fn take_named(&mut self, names: &[String]) -> Result<Vec<usize>> {
        let columns = self.table.columns(names)?;
        self.take(&columns);
        Ok(columns)
    }

    pub(super) fn take(&mut self, columns: &[usize]) {
        let taken: std::collections::HashSet<_> = columns.iter().collect();
        self.free.retain(|column| !taken.contains(&column.index));
    }

    /// The free columns with the surest of the names for a role, if they are not empty.
    fn surest(&self, role: Role, fits: impl Fn(&Column) -> bool) -> Vec<&'a Column> {
        let named = self.free.iter().copied().filter(|column| column.has(role) && fits(column));
        let named: Vec<&Column> = named.filter(|one| one.content != Content::Nothing).collect();
        let rank = named.iter().filter_map(|column| column.role).map(|role| role.1).min();
        named.into_iter().filter(|column| column.role.map(|role| role.1) == rank).collect()
    }

    /// The one column among rivals, which must be alike if there are several.
    fn only(&self, rivals: &[&'a Column], what: &str, flag: &str) -> Result<Option<&'a Column>> {
        if rivals.iter().all(|rival| rival.values == rivals[0].values) {
            return Ok(rivals.first().copied());
        }
        Err(self.refuse(format!(
            "the columns {} could each hold the {what}. Choose one with {flag}.",
            words::list(rivals.iter().map(|rival| quoted(&rival.name)), 6)
        )))
    }

    fn take_usual(&mut self) -> Result<()> {
        if self.plan.author.is_none() && self.options.layout != Layout::Columns {
            let rivals = self.surest(Role::Author, |_| true);
            let author = self.only(&rivals, "author", "--author-column")?;
            self.plan.author = author.map(|column| column.index);
            self.take(&rivals.iter().map(|column| column.index).collect::<Vec<_>>());
            let other = self.surest(Role::Author, |_| true);
            if let Some((author, other)) = author.zip(other.first())
                && author.role.is_some_and(|role| role.1 > 1)
            {
                self.guess(format!(
                    "the authors were taken from column {}, not {}. To change that, give \
                     --author-column.",
                    quoted(&author.name),
                    quoted(&other.name)
                ));
            }
        }
        if self.plan.sessions.is_empty() {
            let named = self.surest(Role::Session, |column| !column.holds_sequences());
            let varying = named.iter().filter(|column| column.distinct() > 1);
            self.plan.sessions = varying.map(|column| column.index).collect();
            if self.plan.sessions.is_empty() {
                self.plan.sessions.extend(named.first().map(|column| column.index));
            }
            self.take(&self.plan.sessions.clone());
        }
        Ok(())
    }

    fn shape(&mut self, declared: Vec<usize>) -> Result<Shape> {
        let layout = self.options.layout;
        if layout == Layout::Columns {
            return columns::shape(self, declared).ok_or_else(|| self.unrecognised());
        }
        if !declared.is_empty() {
            return self.shape_of(declared);
        }
        if self.table.header.is_empty() {
            return bare::shape(self);
        }
        let sequences = self.free.iter().filter(|column| column.holds_sequences());
        let sequences: Vec<usize> = sequences.map(|column| column.index).collect();
        let named = self.named_responses()?;
        let is_sure = |column: &Column| {
            column.longest > 1 || self.plan.author.is_some() && self.authors_repeat()
        };
        if !named.is_some_and(is_sure)
            && sequences.is_empty()
            && layout != Layout::Long
            && let Some(shape) = wide::shape(self)?
        {
            return Ok(shape);
        }
        match named {
            Some(column) if column.longest > 1 || sequences.is_empty() => {
                self.shape_of(vec![column.index])
            }
            _ if self.table.header.len() == 1 && self.plan.author.is_none() => {
                let heading = quoted(&self.table.header[0]);
                self.guess(format!(
                    "{heading} was taken as a heading. If it is data, give --no-header."
                ));
                bare::shape(self)
            }
            _ if !sequences.is_empty() && layout != Layout::Long => {
                Ok(self.guessed_cells(sequences))
            }
            _ => self.shape_by_cells(),
        }
    }

    fn named_responses(&self) -> Result<Option<&'a Column>> {
        let mut rivals =
            self.surest(Role::Responses, |one| !is_numbering(one) || !self.has_rows_to_spare());
        if rivals.is_empty() {
            rivals = self.surest(Role::Responses, |_| true);
        }
        if rivals.iter().any(|rival| rival.content == Content::Sequence) {
            rivals.retain(|rival| rival.content == Content::Sequence);
        }
        // A log has a column for each screen that takes a key, and most take one or two.
        let most = rivals.iter().map(|rival| rival.values.len()).max().unwrap_or(0);
        rivals.retain(|rival| 10 * rival.values.len() > most);
        self.only(&rivals, "responses", "--sequence-column or --symbol-column")
    }

    /// The layout that these columns of responses have, by what their cells hold.
    fn shape_of(&mut self, columns: Vec<usize>) -> Result<Shape> {
        self.take(&columns);
        let (options, last) = (self.options, columns[columns.len() - 1]);
        let mut own = columns.iter().filter_map(|&column| self.profile.columns.get(column));
        let is_single = columns.len() == 1;
        let many =
            options.symbol_columns.is_empty() && own.any(|one| self.holds_many(one, is_single));
        // Cells past the header's last column continue it. Without a header, only if asked.
        let may_go_on = match self.table.header.len() {
            0 => is_single && (options.symbol_columns.is_empty() || options.layout == Layout::Rows),
            width => last + 1 >= width,
        };
        let open_ended = may_go_on && self.profile.overflows(last);
        Ok(match (options.layout, &columns[..]) {
            (Layout::Long, &[column]) => Shape::Long(column),
            (Layout::Long, _) => {
                return Err(self.refuse("the long layout has one column of responses. Name one."));
            }
            _ if many => Shape::Cells(columns),
            (Layout::Rows, [_]) if !open_ended => Shape::Cells(columns),
            (_, &[column]) if !open_ended => Shape::Long(column),
            _ if options.sequence_columns.iter().filter(|name| name.contains(':')).count() > 1 => {
                return Err(self.refuse(
                    "--sequence-column names several ranges of single responses. If each is a \
                     session, convert one at a time; to join them, use --symbol-column.",
                ));
            }
            _ => Shape::Spread { columns, open_ended },
        })
    }

    /// Most cells decide, but one is enough in a column that is said to hold sequences.
    fn holds_many(&self, column: &Column, is_single: bool) -> bool {
        let is_said =
            !self.options.sequence_columns.is_empty() || column.role == Some((Role::Responses, 0));
        match column.content {
            Content::Sequence | Content::Prose => true,
            Content::Symbol if !is_single => false,
            Content::Word if column.holds_responses() => false,
            _ => is_said && column.longest > 1,
        }
    }

    fn guessed_cells(&mut self, columns: Vec<usize>) -> Shape {
        let names = words::list(columns.iter().map(|&at| quoted(&self.table.column_name(at))), 4);
        self.guess(match columns.len() {
            1 => format!("the sequences were taken from column {names}."),
            _ => format!("the columns {names} were read as one session each."),
        });
        self.take(&columns);
        Shape::Cells(columns)
    }

    /// The last resort, when no name says where the responses are.
    fn shape_by_cells(&mut self) -> Result<Shape> {
        let layout = self.options.layout;
        if self.plan.author.is_none()
            && layout == Layout::Auto
            && let Some(shape) = columns::shape(self, Vec::new())
        {
            return Ok(shape);
        }
        let unknown = self.free.iter().filter(|column| column.role.is_none() && !column.counts());
        let unknown: Vec<&Column> = unknown.copied().collect();
        let short =
            unknown.iter().filter(|one| one.content == Content::Sequence && one.typical_length > 8);
        let short: Vec<usize> = short.map(|column| column.index).collect();
        let responses = unknown.iter().filter(|column| column.holds_responses());
        if layout == Layout::Rows && short.is_empty() && responses.clone().count() > 1 {
            let columns: Vec<usize> = responses.map(|column| column.index).collect();
            return self.shape_of(columns);
        }
        let lively: Vec<&&Column> = responses.filter(|column| column.is_lively()).collect();
        let is_long = if self.plan.author.is_some() {
            self.authors_repeat()
        } else {
            self.free.iter().all(|one| {
                one.role.is_some()
                    || one.counts()
                    || one.content == Content::Decimal
                    || lively.len() == 1 && one.index == lively[0].index
            })
        };
        match lively[..] {
            [column] if is_long && layout != Layout::Rows && self.profile.rows() > 8 => {
                self.guess(format!(
                    "the responses were taken from column {}.",
                    quoted(&self.table.column_name(column.index))
                ));
                self.shape_of(vec![column.index])
            }
            _ if short.len() == 1 && layout != Layout::Long => Ok(self.guessed_cells(short)),
            _ => Err(self.unrecognised()),
        }
    }

    /// Whether authors have as many rows as the responses of a long table would take.
    fn authors_repeat(&self) -> bool {
        let author = self.plan.author.and_then(|at| self.profile.columns.get(at));
        author.is_some_and(|author| self.profile.rows() > 8 * author.distinct())
    }

    /// Whether there are more rows than one for each author and session.
    fn has_rows_to_spare(&self) -> bool {
        let keys = self.plan.author.iter().chain(&self.plan.sessions);
        let distinct = keys.filter_map(|&at| self.profile.columns.get(at)).map(Column::distinct);
        self.profile.rows() > distinct.fold(1, usize::saturating_mul)
    }

    fn finish(mut self, from_path: &[&str]) -> Plan {
        let responses = self.plan.responses().to_vec();
        self.take(&responses);
        if matches!(self.plan.shape, Shape::Whole) {
            self.free.clear();
        }
        let is_stacked = matches!(self.plan.shape, Shape::Long(_) | Shape::Columns(_));
        if is_stacked && self.plan.sessions.is_empty() {
            let counter =
                self.surest(Role::Responses, |one| is_numbering(one) && one.distinct() < 12);
            self.plan.sessions.extend(counter.first().map(|column| column.index));
            self.take(&self.plan.sessions.clone());
        }
        if is_stacked && self.plan.trial.is_none() {
            let trials = self.surest(Role::Trial, |one| one.content != Content::Decimal);
            self.plan.trial =
                trials.iter().min_by_key(|one| usize::MAX - one.values.len()).map(|one| one.index);
        }
        if self.plan.times.is_empty() {
            let has_lists = matches!(&self.plan.shape, Shape::Cells(columns) if columns.len() == 1);
            let is_long = matches!(self.plan.shape, Shape::Long(_));
            let times = self.surest(Role::Time, |one| {
                is_long && one.is_lively()
                    || has_lists && one.typical_length > 4 && one.content != Content::Prose
            });
            self.plan.times.extend(
                times.iter().min_by_key(|one| usize::MAX - one.values.len()).map(|one| one.index),
            );
        }
        self.take(&[self.plan.trial.as_slice(), &self.plan.times].concat());
        let named = self.free.iter().filter(|one| {
            !one.name.is_empty() && !one.holds_sequences() && one.name != "raw_reply"
        });
        self.plan.others = named.map(|column| column.index).collect();
        self.tell_of_unused();
        let mut plan = self.plan;
        if from_path.contains(&"author") && self.options.author_column.is_none() {
            plan.others.extend(plan.author.take());
        }
        if from_path.contains(&"session") && self.options.session_columns.is_empty() {
            plan.others.append(&mut plan.sessions);
        }
        plan
    }

    fn tell_of_unused(&mut self) {
        let is_chosen = !self.options.sequence_columns.is_empty();
        let spare =
            self.free.iter().find(|one| one.holds_sequences() && !one.name.ends_with("reply"));
        if let Some(spare) = spare.filter(|_| !is_chosen) {
            let name = quoted(&self.table.column_name(spare.index));
            self.guess(format!(
                "column {name} looks like sequences too, and was not read. To read it, name all \
                 such columns with --sequence-column."
            ));
        }
        let empty = self.free.iter().find(|one| one.has(Role::Author) && one.values.is_empty());
        if let Some(empty) = empty.filter(|_| self.plan.author.is_none()) {
            self.guess(format!("column {} is empty, and names no authors.", quoted(&empty.name)));
        }
    }

    pub(super) fn guess(&mut self, guess: impl Into<String>) {
        self.plan.guesses.push(guess.into());
    }

    pub(super) fn refuse(&self, fault: impl std::fmt::Display) -> Error {
        Error::Input(format!("{}: {fault}", self.table.name()))
    }

    pub(super) fn unrecognised(&self) -> Error {
        let empty = self.free.iter().find(|one| one.has(Role::Responses) && one.values.is_empty());
        if let Some(empty) = empty {
            return self
                .refuse(format!("column {} is empty. Check the file.", quoted(&empty.name)));
        }
        self.refuse(format!(
            "cannot tell where the responses are; {}. Name their column with --sequence-column \
             (a sequence a cell) or --symbol-column (a response a cell; first:last for many), or \
             give --layout columns if each column is one author's.",
            self.table.columns_in_words()
        ))
    }
}

/// A column "sequence" of single numbers may say which sequence a response belongs to.
fn is_numbering(column: &Column) -> bool {
    column.role == Some((Role::Responses, 0))
        && column.content == Content::Symbol
        && column.longest < 2
}
