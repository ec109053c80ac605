//! Parsed replies as sequences with authors, for checking and for matching.

use std::borrow::Cow;
use std::collections::HashSet;

use super::{Answer, Parsed};
use crate::input::replies::Unusable;
use crate::jobs::audit::{Kind, Range, numbers};
use crate::{Alphabet, Corpus, Error, Result, Sequence};

impl Parsed<'_> {
    /// The sequence of the reply at this index, with spaces between its symbols.
    ///
    /// Flips are `H` and `T`. With [`bins`](crate::jobs::audit::AuditOptions::bins), a number becomes
    /// that of its bin, from 1. Past the last reply it is `None`.
    pub fn sequence(&self, reply: usize) -> Option<std::result::Result<String, &Unusable>> {
        Some(match self.answers.get(reply)? {
            Answer::Unusable(reason) => Err(reason),
            Answer::Flips(flips) => {
                let letters: Vec<&str> =
                    flips.iter().map(|&heads| if heads { "H" } else { "T" }).collect();
                Ok(letters.join(" "))
            }
            Answer::Numbers(numbers) => Ok(self
                .binned(reply, numbers)
                .iter()
                .map(f64::to_string)
                .collect::<Vec<_>>()
                .join(" ")),
        })
    }

    /// The usable replies as a corpus, with the model as the author.
    ///
    /// Decimals, and whole numbers with more than 64 values, need
    /// [`bins`](crate::jobs::audit::AuditOptions::bins).
    pub fn corpus(&self) -> Result<Corpus> {
        let (alphabet, least) = self.alphabet()?;
        let sessions = self.sessions();
        let sequence = |(reply, answer): (usize, &Answer)| {
            let symbols = match answer {
                Answer::Unusable(_) => return None,
                Answer::Flips(flips) => flips.iter().map(|&heads| u8::from(!heads)).collect(),
                Answer::Numbers(numbers) => self
                    .binned(reply, numbers)
                    .iter()
                    .map(|number| (number - least) as u8)
                    .collect(),
            };
            let mut sequence = Sequence::new(self.author(reply), sessions(reply), symbols);
            let facts = self.facts().filter_map(|(column, name)| {
                Some((name.to_owned(), self.replies.cell(reply, column)?.to_owned()))
            });
            sequence.attributes = facts.collect();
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
                 bins, as with --bins 10.",
                Alphabet::MAX_SIZE
            ))),
        }
    }

    fn binned<'n>(&self, reply: usize, values: &'n [f64]) -> Cow<'n, [f64]> {
        let Some(bins) = self.options.bins else { return values.into() };
        let range = self.range_of(reply).ok().flatten().or(self.seen);
        let bin = |&value: &f64| {
            range.map_or(0, |range| numbers::bin(value, range, self.kind == Kind::Integers, bins))
        };
        values.iter().map(|value| (bin(value) + 1) as f64).collect()
    }

    /// The author, else the model, else the group, else the file.
    pub(crate) fn author(&self, reply: usize) -> String {
        let cell = |name| self.replies.cell(reply, self.replies.find_column(name)?);
        let group = || self.grouping.key(self.replies, reply).join(" / ");
        let file = self.replies.replies[reply].file();
        let named = ["author", "model"].into_iter().filter_map(cell).find(|name| !name.is_empty());
        let others = || [group(), file.to_owned()].into_iter().find(|name| !name.is_empty());
        named.map(String::from).or_else(others).unwrap_or("unknown".into())
    }

    /// Gives the replies' own sessions if those tell them apart, and otherwise numbers them.
    pub(crate) fn sessions(&self) -> impl Fn(usize) -> String {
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
    pub(crate) fn facts(&self) -> impl Iterator<Item = (usize, &str)> {
        const TAKEN: [&str; 6] =
            ["author", "session", "sequence", "length", "unusable", "raw_reply"];
        let is_free = |name: &str| !TAKEN.iter().any(|taken| taken.eq_ignore_ascii_case(name));
        self.replies.column_names().enumerate().filter(move |(_, name)| is_free(name))
    }
}
