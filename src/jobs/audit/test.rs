//! What a statistical test takes and gives.

use serde::Serialize;

use crate::base::words::percent;
use crate::stats::goodness::Fit;

pub(super) const TOO_FEW: &str = "too few draws";
pub(super) const CONSTANT: &str = "every draw is the same";

/// The draws of one usable reply.
#[derive(Clone, Copy)]
pub(super) struct List<'a, T> {
    pub reply: usize,
    pub draws: &'a [T],
}

/// One test of a group against a fair source.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Test {
    /// Such as `ks`.
    #[serde(skip)]
    pub name: &'static str,
    /// What it measures differs from test to test; the manual lists them.
    pub statistic: Option<f64>,
    /// The chance that a fair source departs as far.
    pub p: Option<f64>,
    /// The same, corrected for the group's number of tests.
    pub p_corrected: Option<f64>,
    /// Whether the corrected p is at most alpha.
    pub rejected: bool,
    /// The figure that `effect` speaks of.
    pub observed: Option<f64>,
    /// The same figure for a fair source.
    pub expected: Option<f64>,
    /// The size of the departure, in words.
    pub effect: Option<String>,
    /// Why the test was not made.
    pub reason: Option<String>,
}

/// A test or a part of one, or why it cannot be made.
pub(super) type Attempt<T = Test> = Result<T, &'static str>;

impl Test {
    pub(super) fn new(fit: Fit, observed: f64, expected: f64, effect: String) -> Self {
        Self {
            statistic: Some(fit.statistic),
            p: Some(fit.p),
            observed: Some(observed),
            expected: Some(expected),
            effect: Some(effect),
            ..Self::default()
        }
    }

    /// With an effect that reads "65% {what} (fair: 50%)".
    pub(super) fn of_share(fit: Fit, observed: f64, expected: f64, what: &str) -> Self {
        let effect = format!("{} {what} (fair: {})", percent(observed), percent(expected));
        Self::new(fit, observed, expected, effect)
    }
}
