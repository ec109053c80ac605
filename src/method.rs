//! The ways to compare two sequences.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Error, Result, words};

/// A way to compare two sequences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// The published distance, from how nearly each pattern occurs (Damerau–Levenshtein score).
    Dls,
    /// The same distance, from how often each pattern occurs exactly.
    Exact,
    /// The likelihood ratio of a model of how a person picks the next symbol.
    Lr,
}

impl Method {
    pub(crate) const ALL: [Self; 3] = [Self::Dls, Self::Exact, Self::Lr];

    /// The name that `--method` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dls => "dls",
            Self::Exact => "exact",
            Self::Lr => "lr",
        }
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let names = Self::ALL.map(Self::name);
        let found = names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
        found.map(|index| Self::ALL[index]).ok_or_else(|| {
            let hint = words::did_you_mean(name, names);
            Error::Request(format!("there is no method \"{name}\". Choose dls, exact or lr.{hint}"))
        })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
