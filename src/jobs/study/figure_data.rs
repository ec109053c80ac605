//! The numbers behind the figures of the match, and the marked sequence of Fig. 1.

use std::collections::HashMap;

use serde::Serialize;

use super::design::{Design, unsupported};
use crate::jobs::explain::{self, Marking};
use crate::jobs::matching::{Accuracy, Comparison, Distributions};
use crate::stats::roc::Pairing;
use crate::{Method, Result};

const CANDIDATES_FOR_MARKING: usize = 20;
/// More rows than this could not be labelled.
const MAX_AUTHORS_IN_MAP: usize = 20;

/// The ROC curve of one method.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Roc {
    /// How the sequences were compared.
    pub method: Method,
    /// The pattern length; `None` for `lr`.
    pub length: Option<usize>,
    /// The area under the curve.
    pub auc: Option<f64>,
    /// The share of impostor pairs accepted, at up to 600 thresholds.
    pub false_match_rates: Vec<f64>,
    /// The share of genuine pairs accepted at each of them.
    pub true_match_rates: Vec<f64>,
}

impl Roc {
    pub(super) fn of(result: &Accuracy) -> Self {
        let (false_match_rates, true_match_rates) = result.evaluation.thinned_roc().unzip();
        let &Accuracy { method, length, auc, .. } = result;
        Self { method, length, auc, false_match_rates, true_match_rates }
    }
}

/// How often a sequence by the same author is among the most alike.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankCurve {
    /// How the sequences were compared.
    pub method: Method,
    /// The pattern length; `None` for `lr`.
    pub length: Option<usize>,
    /// The share of sequences with one among their nearest 1, 2, 3…
    pub shares: Vec<f64>,
}

impl RankCurve {
    pub(super) fn of(result: &Accuracy) -> Self {
        let &Accuracy { method, length, .. } = result;
        Self { method, length, shares: result.evaluation.ranks.clone() }
    }
}

/// Histograms of the genuine and the impostor pairs under one method.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PairHistograms {
    /// How the sequences were compared.
    pub method: Method,
    /// The pattern length; `None` for `lr`.
    pub length: Option<usize>,
    /// By how many standard deviations genuine pairs are more alike.
    pub cohens_d: Option<f64>,
    /// The middle of each bin: a distance, or a score of `lr`.
    pub centres: Vec<f64>,
    /// The share of the genuine pairs in each bin.
    pub genuine: Vec<f64>,
    /// The share of the impostor pairs in each bin.
    pub impostor: Vec<f64>,
}

impl PairHistograms {
    /// As yet without `cohens_d`.
    pub(super) fn of(pairs: &Comparison, pairing: &Pairing) -> Option<Self> {
        // Without a stage it cannot be cancelled, and so cannot fail.
        let found = Distributions::of(pairs.matcher(), &pairs.distances, pairing, None).ok()?;
        let Distributions { centres, genuine, impostor, .. } = found?;
        let (method, length) = (pairs.method(), pairs.length());
        Some(Self { method, length, cohens_d: None, centres, genuine, impostor })
    }
}

/// The `dls` distances from first to second sequences. Genuine pairs lie on the diagonal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HeatMap {
    /// The pattern length.
    pub length: usize,
    /// The first 20 authors who have both sequences.
    pub authors: Vec<String>,
    /// A row for each first sequence, and in it a column for each second one.
    pub distances: Vec<Vec<f64>>,
}

impl HeatMap {
    pub(super) fn of(comparison: &Comparison, design: &Design) -> Option<Self> {
        let pairs = &design.pairs[..design.pairs.len().min(MAX_AUTHORS_IN_MAP)];
        let author = |pair: &[usize; 2]| design.corpus.sequences()[pair[0]].author.clone();
        let row = |&[first, _]: &[usize; 2]| {
            pairs.iter().map(|&[_, second]| comparison.distances.get(first, second)).collect()
        };
        let (authors, distances) = pairs.iter().map(|pair| (author(pair), row(pair))).unzip();
        Some(Self { length: comparison.length()?, authors, distances }).filter(|_| pairs.len() > 1)
    }
}

/// A first sequence with its most frequent pattern marked: of the first few, the one that shows
/// both matches and variations best.
pub(super) fn marked_sequence(design: &Design) -> Result<Marking> {
    let alphabet = design.corpus.alphabet();
    // With few symbols a short pattern is one edit from nearly every stretch.
    let length = match alphabet.size() {
        2 => 10,
        3 => 6,
        4 | 5 => 5,
        _ => 4,
    };
    let mark = |&at: &usize| {
        let windows = || design.symbols(at).windows(length);
        let mut counts = HashMap::<&[u8], usize>::new();
        windows().for_each(|window| *counts.entry(window).or_default() += 1);
        let pattern = windows().max_by_key(|window| counts[window])?;
        Some(explain::mark(alphabet, &design.corpus.sequences()[at], pattern))
    };
    let markings = design.firsts.iter().filter_map(mark).take(CANDIDATES_FOR_MARKING);
    let clearest = markings.max_by_key(|one| one.matches.min(one.variations));
    clearest.map_or_else(|| unsupported(format!("no first sequence has {length} symbols")), Ok)
}
