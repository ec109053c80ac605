//! How often each whole number occurs.

use std::collections::BTreeMap;

use serde::Serialize;

use super::tally::{NO_RETURN, Tally, Value};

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
    /// From the result of [`counts`], or a sum of such results.
    pub(super) fn new(counts: [Option<Counts>; 3], value: impl Fn(usize) -> T) -> Self {
        let [first_order_differences, repetition_distances, phase_lengths] =
            counts.map(|counts| Some(counts?.iter().map(|(at, n)| (at, value(n))).collect()));
        Self { first_order_differences, repetition_distances, phase_lengths }
    }
}

pub(super) fn counts(tally: &Tally) -> [Option<Counts>; 3] {
    [tally.differences().ok(), tally.gaps().ok().cloned(), tally.phases().ok().cloned()]
}

#[derive(Clone, Default)]
pub(super) struct Counts {
    least: i64,
    counts: Vec<usize>,
}

impl Counts {
    pub(super) fn starting_at(least: i64) -> Self {
        Self { least, counts: Vec::new() }
    }

    /// Counts values that are not negative.
    pub(super) fn of(values: impl Iterator<Item = i64>) -> Self {
        let mut counts = Self::default();
        values.for_each(|value| counts.add(value, 1));
        counts
    }

    pub(super) fn add(&mut self, value: i64, count: usize) {
        let at = (value - self.least) as usize;
        if at >= self.counts.len() {
            self.counts.resize(at + 16, 0);
        }
        self.counts[at] += count;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(value, count)| self.add(value, count));
    }

    pub(super) fn at(&self, value: i64) -> usize {
        self.counts.get((value - self.least) as usize).copied().unwrap_or(0)
    }

    /// Each value that occurs, in rising order, with its count.
    pub(super) fn iter(&self) -> impl Iterator<Item = (i64, usize)> {
        (self.least..).zip(self.counts.iter().copied()).filter(|&(_, count)| count > 0)
    }

    pub(super) fn total(&self) -> usize {
        self.counts.iter().sum()
    }

    pub(super) fn mean(&self) -> Value {
        let sum = self.iter().map(|(value, count)| value * count as i64).reduce(|a, b| a + b);
        Ok(sum.ok_or(NO_RETURN)? as f64 / self.total() as f64)
    }

    pub(super) fn median(&self) -> Value {
        let ranked = |rank: usize| {
            let mut passed = 0;
            let found = self.iter().find(|&(_, count)| {
                passed += count;
                passed > rank
            });
            found.map(|(value, _)| value as f64).ok_or(NO_RETURN)
        };
        Ok((ranked(self.total() / 2)? + ranked((self.total() - 1) / 2)?) / 2.0)
    }

    /// The smallest of the commonest values.
    pub(super) fn mode(&self) -> Value {
        let commonest = self.iter().max_by_key(|&(value, count)| (count, -value));
        commonest.map(|(value, _)| value as f64).ok_or(NO_RETURN)
    }
}
