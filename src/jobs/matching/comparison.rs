//! The value of every pair under one method.

use serde::{Deserialize, Serialize};

use crate::Method;
use crate::engine::distance::Measure;
use crate::stats::pair_matrix::PairMatrix;

/// A method and, unless it is `lr`, a pattern length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Way {
    pub method: Method,
    pub length: Option<usize>,
}

impl Way {
    pub(crate) const LR: Self = Self { method: Method::Lr, length: None };

    pub(crate) fn of(measure: &Measure) -> Self {
        Self { method: measure.method, length: Some(measure.space.length()) }
    }

    /// Inside, lower always means more alike. Users see the score of `lr` with its own sign.
    pub(crate) fn shown(self, distance: f64) -> f64 {
        if self.method == Method::Lr { 0.0 - distance } else { distance }
    }
}

/// The value of every pair of sequences under one method and length.
#[derive(Clone, Debug)]
pub struct Comparison {
    way: Way,
    /// Lower means more alike, for `lr` too.
    pub(crate) distances: PairMatrix,
    /// What normalising added to the scores of each sequence.
    offsets: Vec<f64>,
}

impl Comparison {
    pub(super) fn by_distance(measure: &Measure, distances: PairMatrix) -> Self {
        Self { way: Way::of(measure), offsets: vec![0.0; distances.items()], distances }
    }

    pub(super) fn by_likelihood(mut scores: PairMatrix, offsets: Vec<f64>) -> Self {
        scores.values_mut().iter_mut().for_each(|score| *score = -*score);
        Self { way: Way::LR, distances: scores, offsets }
    }

    /// The distance of two different sequences before any normalisation.
    pub(super) fn unnormalised(&self, a: usize, b: usize) -> f64 {
        self.distances.get(a, b) + (self.offsets[a] + self.offsets[b])
    }

    pub(crate) fn way(&self) -> Way {
        self.way
    }

    /// How the sequences were compared.
    pub fn method(&self) -> Method {
        self.way.method
    }

    /// The pattern length; `None` for `lr`.
    pub fn length(&self) -> Option<usize> {
        self.way.length
    }

    /// The distance of two sequences (lower is more alike), or their `lr` score (higher is).
    ///
    /// They are numbered as in [`Matching::sequences`](super::Matching::sequences). The result is
    /// `None` past the last, and 0 for a sequence with itself.
    pub fn value(&self, a: usize, b: usize) -> Option<f64> {
        let distance = || if a == b { 0.0 } else { self.distances.get(a, b) };
        (a.max(b) < self.distances.items()).then(|| self.way.shown(distance()))
    }
}
