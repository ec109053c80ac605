//! What a match finds.

use serde::{Deserialize, Serialize};

use super::{Comparison, Distributions, Jackknife, Precision};
use crate::engine::likelihood::Model;
use crate::engine::method::Matcher;
use crate::engine::patterns::{Costs, Repeats};
use crate::stats::jackknife::Jackknifed;
use crate::stats::roc::{Evaluation, Pairing};
use crate::{Method, Sequence};

/// The result of [`match_corpus`](super::match_corpus).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Matching {
    /// The instruction set that the kernels ran on.
    pub backend: String,
    /// What was matched.
    pub corpus: CorpusSummary,
    /// How it was matched.
    pub settings: Settings,
    /// One for each method and length.
    pub results: Vec<Accuracy>,
    /// The most alike pairs under different authors: by `lr` if it ran, else by the longest `dls`.
    pub closest_pairs: Vec<ClosePair>,
    /// Each sequence's most alike others by the same measure, if asked for.
    pub neighbours: Vec<Neighbour>,
    /// What the user should know.
    pub notices: Vec<String>,
    #[serde(skip)]
    pub(crate) labels: Vec<Label>,
    #[serde(skip)]
    pub(crate) pairing: Pairing,
    /// Where in `results` the measure of `closest_pairs` stands.
    #[serde(skip)]
    pub(crate) headline: usize,
    /// Of the headline measure, if figures are shown.
    #[serde(skip)]
    pub(crate) distributions: Option<Distributions>,
    #[serde(skip)]
    pub(crate) comparisons: Vec<Comparison>,
    /// That of `lr`, if it ran on this machine.
    #[serde(skip)]
    pub(crate) model: Option<Model>,
}

impl Matching {
    /// The sequences that were matched, in order.
    pub fn sequences(&self) -> &[Label] {
        &self.labels
    }

    /// The pairs behind each of `results`, if [`keep_pairs`](super::MatchOptions::keep_pairs) was set.
    pub fn comparisons(&self) -> &[Comparison] {
        &self.comparisons
    }
}

/// Names a sequence.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Label {
    /// Who made it.
    pub author: String,
    /// Which of the author's sequences it is.
    pub session: String,
}

impl Label {
    pub(crate) fn of(sequence: &Sequence) -> Self {
        Self { author: sequence.author.clone(), session: sequence.session.clone() }
    }
}

/// Two sequences that are filed under different authors, yet much alike.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClosePair {
    /// The author of one sequence.
    pub author_a: String,
    /// Its session.
    pub session_a: String,
    /// The author of the other.
    pub author_b: String,
    /// Its session.
    pub session_b: String,
    /// How they were compared.
    pub method: Method,
    /// The pattern length; `None` for `lr`.
    pub length: Option<usize>,
    /// Their distance, or for `lr` the model's log ratio before normalisation.
    pub value: f64,
    /// The chance that, among this many different people, some pair is at least as alike.
    pub p: Option<f64>,
    /// The share of the pairs by one author that are less alike.
    pub genuine_share: Option<f64>,
}

/// One of the sequences that are most like a given one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Neighbour {
    /// The author of the given sequence.
    pub author: String,
    /// Its session.
    pub session: String,
    /// 1 for the most alike.
    pub rank: usize,
    /// The author of the neighbour.
    pub neighbour_author: String,
    /// Its session.
    pub neighbour_session: String,
    /// Their distance, or their `lr` score.
    pub value: f64,
}

/// The size of what was matched.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CorpusSummary {
    /// Distinct authors. A sequence without a label counts as one.
    pub authors: usize,
    /// Sequences, after any halving.
    pub sequences: usize,
    /// The symbols.
    pub alphabet: Vec<String>,
    /// Pairs by one author that count.
    pub genuine_pairs: u64,
    /// Pairs by two authors that count.
    pub impostor_pairs: u64,
    /// Whether the data is marked as simulated.
    pub simulated: bool,
}

