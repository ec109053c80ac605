//! The ways to compare two sequences, and all that each must supply.
//!
//! Code elsewhere never tests for one method. It reads a field of the [`Definition`], or matches on
//! the [`Family`] with no wildcard, so that a method which it does not handle does not compile.

use serde::{Deserialize, Serialize};

use crate::options::{OptionValue, choices};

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

choices!(Method, "method": Dls = "dls", Exact = "exact", Lr = "lr");

pub(crate) struct Definition {
    pub family: Family,
    /// What it is, in plain words that follow its name in brackets.
    pub meaning: &'static str,
    /// What the value of a pair is called.
    pub value_name: &'static str,
    /// Whether a higher value means more alike.
    pub higher_is_alike: bool,
}

/// How the value of a pair is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// A distance between the scores of all patterns of one length.
    Patterns(PatternScore),
    /// A likelihood ratio under a population model.
    Likelihood,
}

/// How a pattern is scored in a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum PatternScore {
    /// By its edit distance from each stretch.
    EditDistance,
    /// By its rate of exact occurrences.
    Occurrences,
}

impl Method {
    pub(crate) const fn definition(self) -> Definition {
        match self {
            Self::Dls => Definition {
                family: Family::Patterns(PatternScore::EditDistance),
                meaning: "the published method, which scores near matches of patterns",
                value_name: "distance",
                higher_is_alike: false,
            },
            Self::Exact => Definition {
                family: Family::Patterns(PatternScore::Occurrences),
                meaning: "a baseline that counts exact matches of patterns",
                value_name: "distance",
                higher_is_alike: false,
            },
            Self::Lr => Definition {
                family: Family::Likelihood,
                meaning: "the likelihood ratio, from a model of each person's habits",
                value_name: "score",
                higher_is_alike: true,
            },
        }
    }

    /// Every method, in the order of results.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        Self::CHOICES.iter().filter_map(|name| name.parse().ok())
    }

    pub(crate) const fn family(self) -> Family {
        self.definition().family
    }

    /// For the first use in a finding: `lr (the likelihood ratio, …)`.
    pub(crate) fn explained(self) -> String {
        format!("{self} ({})", self.definition().meaning)
    }

    /// The name that `--method` takes.
    pub fn name(self) -> &'static str {
        self.as_str()
    }
}
