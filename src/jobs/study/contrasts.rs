//! The tests on AUCs: trend, baseline, stability and the gain of `lr`.
//!
//! Each statistic is jackknifed as a whole, since AUCs over the same authors are correlated.

use serde::Serialize;

use super::{Design, Interval, unsupported};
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
    pub(super) fn new(statistic: &Jackknifed) -> Result<Self> {
        let Some((value, se)) = statistic.value.zip(statistic.se()) else {
            return unsupported("its standard error needs three authors, two with two sequences");
        };
        Ok(Self { value, se, z: statistic.z(), p: statistic.p() })
    }

    pub(super) fn between(first: &Accuracy, second: &Accuracy) -> Result<Self> {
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
    /// The AUC at the longest length less that at the shortest.
    pub longest_less_shortest: Contrast,
}

/// Whether allowing for variations of a pattern beats counting its exact occurrences.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Baseline {
    /// `dls` at its best length.
    pub dls: Accuracy,
    /// `exact` at its best length.
    pub exact: Accuracy,
    /// The first AUC less the second.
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
    /// Short less long.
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
    /// The first AUC less the second; `None` with too few authors for its error.
    pub difference: Option<Contrast>,
}

pub(super) fn trend(interval: &Interval) -> Result<Trend> {
    let results: Vec<&Accuracy> = interval.of(Method::Dls).collect();
    let [shortest, .., longest] = results[..] else {
        return unsupported("it needs two pattern lengths. Give more --lengths");
    };
    let lengths: Vec<usize> = results.iter().filter_map(|one| one.length).collect();
    let centre = lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
    let offsets = || lengths.iter().map(|&length| length as f64 - centre);
    let spread: f64 = offsets().map(|offset| offset * offset).sum();
    // Measured from the first, equal AUCs give a slope of exactly zero.
    let slope = |aucs: &[f64]| {
        offsets().zip(aucs).map(|(x, auc)| x * (auc - aucs[0])).sum::<f64>() / spread
    };
    let slope = Contrast::new(&over_lengths(interval, slope))?;
    Ok(Trend { lengths, slope, longest_less_shortest: Contrast::between(longest, shortest)? })
}

pub(super) fn baseline(interval: &Interval) -> Result<Baseline> {
    let (dls, exact) = (best(interval, Method::Dls)?, best(interval, Method::Exact)?);
    let mut difference = Contrast::between(&dls, &exact)?;
    // On single symbols the two are one measure, and only rounding can part them.
    if (dls.length, exact.length) == (Some(1), Some(1)) {
        (difference.z, difference.p) = (None, None);
    }
    Ok(Baseline { dls, exact, difference, p_one_tailed: difference.z.map(means::normal_above) })
}

pub(super) fn lr_gain(interval: &Interval) -> Result<LrGain> {
    let (lr, dls) = (best(interval, Method::Lr)?, best(interval, Method::Dls)?);
    Ok(LrGain { difference: Contrast::between(&lr, &dls).ok(), lr, dls })
}

pub(super) fn stability(intervals: &[Interval], design: &Design) -> Result<Vec<Stability>> {
    if design.retests.is_empty() {
        return unsupported("no session is named as coming after a long interval. Use --retest");
    } else if intervals[0].retest.is_some() {
        return unsupported(
            "there is no short interval, which takes two sessions before the retest",
        );
    } else if intervals.len() == 1 {
        return unsupported("no author of the retest has an earlier sequence");
    }
    let mean = |interval| over_lengths(interval, |aucs| describe::mean(aucs).unwrap_or(f64::NAN));
    let short = mean(&intervals[0]);
    let against = |interval| {
        let (long, Interval { retest, .. }) = (mean(interval), interval);
        let difference = Contrast::new(&short.minus(&long))?;
        let retest = retest.clone().unwrap_or_default();
        Ok(Stability { retest, short: short.value, long: long.value, difference })
    };
    let (tested, untested): (Vec<_>, Vec<_>) =
        intervals[1..].iter().map(against).partition(Result::is_ok);
    if tested.is_empty() { untested } else { tested }.into_iter().collect()
}

fn best(interval: &Interval, method: Method) -> Result<Accuracy> {
    interval.best(method).cloned().map_or_else(|| unsupported(&format!("{method} did not run")), Ok)
}

fn over_lengths(interval: &Interval, statistic: impl Fn(&[f64]) -> f64) -> Jackknifed {
    let aucs: Vec<&Jackknifed> = interval.of(Method::Dls).map(|one| &one.evaluation.auc).collect();
    Jackknifed::combine(&aucs, statistic)
}
