//! The 95% intervals of the AUC, the equal error rate and rank-1, with the groups as the sample.
//!
//! Each is a score interval, as Wilson's is: it holds the rates from which the observed one is not
//! too many of their own standard errors. The jackknife gives the error at the observed rate.

use std::array;
use std::collections::BTreeSet;

use super::genuine::BANDS;
use super::{Genuine, Pairing, Tally};
use crate::stats::jackknife::Jackknifed;
use crate::stats::means::{TAIL, bisect, f_quantile};
use crate::stats::proportions::wilson;

struct Estimate {
    rate: f64,
    variance: f64,
    groups: usize,
    degrees_of_freedom: usize,
    /// The variance goes with this power of rate × (1 − rate).
    power: f64,
    /// It is never less than that of so many independent trials.
    max_trials: f64,
}

impl Estimate {
    fn new(rate: f64, variance: f64, groups: usize) -> Self {
        let degrees_of_freedom = groups - 1;
        Self { rate, variance, groups, degrees_of_freedom, power: 1.0, max_trials: f64::MAX }
    }

    fn interval(&self) -> [f64; 2] {
        let spread = |rate: f64| rate * (1.0 - rate);
        // Where no group differs from another, each counts as one trial.
        if self.variance < 1e-18 || spread(self.rate) <= 0.0 {
            return wilson(self.rate, self.groups as f64).into();
        }
        let t_squared = f_quantile(1.0 - 2.0 * TAIL, 1.0, self.degrees_of_freedom as f64);
        let is_inside = |rate: f64| {
            let scaled = |power| self.variance * (spread(rate) / spread(self.rate)).powf(power);
            // A mean of values from 0 to 1 varies no more than one of zeros and ones.
            let most = scaled(1.0).max(spread(rate) / self.groups as f64);
            let variance = scaled(self.power).min(most);
            (rate - self.rate).powi(2) <= t_squared * variance.max(spread(rate) / self.max_trials)
        };
        [0.0, 1.0].map(|outside| bisect(self.rate, outside, is_inside))
    }
}

/// Near 1, an AUC and its error both come from a few bad pairs, and a sample that lacks those looks
/// surer than it is. With a power of 1, intervals there cover in only 88% of simulated studies.
pub(super) const AUC_POWER: f64 = 1.6;

pub(crate) fn of_auc(auc: f64, error: f64, groups: usize, power: f64) -> [f64; 2] {
    Estimate { power, ..Estimate::new(auc, error * error, groups) }.interval()
}

/// To first order, leaving out a group moves the equal error rate by a mean of what it does to the
/// two rates at a fixed threshold. The rate of misses has the weight `slant` in that mean.
pub(super) fn of_eer(eer: f64, slant: f64, genuine: &Genuine, tally: &Tally) -> Option<[f64; 2]> {
    let rates = [&misses(eer, genuine), &false_matches(eer, tally)];
    let mean = Jackknifed::combine(&rates, |rates| slant * rates[0] + (1.0 - slant) * rates[1]);
    let estimate = Estimate::new(eer, mean.se()?.powi(2), mean.groups());
    // The floor is for samples with no miss. A weight of a half would give 4 trials a pair.
    let (max_trials, degrees_of_freedom) = (5.0 * genuine.count() as f64, 2 * (mean.groups() - 1));
    Some(Estimate { max_trials, degrees_of_freedom, ..estimate }.interval())
}

fn misses(rate: f64, genuine: &Genuine) -> Jackknifed {
    let first = genuine.sorted.get(((1.0 - rate) * genuine.count() as f64).round() as usize);
    let is_missed = |one: &&f64| first.is_some_and(|first| *one >= first);
    let of_group = |own: &Vec<f64>| (own.iter().filter(is_missed).count() as f64, own.len() as f64);
    Jackknifed::ratio(of_group(&genuine.sorted), genuine.of_group.iter().map(of_group))
}

/// The band that holds the threshold counts in part.
fn false_matches(rate: f64, tally: &Tally) -> Jackknifed {
    // Each pair is counted for two groups.
    let totals: [f64; BANDS] =
        array::from_fn(|band| tally.groups.iter().map(|own| own.by_band[band] as f64 / 2.0).sum());
    let impostors: f64 = totals.iter().sum();
    let mut left = rate * impostors;
    let accepted = totals.map(|total| {
        let part = left.min(total);
        left -= part;
        part / total.max(1.0)
    });
    let of_groups = tally.groups.iter().map(|own| {
        let by_band = own.by_band.iter().zip(accepted).map(|(&pairs, part)| pairs as f64 * part);
        (by_band.sum(), own.pairs() as f64)
    });
    Jackknifed::ratio((rate * impostors, impostors), of_groups)
}

/// Groups that are mistaken for each other fail together, so their covariance is added.
pub(super) fn of_rank1(
    credits: impl Iterator<Item = Option<f64>>,
    pairing: &Pairing,
    tally: &Tally,
) -> Option<[f64; 2]> {
    let (mut all, mut of_groups) = ((0.0, 0.0), vec![(0.0, 0.0); tally.groups.len()]);
    for (credit, &group) in credits.zip(&pairing.groups) {
        for sums in [&mut all, &mut of_groups[group]] {
            *sums = credit.map_or(*sums, |credit| (sums.0 + credit, sums.1 + 1.0));
        }
    }
    let rank1 = Jackknifed::ratio(all, of_groups.iter().copied());
    let (rate, error, groups) = (rank1.value?, rank1.se()?, rank1.groups());
    let mistakes = pairing.groups.iter().zip(&tally.mistaken_for);
    let mistakes = mistakes.map(|(&own, &(_, other))| (own.min(other), own.max(other)));
    let residual =
        |group: usize| of_groups.get(group).map_or(0.0, |own| (own.0 - rate * own.1) / all.1);
    let products =
        BTreeSet::from_iter(mistakes).into_iter().map(|(a, b)| residual(a) * residual(b));
    let covariance = 2.0 * products.sum::<f64>() * groups as f64 / (groups - 1) as f64;
    Some(Estimate::new(rate, error * error + covariance.max(0.0), groups).interval())
}
