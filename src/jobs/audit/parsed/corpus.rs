//! Parsed replies as sequences with authors, for checking and for matching.

use std::collections::HashSet;

use super::{Answer, Parsed};
use crate::base::notice::option;
use crate::input::names::{REASON_COLUMN, SOURCE_TEXT_COLUMN};
use crate::input::replies::Unusable;
use crate::jobs::audit::{Kind, Range, numbers};
use crate::report::Cell;
use crate::{Alphabet, Corpus, Error, Result, Sequence};

/// The columns of the parsed replies before, and after, those that came with them.
const LABELS: [&str; 2] = ["author", "session"];
const READING: [&str; 4] = ["sequence", "length", REASON_COLUMN, SOURCE_TEXT_COLUMN];

impl Parsed<'_> {
    /// The sequence of the reply at this index, with spaces between its symbols.
    ///
    /// Flips are `H` and `T`. With [`bins`](crate::jobs::audit::AuditOptions::bins), a number becomes
    /// that of its bin, from 1. Past the last reply it is `None`.
    pub fn sequence(&self, reply: usize) -> Option<std::result::Result<String, &Unusable>> {
        let join =
            |text: String, symbol: &str| (if text.is_empty() { text } else { text + " " }) + symbol;
        Some(match self.answers.get(reply)? {
            Answer::Unusable(reason) => Err(reason),
            Answer::Flips(flips) => Ok(flips
                .iter()
                .map(|&heads| if heads { "H" } else { "T" })
                .fold(String::new(), join)),
            Answer::Numbers(numbers) => {
                let symbols = self.binned(reply, numbers).map(|number| number.to_string());
                Ok(symbols.fold(String::new(), |text, symbol| join(text, &symbol)))
            }
        })
    }

    pub(in crate::jobs::audit) fn header(&self) -> impl Iterator<Item = &str> {
        LABELS.into_iter().chain(self.attributes().map(|(_, name)| name)).chain(READING)
    }

    /// One row for each reply, which the corpus reader takes without an option.
    pub(in crate::jobs::audit) fn rows(&self) -> impl Iterator<Item = Vec<Cell>> {
        let (replies, sessions) = (self.replies, self.sessions());
        let columns: Vec<usize> = self.attributes().map(|(column, _)| column).collect();
        self.answers.iter().enumerate().filter_map(move |(reply, answer)| {
            let mut cells = vec![Cell::Text(self.author(reply)), Cell::Text(sessions(reply))];
            let attributes = columns.iter().map(|&at| replies.cell(reply, at).unwrap_or_default());
            cells.extend(attributes.map(Cell::text));
            cells.extend(match self.sequence(reply)? {
                Ok(sequence) => [Cell::Text(sequence), Cell::count(answer.len()), Cell::Empty],
                Err(reason) => [Cell::Empty, Cell::Empty, Cell::text(reason)],
            });
            cells.push(Cell::text(replies.replies[reply].text()));
            Some(cells)
        })
    }

    /// The usable replies as a corpus, with the model as the author.
    ///
    /// Decimals, and whole numbers with more than 64 values, need
    /// [`bins`](crate::jobs::audit::AuditOptions::bins).
    pub fn corpus(&self) -> Result<Corpus> {
        let (alphabet, min) = self.alphabet()?;
        let sessions = self.sessions();
        let sequence = |(reply, answer): (usize, &Answer)| {
            let symbols = match answer {
                Answer::Unusable(_) => return None,
                Answer::Flips(flips) => flips.iter().map(|&heads| u8::from(!heads)).collect(),
                Answer::Numbers(all) => {
                    self.binned(reply, all).map(|one| (one - min) as u8).collect()
                }
            };
            let mut sequence = Sequence::new(self.author(reply), sessions(reply), symbols);
            let attributes = self.attributes().filter_map(|(column, name)| {
                Some((name.to_owned(), self.replies.cell(reply, column)?.to_owned()))
            });
            sequence.attributes = attributes.collect();
            Some(sequence)
        };
        Corpus::new(alphabet, self.answers.iter().enumerate().filter_map(sequence).collect())
    }

    /// With the number that its first symbol stands for.
    fn alphabet(&self) -> Result<(Alphabet, f64)> {
        let range = match (self.kind, self.options.bins) {
            (Kind::Coins, _) => return Ok((Alphabet::unordered(["H", "T"])?, 0.0)),
            (_, Some(bins)) => Some(Range { min: 1.0, max: bins as f64 }),
            (Kind::Integers, None) => self.options.range.or(self.seen),
            (Kind::Uniform, None) => None,
        };
        match range.filter(|range| range.max - range.min < Alphabet::MAX_SIZE as f64) {
            Some(Range { min, max }) => Ok((Alphabet::ordered(min as i64..=max as i64)?, min)),
            None => Err(Error::Limit(format!(
                "a corpus has 2 to {} symbols, and these numbers do not fit. Sort them into \
                 bins, as with {}.",
                Alphabet::MAX_SIZE,
                option("bins").with(10)
            ))),
        }
    }

    fn binned(&self, reply: usize, values: &[f64]) -> impl Iterator<Item = f64> {
        let range = self.range_of(reply).ok().flatten().or(self.seen);
        values.iter().map(move |&value| match (self.options.bins, range) {
            (None, _) => value,
            (Some(_), None) => 1.0,
            (Some(bins), Some(range)) => {
                (numbers::bin(value, range, self.kind == Kind::Integers, bins) + 1) as f64
            }
        })
    }

    /// The author, else the model, else the group, else the file.
    fn author(&self, reply: usize) -> String {
        let cell = |name| self.replies.cell(reply, self.replies.find_column(name)?);
        let group = || self.grouping.key(self.replies, reply).join(" / ");
        let file = self.replies.replies[reply].file();
        let named = ["author", "model"].into_iter().filter_map(cell).find(|name| !name.is_empty());
        let others = || [group(), file.to_owned()].into_iter().find(|name| !name.is_empty());
        named.map(String::from).or_else(others).unwrap_or("unknown".into())
    }

    /// Gives the replies' own sessions if those tell them apart, and otherwise numbers them.
    fn sessions(&self) -> impl Fn(usize) -> String {
        let mut seen = HashSet::new();
        let own = self.replies.find_column("session").filter(|&column| {
            let session = |reply| self.replies.cell(reply, column).filter(|name| !name.is_empty());
            (0..self.len()).all(|reply| {
                session(reply).is_some_and(|name| seen.insert((self.author(reply), name)))
            })
        });
        move |reply| {
            let own = own.and_then(|column| self.replies.cell(reply, column));
            own.map_or_else(|| (reply + 1).to_string(), String::from)
        }
    }

    /// The columns that go along with a sequence, by index and name.
    fn attributes(&self) -> impl Iterator<Item = (usize, &str)> {
        let is_free =
            |name: &str| !LABELS.iter().chain(&READING).any(|own| own.eq_ignore_ascii_case(name));
        self.replies.column_names().enumerate().filter(move |(_, name)| is_free(name))
    }
}
