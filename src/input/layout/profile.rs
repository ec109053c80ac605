//! What the first rows show about each column.

use std::collections::HashSet;

use crate::Result;
use crate::input::cells::{self, is_blank, is_digits};
use crate::input::names::{self, Role};
use crate::input::table::Table;
use crate::input::tokens::{self, Cutter};

const MAX_ROWS: usize = 2000;
const MAX_CELLS: usize = 100_000;
const MAX_COLUMNS: usize = 16_384;
/// The values of a column that are looked at closely.
const CLOSE_LOOK: usize = 40;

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
    pub(super) fn of(table: &Table, cutter: &Cutter) -> Result<Self> {
        let mut values: Vec<Vec<String>> = vec![Vec::new(); table.header.len()];
        let (mut extents, mut cells) = (Vec::new(), 0);
        table.try_rows(|row| {
            let extent = row.extent().min(MAX_COLUMNS);
            values.resize(values.len().max(extent), Vec::new());
            for (own, cell) in values.iter_mut().zip(row.cells()).filter(|one| !is_blank(one.1)) {
                own.push(cell[..cell.floor_char_boundary(400)].to_owned());
            }
            extents.push(extent);
            cells += extent;
            Ok(extents.len() < MAX_ROWS && (cells < MAX_CELLS || extents.len() < 12))
        })?;
        let column = |(index, values): (usize, Vec<String>)| {
            let name = table.header.get(index).cloned().unwrap_or_default();
            Column::new(index, name, values, cutter)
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
    fn new(index: usize, name: String, values: Vec<String>, cutter: &Cutter) -> Self {
        let spaced = values.iter().step_by(values.len() / CLOSE_LOOK + 1);
        let looks: Vec<(Content, usize)> = spaced.map(|value| look(value, cutter)).collect();
        let share = |content: &Content| looks.iter().filter(|look| look.0 == *content).count();
        let content =
            looks.iter().map(|look| look.0).max_by_key(|content| (share(content), *content));
        let mut lengths: Vec<usize> = looks.iter().map(|look| look.1).collect();
        lengths.sort_unstable();
        Self {
            index,
            role: names::role(&name),
            name,
            values,
            content: content.unwrap_or(Content::Nothing),
            typical_length: lengths.get(lengths.len() / 2).copied().unwrap_or(0),
            longest: lengths.last().copied().unwrap_or(0),
        }
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.role.is_some_and(|own| own.0 == role)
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
    pub(super) fn is_lively(&self) -> bool {
        let changes = self.values.windows(2).filter(|pair| pair[0] != pair[1]).count();
        5 * changes >= self.values.len()
    }

    /// Whether it counts up from 0 or 1 nearly all the way, and further than symbols go.
    pub(super) fn counts(&self) -> bool {
        let numbers: Vec<Option<i64>> =
            self.values.iter().map(|value| cells::whole(value)).collect();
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
fn look(cell: &str, cutter: &Cutter) -> (Content, usize) {
    let text = tokens::unwrapped(crate::base::formula::unguard(cell));
    let is_symbol = |word: &str| {
        word.chars().count() == 1 || cutter.knows(word) || tokens::numeral(word).is_some()
    };
    let mut found = Vec::new();
    if cutter.cut(&text, cutter.style(&text), |word| found.push(word.to_owned())).is_err() {
        return (Content::Sequence, text.len().max(15));
    }
    let is_run = found.len() > 1 && !text.contains(|c: char| !c.is_alphanumeric() && c != '\'');
    let distinct = found.iter().collect::<HashSet<_>>().len();
    let repeats = found.len() > 3 && 2 * distinct <= found.len();
    let numerals = found.iter().filter(|word| is_digits(word)).count();
    let content = match &found[..] {
        [] => Content::Nothing,
        [word] if is_symbol(word) => Content::Symbol,
        _ if !is_digits(&text)
            && !is_run
            && let Some(number) = cells::number(&text) =>
        {
            if number.fract() == 0.0 {
                Content::Symbol
            } else {
                Content::Decimal
            }
        }
        [_] => Content::Word,
        // Letters among digits make a code, such as P017.
        _ if is_run && numerals > 0 && 10 * numerals < 9 * found.len() => Content::Word,
        _ if is_run
            && numerals == 0
            && !repeats
            && found.len() < 15
            && !cutter.knows(&found[0]) =>
        {
            Content::Word
        }
        _ if repeats
            || 4 * found.iter().filter(|word| is_symbol(word)).count() >= 3 * found.len() =>
        {
            Content::Sequence
        }
        _ if found.iter().all(|word| cells::number(word).is_some()) => Content::Decimal,
        _ => Content::Prose,
    };
    (content, found.len())
}
