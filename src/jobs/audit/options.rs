//! What the replies were asked for, and how to group them.

use std::str::FromStr;

use serde::Serialize;

use crate::base::notice::option;
use crate::base::{range, words};
use crate::options::{choices, options, parsed_values};
use crate::{Alphabet, Error, Result};

options! {
    /// What the replies were asked for, and how to group them.
    #[derive(Clone, Debug)]
    pub struct AuditOptions {
        /// What was asked for; uniform means decimals. Without it, that is inferred.
        pub kind: Option<Kind>,
        /// Audit separately by these columns, as in model,temperature. The file is always one.
        #[option(value = "COL,…")]
        pub by: Vec<String>,
        /// The two sides of a coin that are not heads and tails.
        #[option(skip)]
        pub alphabet: Option<Alphabet>,
        /// The chance of heads that was asked for. 1, true and yes count as heads.
        #[option(value = "CHANCE")]
        pub p: f64 = 0.5,
        /// How many flips or numbers were asked for. A list of another length is unusable.
        #[option(alias = "length")]
        pub flips: Option<usize>,
        /// The numbers that were allowed, as in 1..100. Without it: 0..1, or the whole numbers seen.
        #[option(value = "MIN..MAX", dash)]
        pub range: Option<Range>,
        /// The two columns that give each reply its own range.
        #[option(value = "MIN,MAX")]
        pub range_columns: Option<(String, String)>,
        /// list if the draws came one after another, separate if each came from a call of its own
        /// and their order means nothing. Without it, each reply is a list.
        pub draws: Option<Draws>,
        /// Equal bins for the chi-square test. The parsed replies then give each number's bin.
        pub bins: Option<usize>,
        /// The share of fair sources that a verdict may wrongly reject.
        #[option(value = "SHARE")]
        pub alpha: f64 = 0.05,
        /// Whether to fill [`Audit::by_temperature`](super::Audit::by_temperature) too.
        #[option(skip)]
        pub by_temperature: bool,
    }
}

/// What was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Heads and tails, or another pair.
    Coins,
    /// Whole numbers, all equally likely.
    Integers,
    /// Decimals, spread evenly over a range.
    Uniform,
}

/// How the draws of a group came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draws {
    /// One after another. If every reply is a single draw, the replies in order are the list.
    List,
    /// Each from a call of its own, however they were saved, so that their order means nothing.
    Separate,
}

/// The least and the greatest number allowed. It parses from `1..100`, `1-100` or `-5..10`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Range {
    /// The least.
    pub min: f64,
    /// The greatest.
    pub max: f64,
}

impl Range {
    /// Beyond this, neighbouring whole numbers cannot be told apart.
    const LARGEST: f64 = (1u64 << 53) as f64;

    /// An error unless `min` is below `max`.
    pub fn new(min: f64, max: f64) -> Result<Self> {
        if -Self::LARGEST <= min && min < max && max <= Self::LARGEST {
            return Ok(Self { min, max });
        }
        Err(Error::Request(format!(
            "{min} to {max} is not a range. Put the smaller number first, and keep both below 9e15."
        )))
    }

    /// An error if it is meant for whole numbers and its ends are not whole.
    pub(super) fn checked(self, kind: Kind) -> Result<Self> {
        let Self { min, max } = Self::new(self.min, self.max)?;
        if kind == Kind::Integers && (min.fract() != 0.0 || max.fract() != 0.0) {
            return Err(Error::Request(format!(
                "the range {min} to {max} does not end in whole numbers. Use {} for decimals.",
                option("kind").with("uniform")
            )));
        }
        Ok(self)
    }
}

impl FromStr for Range {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match range::number_ends(&text.replace(',', ".."), |end| end.parse().ok()) {
            Some((min, max)) => Self::new(min, max),
            None => Err(Error::Request(format!("\"{text}\" is not a range. Write it as 1..100."))),
        }
    }
}

impl Kind {
    /// What the draws are tested against, given a coin's chance of heads.
    pub(super) fn fair_source(self, p: f64) -> String {
        match self {
            Self::Coins if p == 0.5 => "a fair coin".into(),
            Self::Coins => format!("a coin with {} heads", words::percent(p)),
            _ => "a fair source".into(),
        }
    }

    pub(super) fn noun(self) -> &'static str {
        if self == Self::Coins { "flip" } else { "number" }
    }
}

choices!(Kind, "kind of draw":
    Coins = "coins" | "coin",
    Integers = "integers" | "integer",
    Uniform = "uniform" | "uniforms" | "decimals" | "decimal");

choices!(Draws, "way of drawing": List = "list", Separate = "separate");
parsed_values!(Range);

impl AuditOptions {
    pub(super) fn check(&self, kind: Kind) -> Result<()> {
        const MAX_BINS: usize = 10_000;
        let is_share = |value: f64| 0.0 < value && value < 1.0;
        let has_range = self.range.is_some() || self.range_columns.is_some();
        let [p, alpha, range, bins] =
            [option("p"), option("alpha"), option("range"), option("bins")];
        let fault = match self.bins {
            _ if !is_share(self.p) => {
                format!("{p} is {}. Give a chance above 0 and below 1, such as 0.7.", self.p)
            }
            _ if !is_share(self.alpha) => {
                format!(
                    "{alpha} is {}. Give a share above 0 and below 1, such as 0.05.",
                    self.alpha
                )
            }
            _ if self.flips == Some(0) => {
                format!("{} is 0. Give the number that was asked for.", option("flips"))
            }
            _ if self.range.is_some() && self.range_columns.is_some() => {
                format!("both {range} and {} are given. Keep one.", option("range-columns"))
            }
            Some(count) if !(2..=MAX_BINS).contains(&count) => {
                format!("{bins} is {count}. Give a number from 2 to {MAX_BINS}.")
            }
            count if kind == Kind::Coins && (has_range || count.is_some()) => {
                let integers = option("kind").with("integers");
                format!("coins have no range and no bins. Drop these options, or use {integers}.")
            }
            _ if kind != Kind::Coins && self.p != 0.5 => {
                let coins = option("kind").with("coins");
                format!(
                    "{p} is the chance of heads, and these are numbers. Drop it, or use {coins}."
                )
            }
            _ => return self.range.map_or(Ok(()), |range| range.checked(kind).map(drop)),
        };
        Err(Error::Request(fault))
    }
}

#[cfg(test)]
mod tests {
    use super::Range;

    #[test]
    fn ranges_are_read_in_the_usual_spellings() {
        for text in ["-5..10", "-5-10", "-5,10", "-5 to 10", "-5.0..1e1"] {
            assert_eq!(text.parse::<Range>().unwrap(), Range { min: -5.0, max: 10.0 }, "{text}");
        }
        for text in ["", "5", "10..5", "1..1", "a..b", "0..inf", "nan..1"] {
            assert!(text.parse::<Range>().is_err(), "{text}");
        }
    }
}
