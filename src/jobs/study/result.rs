//! What a study finds.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    Band, Baseline, ChunkShuffle, Familiar, HeatMap, Individuality, Interval, LrGain,
    PairHistograms, RankCurve, Roc, Screened, Sessions, Stability, Table1, Trend,
};
use crate::jobs::explain::Marking;
use crate::jobs::matching::Matching;
use crate::jobs::predict::Prediction;
use crate::{Alphabet, Corpus};

/// The analyses of one corpus. One that the data cannot support is `None`, and `left_out` says why.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Study {
    /// What was analysed.
    pub corpus: Studied,
    /// The parts that its sessions play.
    pub sessions: Sessions,
    /// The main numbers of all analyses, beside the paper's.
    pub values: Vec<Value>,
    /// Who may not have followed the instructions.
    pub screening: Screened,
    /// The paper's Table 1.
    pub table1: Option<Table1>,
    /// Fig. 1: a sequence with a pattern's matches and variations.
    pub marked_sequence: Option<Marking>,
    /// Fig. 2A, for each method at its best length and for `dls` at its longest.
    pub roc: Option<Vec<Roc>>,
    /// Fig. 2B. The other analyses of accuracy use the first interval.
    pub auc_by_length: Option<Vec<Interval>>,
    /// Whether the AUC grows with pattern length.
    pub trend: Option<Trend>,
    /// `dls` against `exact`.
    pub baseline: Option<Baseline>,
    /// The short interval against each long one.
    pub stability: Option<Vec<Stability>>,
    /// Fig. 3: preferences and inhibitions.
    pub individuality: Option<Individuality>,
    /// The paper's Table 2.
    pub table2: Option<Vec<Band>>,
    /// One test for each kind of familiar pattern.
    pub familiar: Option<Vec<Familiar>>,
    /// Predicting the next symbol from the author's other session, and from someone else's.
    pub prediction: Option<Prediction>,
    /// `lr` against `dls`.
    pub lr: Option<LrGain>,
    /// The genuine and impostor pairs of `dls` at its longest length, and of `lr`.
    pub distributions: Option<Vec<PairHistograms>>,
    /// For the same methods as `roc`.
    pub rank_curve: Option<Vec<RankCurve>>,
    /// The distances between some authors' first and second sequences.
    pub heat_map: Option<HeatMap>,
    /// What is left of the accuracy when longer patterns are destroyed.
    pub chunk_shuffle: Option<ChunkShuffle>,
    /// The reason for each analysis that is `None`, by the name of its field.
    pub left_out: BTreeMap<&'static str, String>,
    /// What the user should know.
    pub notices: Vec<String>,
    /// For the methods paragraph.
    #[serde(skip)]
    pub(crate) matching: Option<Matching>,
}

/// The corpus as it was analysed, after any exclusion and halving.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Studied {
    /// The number of authors.
    pub authors: usize,
    /// The number of sequences.
    pub sequences: usize,
    /// The symbols.
    pub alphabet: Alphabet,
    /// The length of the shortest sequence.
    pub shortest: usize,
    /// The length of the longest.
    pub longest: usize,
    /// Whether each sequence was cut in two.
    pub halves: bool,
    /// Whether the data is marked as simulated, and so says nothing about people.
    pub simulated: bool,
}

impl Studied {
    pub(super) fn of(corpus: &Corpus, halves: bool) -> Self {
        let (shortest, longest) = corpus.length_range();
        Self {
            authors: corpus.authors().len(),
            sequences: corpus.sequences().len(),
            alphabet: corpus.alphabet().clone(),
            shortest,
            longest,
            halves,
            simulated: corpus.is_simulated(),
        }
    }
}

/// One number of the study.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Value {
    /// The field of [`Study`] that it comes from.
    pub analysis: &'static str,
    /// What it is.
    pub quantity: String,
    /// For a difference between sessions, which is subtracted from which.
    pub contrast: Option<String>,
    /// The estimate, where the data gives one.
    pub value: Option<f64>,
    /// Its standard deviation between authors.
    pub sd: Option<f64>,
    /// Its standard error.
    pub se: Option<f64>,
    /// The t statistic of its test against zero.
    pub t: Option<f64>,
    /// The z statistic, if the test is a jackknife's.
    pub z: Option<f64>,
    /// The test's p-value: two-tailed, unless `quantity` says otherwise.
    pub p: Option<f64>,
    /// What the paper reported for its own participants, if anything.
    pub paper: Option<&'static str>,
    /// How many decimals are worth showing.
    #[serde(skip)]
    pub(crate) decimals: usize,
    /// What readers see in place of `quantity`.
    #[serde(skip)]
    pub(crate) label: Option<String>,
}