/// The options that the figures depend on.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// `include` or `exclude`, never `auto`.
    pub repeats: Repeats,
    /// The costs of the edit operations in `dls`.
    pub costs: Costs,
    /// The precision that was asked for.
    pub precision: Precision,
    /// The lengths at which `dls` ran in fast precision.
    pub fast_lengths: Vec<usize>,
    /// Whether `lr` took a model, and so did not fit one to the corpus.
    pub model_given: bool,
    /// Whether `lr+timing` had response times that it could use.
    pub timing: bool,
    /// Whether `lr` went by how often each value is given, and not by the choices.
    pub values: bool,
    /// Whether each sequence was cut in two.
    pub halves: bool,
    /// What was done again in each fold.
    pub jackknife: Jackknife,
    /// The two sessions that pairs had to span.
    pub between: Option<(String, String)>,
    /// The attribute that impostor pairs had to share.
    pub impostors_within: Option<String>,
}

/// How well one method tells the authors apart. A figure that the data cannot give is `None`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Accuracy {
    /// How the sequences were compared.
    pub method: Method,
    /// The pattern length; `None` for `lr`.
    pub length: Option<usize>,
    /// The chance that a pair by one author is more alike than a pair by two.
    pub auc: Option<f64>,
    /// Its standard error, from leaving out one author at a time.
    pub auc_se: Option<f64>,
    /// Its 95% interval. Like the others, it treats the authors as a sample.
    pub auc_ci: Option<[f64; 2]>,
    /// The p-value of doing better than chance, from shuffling the authors' labels.
    pub p_chance: Option<f64>,
    /// The error rate at which false matches and misses are equally common.
    pub eer: Option<f64>,
    /// Its 95% interval.
    pub eer_ci: Option<[f64; 2]>,
    /// The share of sequences whose nearest other one is by the same author.
    pub rank1: Option<f64>,
    /// Its 95% interval.
    pub rank1_ci: Option<[f64; 2]>,
    /// The share with such a one among their nearest five.
    pub rank5: Option<f64>,
    /// By how many standard deviations pairs by one author are more alike.
    pub cohens_d: Option<f64>,
    /// The AUC of `lr` minus this one.
    pub lr_gain: Option<f64>,
    /// The jackknife error of that difference.
    pub lr_gain_se: Option<f64>,
    #[serde(skip)]
    pub(crate) evaluation: Evaluation,
}

impl Accuracy {
    pub(crate) fn new(matcher: Matcher, evaluation: Evaluation, p_chance: Option<f64>) -> Self {
        Self {
            method: matcher.method,
            length: matcher.length,
            auc: evaluation.auc.value,
            auc_se: evaluation.auc.se(),
            auc_ci: evaluation.auc_ci(),
            p_chance: evaluation.auc.value.and(p_chance),
            eer: evaluation.eer,
            eer_ci: evaluation.eer_ci,
            rank1_ci: evaluation.auc.se().and(evaluation.rank1_ci),
            rank1: evaluation.ranks.first().copied(),
            rank5: evaluation.ranks.get(4).copied(),
            cohens_d: evaluation.cohens_d,
            lr_gain: None,
            lr_gain_se: None,
            evaluation,
        }
    }

    pub(crate) fn matcher(&self) -> Matcher {
        Matcher { method: self.method, length: self.length }
    }

    /// The result of `method` with the highest AUC; the shortest length if several have it.
    pub(crate) fn best(results: &[Self], method: Method) -> Option<&Self> {
        let of_method = results.iter().filter(|one| one.method == method);
        of_method.reduce(|best, one| if one.auc > best.auc { one } else { best })
    }

    /// The [best](Self::best) result of each method that has an AUC.
    pub(crate) fn best_of_each_method(results: &[Self]) -> Vec<&Self> {
        let best = Method::all().filter_map(|method| Self::best(results, method));
        best.filter(|one| one.auc.is_some()).collect()
    }

    /// This AUC minus the other, jackknifed as a difference.
    pub(crate) fn gain_over(&self, other: &Self) -> Jackknifed {
        self.evaluation.auc.minus(&other.evaluation.auc)
    }

    /// Gives every other result the gain of `lr` over it, if `lr` is among them.
    pub(crate) fn set_lr_gains(results: &mut [Self]) {
        let Some(lr) = Self::best(results, Method::Lr).cloned() else { return };
        for other in results.iter_mut().filter(|other| other.method != lr.method) {
            let gain = lr.gain_over(other);
            (other.lr_gain, other.lr_gain_se) = (gain.value, gain.se());
        }
    }
}
