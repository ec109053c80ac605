//! Which recorded times say something about a person.

use crate::Sequence;
use crate::stats::describe::{mean, median, quantile};

/// Of a longer sequence only the first so many are read. By then the sampling error is small beside
/// the change between sessions.
pub(super) const MAX_INTERVALS: usize = 5000;
/// Each half must still give a spread and a few hesitations.
pub(super) const MIN_INTERVALS: usize = 20;
/// A quarter of the log intervals must lie this far from their median, so that a few pauses do not
/// make a machine's times usable. The steadiest person in the public corpora has about twice this.
pub(super) const MIN_SPREAD: f64 = 0.02;
/// The least effective number of different values, 1 / Σ share². With fewer, the features would
/// describe the rounding.
const MIN_VALUES: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unusable {
    Missing,
    Few,
    Zero,
    Constant,
    Coarse,
}

pub(crate) fn is_timed(sequence: &Sequence) -> bool {
    log_intervals(sequence).is_some()
}

/// The log of the interval before each response, if the times can be used.
pub(crate) fn log_intervals(sequence: &Sequence) -> Option<Vec<Option<f64>>> {
    checked(sequence.intervals.as_deref()?).ok()
}

/// A single interval of 0 is a double press or a gap in the record, and counts as missing.
pub(super) fn checked(intervals: &[Option<f32>]) -> Result<Vec<Option<f64>>, Unusable> {
    let intervals = &intervals[..intervals.len().min(MAX_INTERVALS)];
    let log = |time: &Option<f32>| time.filter(|&time| time > 0.0).map(|time| f64::from(time).ln());
    let logs: Vec<Option<f64>> = intervals.iter().map(log).collect();
    let known: Vec<f64> = logs.iter().flatten().copied().collect();
    match intervals.iter().flatten().count() {
        0 => Err(Unusable::Missing),
        recorded if 2 * known.len() < recorded => Err(Unusable::Zero),
        _ if known.len() < MIN_INTERVALS => Err(Unusable::Few),
        _ if quantile(&distances(&known).1, 0.75) < Some(MIN_SPREAD) => Err(Unusable::Constant),
        _ if effective_values(&known) < MIN_VALUES => Err(Unusable::Coarse),
        _ => Ok(logs),
    }
}

/// The median, and the mean distance from it.
pub(super) fn median_and_spread(logs: &[f64]) -> (f64, f64) {
    let (centre, distances) = distances(logs);
    (centre, mean(&distances).unwrap_or_default())
}

fn distances(logs: &[f64]) -> (f64, Vec<f64>) {
    let centre = median(logs).unwrap_or_default();
    (centre, logs.iter().map(|log| (log - centre).abs()).collect())
}

/// Values within half a percent count as one: the differences of a coarse clock are not exact.
fn effective_values(logs: &[f64]) -> f64 {
    let mut steps: Vec<i64> = logs.iter().map(|log| (200.0 * log).round() as i64).collect();
    steps.sort_unstable();
    let squares: f64 = steps.chunk_by(|a, b| a == b).map(|same| (same.len() as f64).powi(2)).sum();
    (logs.len() as f64).powi(2) / squares
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(count: usize, time: impl Fn(usize) -> f32) -> Option<Unusable> {
        checked(&Vec::from_iter((0..count).map(|at| Some(time(at))))).err()
    }

    #[test]
    fn each_kind_of_unusable_times_is_told() {
        let varied = |at: usize| 0.6 + 0.02 * (at % 13) as f32;
        assert_eq!(fault(100, varied), None);
        assert_eq!(fault(100, |at| if at % 10 == 0 { 0.0 } else { varied(at) }), None);
        assert_eq!(checked(&[None; 100]).err(), Some(Unusable::Missing));
        assert_eq!(fault(19, varied), Some(Unusable::Few));
        assert_eq!(fault(100, |_| 0.0), Some(Unusable::Zero));
        assert_eq!(fault(100, |at| 1.0 + 0.001 * (at % 7) as f32), Some(Unusable::Constant));
        let with_pauses =
            |at: usize| if at % 10 == 5 { 21.0 } else { 1.0 + 0.003 * (at % 7) as f32 };
        assert_eq!(fault(100, with_pauses), Some(Unusable::Constant));
        assert_eq!(
            fault(100, |at| (3.0 * varied(at)).round() + (at % 2) as f32),
            Some(Unusable::Coarse)
        );
    }
}
