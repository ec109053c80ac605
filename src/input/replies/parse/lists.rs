//! Joins rows into the lists that a reader would see.

use std::collections::HashSet;

use super::rows::{Label, Lead, Row, rows};
use super::tokens::{Kind, Token};
use super::vocabulary::{ALTERNATIVES, EXAMPLES};

/// One candidate for the answer.
pub(super) struct List<'a> {
    pub draws: Vec<f64>,
    pub first: Row<'a>,
    /// What follows its last draw.
    after: &'a [Token<'a>],
    /// How its first row is labelled.
    label: Label,
    /// Where each row starts among the draws.
    starts: Vec<usize>,
    /// The number of each item, if they have numbers.
    numbers: Vec<f64>,
    seen: HashSet<u64>,
    ellipses: usize,
    pub stray: Option<&'a str>,
}

pub(super) fn lists<'a>(tokens: &'a [Token<'a>]) -> Vec<List<'a>> {
    let mut lists: Vec<List> = Vec::new();
    // Numbering may go on after remarks that hold draws of their own.
    let mut numbered: Option<usize> = None;
    for row in rows(tokens) {
        let label = row.label();
        let last = lists.len().checked_sub(1).filter(|&last| lists[last].takes(&row, label));
        let resumed = || numbered.filter(|&at| lists[at].is_resumed_by(&row, label));
        match last.or_else(resumed) {
            Some(at) => lists[at].push(&row, label),
            None => {
                if matches!(label, Label::Item(0.0 | 1.0, _) | Label::From(1.0)) {
                    numbered = Some(lists.len());
                }
                lists.push(List::new(row, label));
            }
        }
    }
    lists.iter_mut().for_each(List::put_in_order);
    lists
}

fn title<'a>(row: &Row<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    row.head.iter().filter(|token| token.is_content()).map(|token| token.text)
}

impl<'a> List<'a> {
    fn new(first: Row<'a>, label: Label) -> Self {
        let mut list = Self {
            draws: first.draws.clone(),
            after: first.after,
            first,
            label,
            starts: vec![0],
            numbers: Vec::new(),
            seen: HashSet::new(),
            ellipses: 0,
            stray: None,
        };
        list.note_number(label);
        list
    }

    fn note_number(&mut self, label: Label) {
        if let Label::Item(number, _) = label {
            self.numbers.push(number);
            self.seen.insert(number.to_bits());
        }
    }

    fn push(&mut self, row: &Row<'a>, label: Label) {
        let is_cut = |token: &Token| token.kind == Kind::Ellipsis;
        self.ellipses += usize::from(self.numbers.is_empty() && row.before.iter().any(is_cut));
        if label == Label::Other && !self.has_title_of(row) {
            self.stray = self.stray.or(row.stray_item().map(|(word, _)| word));
        }
        self.note_number(label);
        self.starts.push(self.draws.len());
        self.draws.extend(&row.draws);
        self.after = row.after;
    }

    /// Whether the next row belongs to this list.
    fn takes(&self, row: &Row, label: Label) -> bool {
        if self.is_resumed_by(row, label) {
            return true;
        }
        if row.is_set_apart() || is_alternative(row) {
            return false;
        }
        match (self.label, label) {
            (Label::Item(_, mark), Label::Item(number, same)) => {
                // Columns side by side number out of order, and lazy Markdown numbers all alike.
                let is_new = !self.seen.contains(&number.to_bits());
                mark == same && (is_new || self.numbers.last() == Some(&number))
            }
            (_, Label::None) => self.takes_bare(row),
            (Label::From(_), Label::Later) | (_, Label::Continued) => true,
            (Label::From(_), Label::From(start)) => start > self.draws.len() as f64,
            (Label::Other, Label::Other) if self.has_title_of(row) => true,
            (_, Label::Other) => {
                let Some((_, among_commas)) = row.stray_item() else { return false };
                let is_list =
                    self.draws.len() + row.draws.len() >= if among_commas { 2 } else { 4 };
                let fits = !row.opens_line() || self.starts.len() == self.draws.len();
                is_list && fits && self.numbers.is_empty() && !row.runs_into_prose()
            }
            _ => false,
        }
    }

    fn is_resumed_by(&self, row: &Row, label: Label) -> bool {
        !is_alternative(row)
            && match (self.label, label) {
                (Label::Item(_, mark), Label::Item(number, same)) => {
                    mark == same && self.numbers.last() == Some(&(number - 1.0))
                }
                (_, Label::From(start)) => start == (self.draws.len() + 1) as f64,
                _ => false,
            }
    }

