//! What to ask of a match.

use std::borrow::Cow;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::likelihood::Model;
use crate::patterns::PatternOptions;
use crate::{Corpus, Error, Method, Result};

/// The default is every method, with the paper's settings.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MatchOptions {
    /// Empty means all. Results come in the order `dls`, `exact`, `lr`.
    pub methods: Vec<Method>,
    /// The patterns of `dls` and `exact`.
    pub patterns: PatternOptions,
    /// The population for `lr`. Without it, one is fitted to the corpus without its labels.
    pub model: Option<Model>,
    /// Makes two sessions of each sequence first, as [`Corpus::halves`] does.
    pub halves: bool,
    /// How the standard errors are found.
    pub jackknife: Jackknife,
    /// Counts only pairs with one sequence from each of these sessions.
    pub between: Option<(String, String)>,
    /// Counts impostor pairs only where this attribute is equal.
    pub impostors_within: Option<String>,
    /// How many nearest neighbours to list for each sequence.
    pub neighbours: usize,
    /// Keeps the value of every pair, for [`Matching::comparisons`](super::Matching::comparisons).
    pub keep_pairs: bool,
}

impl MatchOptions {
    pub(crate) fn uses(&self, method: Method) -> bool {
        self.methods.is_empty() || self.methods.contains(&method)
    }

    /// The corpus as it is to be matched.
    pub(crate) fn prepare<'a>(&self, corpus: &'a Corpus) -> Result<Cow<'a, Corpus>> {
        if self.halves {
            return corpus.halves().map(Cow::Owned);
        }
        if corpus.sequences().len() < 2 {
            return Err(Error::Request(
                "there is only one sequence, and a match compares pairs. Give more files or rows; \
                 `cogprint inspect` shows how the data was read."
                    .into(),
            ));
        }
        Ok(Cow::Borrowed(corpus))
    }
}

/// What is done again when an author is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Jackknife {
    /// Only the AUC. The distances stay as they are.
    #[default]
    Fixed,
    /// The standardisation and the distances too, which takes one match for each author.
    Full,
}

impl FromStr for Jackknife {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_lowercase().as_str() {
            "fixed" => Ok(Self::Fixed),
            "full" => Ok(Self::Full),
            _ => Err(Error::Request(format!(
                "there is no jackknife \"{text}\". Choose fixed or full."
            ))),
        }
    }
}
