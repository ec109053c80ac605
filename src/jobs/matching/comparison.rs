//! The value of every pair under one method.

use crate::Method;
use crate::engine::method::Matcher;
use crate::stats::pair_matrix::PairMatrix;

/// The value of every pair of sequences under one method and length.
#[derive(Clone, Debug)]
pub struct Comparison {
    matcher: Matcher,
    /// Lower means more alike, for `lr` too.
    pub(crate) distances: PairMatrix,
    /// What normalising added to the scores of each sequence, if the method does that.
    offsets: Option<Vec<f64>>,
}

impl Comparison {
    pub(super) fn new(matcher: Matcher, mut values: PairMatrix, offsets: Option<Vec<f64>>) -> Self {
        if matcher.method.definition().higher_is_alike {
            values.values_mut().iter_mut().for_each(|score| *score = -*score);
        }
        Self { matcher, distances: values, offsets }
    }

    pub(super) fn is_normalised(&self) -> bool {
        self.offsets.is_some()
    }

    /// The distance of two different sequences before any normalisation.
    pub(super) fn unnormalised(&self, a: usize, b: usize) -> f64 {
        self.distances.get(a, b) + self.offsets.as_ref().map_or(0.0, |of| of[a] + of[b])
    }

    pub(crate) fn matcher(&self) -> Matcher {
        self.matcher
    }

    /// How the sequences were compared.
    pub fn method(&self) -> Method {
        self.matcher.method
    }

    /// The pattern length; `None` for `lr`.
    pub fn length(&self) -> Option<usize> {
        self.matcher.length
    }

    /// The distance of two sequences (lower is more alike), or their `lr` score (higher is).
    ///
    /// They are numbered as in [`Matching::sequences`](super::Matching::sequences). The result is
    /// `None` past the last, and 0 for a sequence with itself.
    pub fn value(&self, a: usize, b: usize) -> Option<f64> {
        let distance = || if a == b { 0.0 } else { self.distances.get(a, b) };
        (a.max(b) < self.distances.items()).then(|| self.matcher.shown(distance()))
    }
}
