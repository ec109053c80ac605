//! How often each whole number occurs.

use std::collections::BTreeMap;

use serde::Serialize;

/// The histograms of a sequence (counts), or of chance (mean counts). A value that never occurs
/// is left out, and a histogram is `None` where the sequence is too short or has no order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Histograms<T> {
    /// The steps from each symbol to the next, and from the last to the first.
    pub first_order_differences: Option<BTreeMap<i64, T>>,
    /// The distances between successive occurrences of a symbol; an immediate repeat is 1.
    pub repetition_distances: Option<BTreeMap<i64, T>>,
    /// The distances between successive turning points, once equal neighbours are merged.
    pub phase_lengths: Option<BTreeMap<i64, T>>,
}

impl<T> Histograms<T> {
    /// From the counts of one sequence, or their sums over several.
    pub(super) fn new(counts: [Option<Counts>; 3], value: impl Fn(usize) -> T) -> Self {
        let [first_order_differences, repetition_distances, phase_lengths] =
            counts.map(|counts| Some(counts?.iter().map(|(at, n)| (at, value(n))).collect()));
        Self { first_order_differences, repetition_distances, phase_lengths }
    }
}

/// Values this far from the first are counted in a map. One gap may be as long as the sequence.
const MAX_DENSE: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct Counts {
    first: i64,
    dense: Vec<usize>,
    sparse: BTreeMap<i64, usize>,
}

impl Counts {
    pub(super) fn starting_at(first: i64) -> Self {
        Self { first, ..Self::default() }
    }

    /// Counts values that are not negative.
    pub(super) fn of(values: impl Iterator<Item = i64>) -> Self {
        let mut counts = Self::default();
        values.for_each(|value| counts.add(value, 1));
        counts
    }

    pub(super) fn add(&mut self, value: i64, count: usize) {
        let at = (value - self.first) as usize;
        if at >= self.dense.len() && at < MAX_DENSE {
            self.dense.resize(MAX_DENSE.min(at + 16), 0);
        }
        *self.dense.get_mut(at).unwrap_or_else(|| self.sparse.entry(value).or_default()) += count;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(value, count)| self.add(value, count));
    }

    pub(super) fn at(&self, value: i64) -> usize {
        *self.dense.get((value - self.first) as usize).or(self.sparse.get(&value)).unwrap_or(&0)
    }

    /// Each value that occurs, in rising order, with its count.
    pub(super) fn iter(&self) -> impl Iterator<Item = (i64, usize)> {
        let dense = (self.first..).zip(self.dense.iter().copied()).filter(|&(_, count)| count > 0);
        dense.chain(self.sparse.iter().map(|(&value, &count)| (value, count)))
    }

    pub(super) fn total(&self) -> usize {
        self.dense.iter().chain(self.sparse.values()).sum()
    }

    pub(super) fn mean(&self) -> Option<f64> {
        let sum = self.iter().map(|(value, count)| value * count as i64).reduce(|a, b| a + b);
        Some(sum? as f64 / self.total() as f64)
    }

    pub(super) fn median(&self) -> Option<f64> {
        let ranked = |rank: usize| {
            let mut passed = 0;
            let found = self.iter().find(|&(_, count)| {
                passed += count;
                passed > rank
            });
            Some(found?.0 as f64)
        };
        Some((ranked(self.total() / 2)? + ranked((self.total() - 1) / 2)?) / 2.0)
    }

    /// The smallest of the commonest values.
    pub(super) fn mode(&self) -> Option<f64> {
        Some(self.iter().max_by_key(|&(value, count)| (count, -value))?.0 as f64)
    }
}
