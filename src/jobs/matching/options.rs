//! What to ask of a match.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::base::notice::job;
use crate::engine::distance::Precision;
use crate::engine::likelihood::Model;
use crate::engine::patterns::PatternOptions;
use crate::options::{choices, options};
use crate::stats::roc::Pairing;
use crate::{Corpus, Error, Method, Result};

options! {
    /// The default is every method, with the paper's settings.
    #[derive(Clone, Debug)]
    pub struct MatchOptions {
        /// `dls` (the published distance), `exact` (its baseline) or `lr` (the likelihood ratio).
        /// The default is these three.
        ///
        /// Results come in that order.
        #[option(name = "method", alias = "methods")]
        pub methods: Vec<Method>,
        /// Use response times too: adds `lr+timing` beside `lr`.
        pub timing: bool,
        /// The patterns of `dls` and `exact`.
        pub patterns: PatternOptions,
        /// fast rounds the scores of `dls` where a length has enough patterns. Distances then stay
        /// within 2 parts in 10,000.
        pub precision: Precision,
        /// The population for `lr`. Without it, one is fitted to the corpus without its labels.
        #[option(skip)]
        pub model: Option<Model>,
        /// Cut each sequence into two sessions, for data with one sequence a person.
        pub halves: bool,
        /// full also standardises again for each author left out, which takes far longer.
        pub jackknife: Jackknife,
        /// Count only pairs with one sequence from each of these sessions.
        #[option(value = "S1,S2")]
        pub between: Option<(String, String)>,
        /// Count pairs of different authors only where this column is equal.
        #[option(value = "COL")]
        pub impostors_within: Option<String>,
        /// List this many nearest neighbours of each sequence. CSV then holds them.
        #[option(alias = "neighbors")]
        pub neighbours: usize,
        /// Keeps the value of every pair, for [`Matching::comparisons`](super::Matching::comparisons).
        #[option(skip)]
        pub keep_pairs: bool,
        /// Also finds what only the figures need.
        #[option(skip)]
        pub(crate) shows_figures: bool,
        /// Leaves memory for the neighbours to be laid out as a table.
        #[option(skip)]
        pub(crate) shows_tables: bool,
        /// Leaves out the permutation test, and the advice on response times.
        #[option(skip)]
        pub(crate) rates_only: bool,
        /// The pairs that count, in place of those that `between` and `impostors_within` leave.
        #[option(skip)]
        pub(crate) pairing: Option<Pairing>,
    }
}

impl MatchOptions {
    /// The methods to run, in the order of the results.
    pub(crate) fn chosen(&self) -> impl Iterator<Item = Method> {
        Method::all().filter(|method| {
            self.methods.contains(method)
                || self.timing && method.uses_model()
                || self.methods.is_empty() && !method.definition().uses_timing
        })
    }

    pub(crate) fn uses_timing(&self) -> bool {
        self.chosen().any(|method| method.definition().uses_timing)
    }

    pub(super) fn scores_patterns(&self) -> bool {
        self.chosen().any(|method| method.pattern_score().is_some())
    }

    /// The corpus as it is to be matched.
    pub(crate) fn prepare<'a>(&self, corpus: &'a Corpus) -> Result<Cow<'a, Corpus>> {
        if self.halves {
            return corpus.halves().map(Cow::Owned);
        }
        if corpus.sequences().len() < 2 {
            return Err(Error::Request(format!(
                "there is only one sequence, and a match compares pairs. Give more files or rows; \
                 {} shows how the data was read.",
                job("inspect")
            )));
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

choices!(Jackknife, "kind of jackknife": Fixed = "fixed", Full = "full");