    /// Whether a row with no head goes on from this list.
    fn takes_bare(&self, row: &Row) -> bool {
        let spelling = |row: &Row| {
            (row.tokens.len(), row.tokens[0].text.len(), row.tokens[row.tokens.len() - 1].after)
        };
        let is_copy = row.draws == self.draws
            && row.draws.len() >= 8
            && spelling(row) != spelling(&self.first);
        let is_remark = row.draws.len() <= 2 && row.runs_into_prose();
        let one_an_item = self.numbers.len() > 1 && self.numbers.len() == self.draws.len();
        // A row may be followed by its totals, but not by a sentence.
        let is_separated = row.before.iter().filter(|token| token.kind == Kind::Word).count() >= 4
            && !row.before.iter().any(|token| token.kind == Kind::Total)
            || self.starts.len() == 1
                && self.first.runs_into_prose()
                && self.first.lead() < Lead::Announced;
        !(is_copy || is_remark || is_separated || one_an_item || self.is_mention_before(row))
    }

    /// A draw or two that end a sentence or a title do not open the list that follows.
    fn is_mention_before(&self, row: &Row) -> bool {
        let goes_on = self.after.first().is_some_and(|token| token.is_mark(","));
        if self.starts.len() > 1 || self.draws.len() > 2 || goes_on {
            return false;
        }
        let is_title =
            row.before.iter().any(|token| token.is_mark(":")) && row.tokens[0].after != ':';
        let min_lead = if row.opens_line() { Lead::Displayed } else { Lead::Announced };
        is_title
            || self.first.runs_into_prose()
            || self.first.lead() < min_lead
            || self.first.is_summary()
            || row.opens_line() && row.draws.len() != self.draws.len()
    }

    /// As "Result:" follows "Result:", and "Coin B:" follows "Coin A:".
    fn has_title_of(&self, row: &Row) -> bool {
        let length = title(row).count();
        let same = title(row).zip(title(&self.first)).take_while(|(a, b)| a == b).count();
        let is_parallel =
            same == length || length == 2 && same == 1 && title(row).any(|w| w.len() == 1);
        is_parallel
            && title(&self.first).take(length + 1).count() == length
            && row.lead() == Lead::Displayed
    }

    /// Sorts numbered columns, and drops a first column that only counts the rows.
    fn put_in_order(&mut self) {
        let rows = self.starts.len();
        if self.numbers.len() == self.draws.len() && self.seen.len() == rows && !self.has_gaps() {
            let mut items: Vec<_> = self.numbers.iter().zip(&self.draws).collect();
            items.sort_by(|a, b| a.0.total_cmp(b.0));
            self.draws = items.into_iter().map(|(_, &draw)| draw).collect();
        }
        let counts = |(row, &start): (usize, &usize)| {
            start == 2 * row && self.draws[start] == self.draws[0] + row as f64
        };
        let is_table = rows >= 3 && self.draws.len() == 2 * rows && self.draws[0] <= 1.0;
        if is_table && self.numbers.is_empty() && self.starts.iter().enumerate().all(counts) {
            self.draws = self.draws.iter().skip(1).step_by(2).copied().collect();
        }
    }

    /// Whether items are missing from the middle or the start.
    pub(super) fn has_gaps(&self) -> bool {
        let skips = |&number: &f64| number > self.numbers.len() as f64;
        // Dots after every draw are a pause for effect.
        let is_abridged = self.ellipses > 0 && 2 * self.ellipses < self.draws.len();
        let one_an_item = self.numbers.len() == self.draws.len();
        is_abridged || self.numbers.len() > 1 && one_an_item && self.numbers.iter().any(skips)
    }

    /// Whether it ends in dots, or in the number of an item that never came.
    pub(super) fn trails_off(&self) -> bool {
        let next = self.numbers.last().map(|last| Kind::Number(last + 1.0));
        let is_filler = |token: &&Token| {
            token.is_mark(",;|(-")
                || token.kind == Kind::Newline
                || token.is_word(&["and", "flip", "coin"])
        };
        let sign = self.after.iter().find(|token| !is_filler(token)).map(|token| token.kind);
        sign.is_some() && (sign == next || sign == Some(Kind::Ellipsis) && self.ellipses == 0)
    }

    /// Whether any other list is a better answer.
    pub(super) fn is_secondary(&self) -> bool {
        self.first.is_summary() || self.first.head_has(EXAMPLES) || self.first.lead() == Lead::Prose
    }
}

/// "Trial 2:" before one draw is an item, and before several it is another answer.
fn is_alternative(row: &Row) -> bool {
    row.draws.len() > 1 && row.head_has(ALTERNATIVES)
}
