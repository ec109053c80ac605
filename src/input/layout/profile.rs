//! What the first rows show about each column.

use std::collections::HashSet;

use crate::Result;
use crate::input::cells::{self, is_blank, is_digits};
use crate::input::names::{self, Role};
use crate::input::select;
use crate::input::table::Table;
use crate::input::tokens::{self, Tokenizer};

const MAX_ROWS: usize = 2000;
const MAX_CELLS: usize = 100_000;
const MAX_COLUMNS: usize = 16_384;
/// The values of a column that are classified.
const SAMPLE_VALUES: usize = 40;

pub(super) struct Profile {
    pub columns: Vec<Column>,
    /// The number of cells in each row, up to the last that is filled.
    pub extents: Vec<usize>,
}

pub(super) struct Column {
    pub index: usize,
    pub name: String,
    pub role: Option<(Role, usize)>,
    /// The cells that have a value, cut short if they are long.
    pub values: Vec<String>,
    /// What most of them are.
    pub content: Content,
    /// The number of responses in a typical one, and in the longest.
    pub typical_length: usize,
    pub longest: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Content {
    Nothing,
    /// A whole number, a letter or a declared symbol.
    Symbol,
    Decimal,
    Word,
    /// Several words that are not responses.
    Prose,
    Sequence,
}

impl Profile {
    pub(super) fn of(table: &Table, tokenizer: &Tokenizer) -> Result<Self> {
        let mut values: Vec<Vec<String>> = vec![Vec::new(); table.header.len()];
        let (mut extents, mut total) = (Vec::new(), 0);
        table.try_rows(|row| {
            let extent = row.extent().min(MAX_COLUMNS);
            values.resize(values.len().max(extent), Vec::new());
            for (own, cell) in values.iter_mut().zip(row.cells()).filter(|one| !is_blank(one.1)) {
                own.push(cells::start(cell, 400).to_owned());
            }
            extents.push(extent);
            total += extent;
            Ok(extents.len() < MAX_ROWS && (total < MAX_CELLS || extents.len() < 12))
        })?;
        let column = |(index, values): (usize, Vec<String>)| {
            let name = table.header.get(index).cloned().unwrap_or_default();
            Column::new(index, name, values, tokenizer)
        };
        Ok(Self { columns: values.into_iter().enumerate().map(column).collect(), extents })
    }

    pub(super) fn rows(&self) -> usize {
        self.extents.len()
    }

    /// Whether most rows go on past this column.
    pub(super) fn overflows(&self, column: usize) -> bool {
        2 * self.extents.iter().filter(|&&extent| extent > column + 1).count() > self.rows()
    }
}

impl Column {
    fn new(index: usize, name: String, values: Vec<String>, tokenizer: &Tokenizer) -> Self {
        let spaced = values.iter().step_by(values.len() / SAMPLE_VALUES + 1);
        let kinds: Vec<(Content, usize)> = spaced.map(|value| classify(value, tokenizer)).collect();
        let share = |content: &Content| kinds.iter().filter(|kind| kind.0 == *content).count();
        let content = kinds.iter().map(|kind| kind.0).max_by_key(|one| (share(one), *one));
        let lengths = kinds.iter().map(|kind| kind.1);
        Self {
            index,
            role: names::role(&name),
            name,
            values,
            content: content.unwrap_or(Content::Nothing),
            typical_length: select::median(lengths.clone()),
            longest: lengths.max().unwrap_or(0),
        }
    }

    /// How far its name is from the most certain one for a role, if it suggests that role.
    pub(super) fn rank(&self, role: Role) -> Option<usize> {
        self.role.filter(|own| own.0 == role).map(|own| own.1)
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.rank(role).is_some()
    }

    pub(super) fn is_named_sequence(&self) -> bool {
        self.rank(Role::Responses) == Some(0)
    }

    pub(super) fn distinct(&self) -> usize {
        self.values.iter().collect::<HashSet<_>>().len()
    }

    /// Whether each cell could be one response.
    pub(super) fn holds_responses(&self) -> bool {
        match self.content {
            Content::Symbol => true,
            Content::Word => self.distinct() <= 64 && 3 * self.distinct() <= 2 * self.values.len(),
            _ => false,
        }
    }

    /// Whether each cell is too long a sequence to be a date, a code or a remark.
    pub(super) fn holds_sequences(&self) -> bool {
        self.content == Content::Sequence && self.typical_length >= 15
    }

    /// Whether it changes from row to row as responses do, and conditions do not.
    pub(super) fn varies_by_row(&self) -> bool {
        let changes = self.values.windows(2).filter(|pair| pair[0] != pair[1]).count();
        5 * changes >= self.values.len()
    }

    /// Whether it counts up from 0 or 1 nearly all the way, and further than symbols go.
    pub(super) fn counts(&self) -> bool {
        let numbers = Vec::from_iter(self.values.iter().map(|value| cells::whole(value)));
        let is_step = |pair: &&[Option<i64>]| {
            pair[0].and_then(|first| first.checked_add(1)).is_some_and(|next| pair[1] == Some(next))
        };
        let steps = numbers.windows(2).filter(is_step).count();
        matches!(numbers.first(), Some(Some(0 | 1)))
            && (steps + 1 == numbers.len() && steps > 1
                || 10 * steps > 9 * numbers.len() && self.distinct() > 12)
    }
}

/// What a cell is, and how many responses it would give.
fn classify(cell: &str, tokenizer: &Tokenizer) -> (Content, usize) {
    let text = tokens::unwrapped(crate::base::formula::unguard(cell));
    let is_symbol = |word: &str| {
        word.chars().count() == 1 || tokenizer.knows(word) || tokens::numeral(word).is_some()
    };
    let mut found = Vec::new();
    if tokenizer.split(&text, tokenizer.style(&text), |word| found.push(word.to_owned())).is_err() {
        return (Content::Sequence, text.len().max(15));
    }
    let is_run = found.len() > 1 && !text.contains(|c: char| !c.is_alphanumeric() && c != '\'');
    let distinct = found.iter().collect::<HashSet<_>>().len();
    let repeats = found.len() > 3 && 2 * distinct <= found.len();
    let numerals = found.iter().filter(|word| is_digits(word)).count();
    let number = cells::number(&text).filter(|_| !is_digits(&text) && !is_run);
    let is_word = numerals == 0 && !repeats && found.len() < 15;
    let symbols = found.iter().filter(|word| is_symbol(word)).count();
    let content = match &found[..] {
        [] => Content::Nothing,
        [_] if symbols == 1 => Content::Symbol,
        _ if number.is_some_and(|number| number.fract() == 0.0) => Content::Symbol,
        _ if number.is_some() => Content::Decimal,
        [_] => Content::Word,
        // Letters among digits make a code, such as P017.
        _ if is_run && numerals > 0 && 10 * numerals < 9 * found.len() => Content::Word,
        [first, ..] if is_run && is_word && !tokenizer.knows(first) => Content::Word,
        _ if repeats || 4 * symbols >= 3 * found.len() => Content::Sequence,
        _ if found.iter().all(|word| cells::number(word).is_some()) => Content::Decimal,
        _ => Content::Prose,
    };
    (content, found.len())
}
