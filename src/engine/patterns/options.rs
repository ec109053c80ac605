//! Which patterns to score.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Costs, Space};
use crate::base::notice::option;
use crate::base::{range, words};
use crate::options::{choices, options, parsed_values};
use crate::{Alphabet, Error, Result};

const DEFAULT_MAX_LENGTH: usize = 6;
const MAX_PATTERNS_BY_DEFAULT: u64 = 1 << 22;
const MAX_PATTERNS: u64 = 1 << 30;

options! {
    /// Which patterns to score, and how. The default is the paper's.
    #[derive(Clone, Debug)]
    pub struct PatternOptions {
        /// Pattern lengths from 1 to 8, as in 6, 1-6 or 2,4. The default is 1-6.
        ///
        /// The default stops before a length with over 2²² patterns.
        #[option(alias = "length")]
        pub lengths: Option<Lengths>,
        /// Patterns with two equal neighbours. auto leaves them out from four symbols up.
        pub repeats: Repeats,
        /// What an insertion, a deletion, a substitution and a transposition cost in `dls`.
        #[option(value = "I,D,S,T")]
        pub costs: Costs,
    }
}

impl PatternOptions {
    /// The patterns of each length, shortest first. Says in `notices` if the default is cut short.
    pub(crate) fn spaces(
        &self,
        alphabet: &Alphabet,
        notices: &mut Vec<String>,
    ) -> Result<Vec<Space>> {
        let symbols = alphabet.size();
        let space = |length| Space::new(symbols, length, self.repeats.are_included(symbols));
        let mut spaces: Vec<Space> = match &self.lengths {
            Some(lengths) => lengths.0.iter().copied().map(space).collect(),
            None => (1..=DEFAULT_MAX_LENGTH).map(space).collect(),
        };
        let limit = if self.lengths.is_some() { MAX_PATTERNS } else { MAX_PATTERNS_BY_DEFAULT };
        let Some(at) = spaces.iter().position(|space| space.count() > limit) else {
            return Ok(spaces);
        };
        let (length, count) = (spaces[at].length(), words::grouped(spaces[at].count()));
        let size = format!("{symbols} symbols make {count} patterns of length {length}");
        let lengths = option("lengths");
        if self.lengths.is_some() {
            return Err(Error::Limit(format!(
                "{size}, past the limit of {}. Ask for shorter {lengths}.",
                words::grouped(limit)
            )));
        }
        notices.push(format!("pattern lengths stop at {at}, since {size}. {lengths} sets others."));
        spaces.truncate(at);
        Ok(spaces)
    }
}

/// Some pattern lengths from 1 to 8. Reads from `6`, `1-6` or `2,4-5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lengths(Vec<usize>);

impl Lengths {
    /// At least one length. Their order does not matter.
    pub fn new(lengths: impl IntoIterator<Item = usize>) -> Result<Self> {
        let check = |length| match length {
            1..=Space::MAX_LENGTH => Ok(length),
            _ => Err(Error::Limit(format!(
                "a pattern length of {length} is past the limit. Give lengths from 1 to {}.",
                Space::MAX_LENGTH
            ))),
        };
        let mut lengths = lengths.into_iter().map(check).collect::<Result<Vec<_>>>()?;
        lengths.sort_unstable();
        lengths.dedup();
        if lengths.is_empty() {
            return Err(Error::Request("no pattern length is given. Give at least one.".into()));
        }
        Ok(Self(lengths))
    }
}

parsed_values!(Lengths);

impl FromStr for Lengths {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let range = |part: &str| {
            let read = |end: &str| end.trim().parse().ok();
            let (first, last) = range::number_ends(part, read).or(read(part).zip(read(part)))?;
            (first <= last).then_some(first..=last)
        };
        let ranges = text.split(',').map(range).collect::<Option<Vec<_>>>().ok_or_else(|| {
            Error::Request(format!("cannot read the lengths \"{text}\". Write 6, 1-6 or 2,4."))
        })?;
        Self::new(ranges.into_iter().flatten())
    }
}

/// Whether patterns may have two equal neighbours, as `3 3 1` has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Repeats {
    /// Left out, as in the paper, unless there are only two or three symbols.
    #[default]
    Auto,
    /// All patterns.
    Include,
    /// Only patterns whose neighbours differ.
    Exclude,
}

impl Repeats {
    pub(crate) fn are_included(self, symbols: usize) -> bool {
        self == Self::Include || (self == Self::Auto && symbols < 4)
    }
}

choices!(Repeats, "rule for repeats": Auto = "auto", Include = "include", Exclude = "exclude");

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(alphabet: &str, lengths: Option<&str>) -> Result<(Vec<u64>, Vec<String>)> {
        let lengths = lengths.map(str::parse).transpose()?;
        let mut notices = Vec::new();
        let options = PatternOptions { lengths, ..PatternOptions::default() };
        let spaces = options.spaces(&alphabet.parse()?, &mut notices)?;
        Ok((spaces.iter().map(Space::count).collect(), notices))
    }

    #[test]
    fn the_default_is_the_papers_patterns() {
        assert_eq!(counts("1-9", None).unwrap().0, [9, 72, 576, 4608, 36_864, 294_912]);
        assert_eq!(counts("1-3", Some("4, 1-2")).unwrap().0, [3, 9, 81]);
    }

    #[test]
    fn too_many_patterns_cut_the_default_and_refuse_a_request() {
        let (counts_by_default, notices) = counts("a-z", None).unwrap();
        assert_eq!((counts_by_default.len(), notices.len()), (4, 1));
        assert!(matches!(counts("a-z", Some("7")), Err(Error::Limit(_))));
        for lengths in ["0", "9", "6-1", "", "1-99999999999999"] {
            assert!(counts("1-9", Some(lengths)).is_err(), "{lengths}");
        }
    }
}
