//! The tests on AUCs: trend, baseline, stability and the gain of `lr`.
//!
//! Each statistic is jackknifed as a whole, since AUCs over the same authors are correlated.

use serde::Serialize;

use super::accuracy::Interval;
use super::design::{Design, unsupported};
use crate::base::notice::option;
use crate::jobs::matching::Accuracy;
use crate::stats::jackknife::Jackknifed;
use crate::stats::{describe, means};
use crate::{Method, Result};

/// A difference or slope of AUCs, tested against zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Contrast {
    /// The estimate.
    pub value: f64,
    /// Its jackknife standard error.
    pub se: f64,
    /// `None`, like `p`, if the error is zero.
    pub z: Option<f64>,
    /// The two-tailed p-value.
    pub p: Option<f64>,
}

impl Contrast {
    /// `None` with too few authors for a standard error.
    pub(super) fn new(statistic: &Jackknifed) -> Option<Self> {
        let (value, se) = statistic.value.zip(statistic.se())?;
        Some(Self { value, se, z: statistic.z(), p: statistic.p() })
    }

    fn between(first: &Accuracy, second: &Accuracy) -> Option<Self> {
        Self::new(&first.gain_over(second))
    }
}

/// Whether longer patterns tell authors apart better.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trend {
    /// The pattern lengths, from the shortest.
    pub lengths: Vec<usize>,
    /// The least-squares slope of the AUC of `dls` on pattern length.
    pub slope: Contrast,
    /// The AUC at the longest length minus that at the shortest.
    pub longest_less_shortest: Contrast,
}

/// Whether allowing for variations of a pattern is better than counting its exact occurrences.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Baseline {
    /// `dls` at its best length.
    pub dls: Accuracy,
    /// `exact` at its best length.
    pub exact: Accuracy,
    /// The first AUC minus the second.
    pub difference: Contrast,
    /// The p-value of `dls` being better.
    pub p_one_tailed: Option<f64>,
}

/// Whether accuracy lasts over a long interval.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stability {
    /// The session after the long interval.
    pub retest: String,
    /// The AUC of `dls` over the short interval, averaged over pattern lengths.
    pub short: Option<f64>,
    /// The same over the long interval.
    pub long: Option<f64>,
    /// Short minus long.
    pub difference: Contrast,
}

/// The likelihood-ratio matcher, which the paper does not have, against the paper's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LrGain {
    /// The accuracy of `lr`.
    pub lr: Accuracy,
    /// `dls` at its best length.
    pub dls: Accuracy,
    /// The first AUC minus the second; `None` with too few authors for its error.
    pub difference: Option<Contrast>,
}

pub(super) fn trend(interval: &Interval) -> Result<Trend> {
    let results: Vec<&Accuracy> = interval.of(Method::Dls).collect();
    let [shortest, .., longest] = results[..] else {
        return unsupported(format!(
            "it needs two pattern lengths. Give more {}",
            option("lengths")
        ));
    };
    let lengths: Vec<usize> = results.iter().filter_map(|one| one.length).collect();
    let centre = lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
    let offsets = || lengths.iter().map(|&length| length as f64 - centre);
    let spread: f64 = offsets().map(|offset| offset * offset).sum();
    // Measured from the first, equal AUCs give a slope of exactly zero.
    let slope = |aucs: &[f64]| {
        offsets().zip(aucs).map(|(x, auc)| x * (auc - aucs[0])).sum::<f64>() / spread
    };
    let slope = required(Contrast::new(&over_lengths(interval, slope)))?;
    let longest_less_shortest = required(Contrast::between(longest, shortest))?;
    Ok(Trend { lengths, slope, longest_less_shortest })
}

pub(super) fn baseline(interval: &Interval) -> Result<Baseline> {
    let (dls, exact) = (best(interval, Method::Dls)?, best(interval, Method::Exact)?);
    let mut difference = required(Contrast::between(&dls, &exact))?;
    // On single symbols the two are one measure, and only rounding can make them differ.
    if (dls.length, exact.length) == (Some(1), Some(1)) {
        (difference.z, difference.p) = (None, None);
    }
    Ok(Baseline { dls, exact, difference, p_one_tailed: difference.z.map(means::normal_above) })
}

pub(super) fn lr_gain(interval: &Interval) -> Result<LrGain> {
    let (lr, dls) = (best(interval, Method::Lr)?, best(interval, Method::Dls)?);
    Ok(LrGain { difference: Contrast::between(&lr, &dls), lr, dls })
}

/// A retest that cannot be tested, while others can, is named in a notice.
pub(super) fn stability(
    intervals: &[Interval],
    design: &Design,
    notices: &mut Vec<String>,
) -> Result<Vec<Stability>> {
    if design.retests.is_empty() {
        let retest = option("retest");
        return unsupported(format!("no session is marked as a retest. Name one with {retest}"));
    } else if intervals[0].retest.is_some() {
        return unsupported("it needs two sessions before the retest, for the short interval");
    }
    let mean = |interval| over_lengths(interval, |aucs| describe::mean(aucs).unwrap_or(f64::NAN));
    let short = mean(&intervals[0]);
    let (mut tested, mut reasons) = (Vec::new(), Vec::new());
    for retest in design.retests.iter().cloned() {
        let long = intervals.iter().find(|one| one.retest.as_ref() == Some(&retest)).map(mean);
        match long.map(|long| (long.value, Contrast::new(&short.minus(&long)))) {
            Some((long, Some(difference))) => {
                tested.push(Stability { retest, short: short.value, long, difference });
            }
            Some(_) => reasons.push(format!("at retest {retest}, {NO_ERROR}")),
            None => reasons.push(format!("at retest {retest}, no author has an earlier sequence")),
        }
    }
    if tested.is_empty() {
        return unsupported(reasons.join("; "));
    }
    notices.extend(reasons.iter().map(|reason| format!("stability is not tested: {reason}.")));
    Ok(tested)
}

const NO_ERROR: &str = "the standard error needs three authors, two with two sequences";

fn required(contrast: Option<Contrast>) -> Result<Contrast> {
    contrast.map_or_else(|| unsupported(NO_ERROR), Ok)
}

fn best(interval: &Interval, method: Method) -> Result<Accuracy> {
    interval.best(method).cloned().map_or_else(|| unsupported(format!("{method} did not run")), Ok)
}

fn over_lengths(interval: &Interval, statistic: impl Fn(&[f64]) -> f64) -> Jackknifed {
    let aucs: Vec<&Jackknifed> = interval.of(Method::Dls).map(|one| &one.evaluation.auc).collect();
    Jackknifed::combine(&aucs, statistic)
}
