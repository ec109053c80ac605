//! Whether the numbers cover their range evenly.

use serde::Serialize;

use super::sample::{Sample, bin, extent};
use crate::jobs::audit::Range;
use crate::jobs::audit::test::{Attempt, TOO_FEW, Test};
use crate::stats::goodness::{self, Fit, normal_tails};

/// One bar of a histogram.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// Its lower end.
    pub from: f64,
    /// Its upper end. For whole numbers, that is its greatest value.
    pub to: f64,
    /// How many fell in it.
    pub count: usize,
    /// How many a fair source gives on average.
    pub expected: f64,
}

pub(super) const UNIT: Range = Range { min: 0.0, max: 1.0 };

/// Equal bins over `range`, for shares of it that should be uniform.
fn equal_bins(shares: &[f64], range: Range, bins: usize) -> Vec<Bin> {
    let edge = |at: usize| range.min + (range.max - range.min) * at as f64 / bins as f64;
    let expected = shares.len() as f64 / bins as f64;
    let mut all: Vec<Bin> =
        (0..bins).map(|at| Bin { from: edge(at), to: edge(at + 1), count: 0, expected }).collect();
    shares.iter().for_each(|&share| all[bin(share, UNIT, false, bins)].count += 1);
    all
}

/// Pearson's test of the bins, with the bin that departs most as its effect.
pub(super) fn test_bins(bins: &[Bin], what: impl Fn(&Bin) -> String) -> Attempt {
    let fit = goodness::chi_square(bins.iter().map(|bin| (bin.count as f64, bin.expected)))
        .ok_or(TOO_FEW)?;
    let departure = |bin: &Bin| (bin.count as f64 - bin.expected).abs() / bin.expected.sqrt();
    let worst = bins.iter().max_by(|a, b| departure(a).total_cmp(&departure(b))).ok_or(TOO_FEW)?;
    let total: f64 = bins.iter().map(|bin| bin.expected).sum();
    Ok(Test::of_share(fit, worst.count as f64 / total, worst.expected / total, &what(worst)))
}

/// Without the noise of binary fractions.
fn rounded(value: f64) -> f64 {
    format!("{value:.5e}").parse().ok().filter(|_| value.fract() != 0.0).unwrap_or(value)
}

impl Sample<'_> {
    /// The shares, with their rounding undone where it would shift the distribution noticeably.
    fn continuous_shares(&self) -> std::borrow::Cow<'_, [f64]> {
        self.jittered(0.05 / (self.len() as f64).sqrt())
    }

    /// At most so many equal bins. Where ranges differ, their ends are shares of the range.
    pub(super) fn histogram(&self, bins: usize) -> Vec<Bin> {
        let range = self.common_range();
        if !self.whole {
            return equal_bins(&self.continuous_shares(), range.unwrap_or(UNIT), bins);
        }
        let bins = bins.min(self.min_extent() as usize);
        let mut all = equal_bins(&[], UNIT, bins);
        // The first whole value of a bin, counted from the start of the range.
        let edge = |at: usize, range: Range| (at as f64 * extent(range, true) / bins as f64).ceil();
        let mut lists = self.lists.iter();
        for ranges in self.ranges.chunk_by(|a, b| a == b) {
            let count: usize = lists.by_ref().take(ranges.len()).map(|list| list.draws.len()).sum();
            for (at, bin) in all.iter_mut().enumerate() {
                let values = edge(at + 1, ranges[0]) - edge(at, ranges[0]);
                bin.expected += count as f64 * values / extent(ranges[0], true);
            }
        }
        self.values().for_each(|(value, range)| all[bin(value, range, true, bins)].count += 1);
        if let Some(range) = range {
            for (at, bin) in all.iter_mut().enumerate() {
                (bin.from, bin.to) =
                    (range.min + edge(at, range), range.min + edge(at + 1, range) - 1.0);
            }
        }
        all
    }

    /// Four bins for decimals, and for whole numbers one a value if there are enough draws.
    pub(super) fn chi_square(&self, bins: Option<usize>) -> Attempt {
        const MAX_VALUES: usize = 1001;
        let (values, has_range) = (self.min_extent() as usize, self.common_range().is_some());
        let bins = bins.unwrap_or(match self.whole {
            false => 4,
            true if has_range && values <= self.len().min(MAX_VALUES) => values,
            true => (self.len() / 5).clamp(2, 10),
        });
        let bins = self.histogram(bins);
        if bins.len() > self.len() {
            return Err("fewer draws than bins");
        }
        test_bins(&bins, |bin| match (rounded(bin.from), rounded(bin.to)) {
            (from, to) if !has_range => format!("lie at {from} to {to} of their range"),
            (from, to) if from == to => format!("fall on {from}"),
            (from, to) => format!("lie from {from} to {to}"),
        })
    }

    pub(super) fn ks(&self) -> Attempt {
        let mut shares = self.continuous_shares().into_owned();
        shares.sort_unstable_by(f64::total_cmp);
        let fit = goodness::ks(&shares, |share| share).ok_or(TOO_FEW)?;
        let n = shares.len() as f64;
        let step =
            |(at, &share): (usize, &f64)| [at, at + 1].map(|below| (below as f64 / n, share));
        let steps = shares.iter().enumerate().flat_map(step);
        let (below, share) =
            steps.max_by(|a, b| (a.0 - a.1).abs().total_cmp(&(b.0 - b.1).abs())).ok_or(TOO_FEW)?;
        let what = match self.common_range() {
            Some(range) => format!("lie below {:.3}", range.min + share * extent(range, false)),
            None => format!("lie in the lowest {share:.3} of their range"),
        };
        Ok(Test::of_share(fit, below, share, &what))
    }

    /// Whole numbers have no KS test, so this finds a bias to one end.
    pub(super) fn mean(&self) -> Attempt {
        let n = self.len() as f64;
        let variance: f64 =
            self.values().map(|(_, range)| (1.0 - extent(range, true).powi(-2)) / 12.0).sum();
        let z = self.shares.iter().map(|share| share - 0.5).sum::<f64>() / variance.sqrt();
        let mean = self.values().map(|(value, _)| value).sum::<f64>() / n;
        let fair = self.values().map(|(_, range)| (range.min + range.max) / 2.0).sum::<f64>() / n;
        let effect = format!("the mean is {mean:.2} (fair: {fair:.2})");
        Ok(Test::new(Fit { statistic: z, p: normal_tails(z) }, mean, fair, effect))
    }

    /// Whether the KS p-values of many samples are uniform: of each reply, or of stretches of a
    /// few long ones.
    pub(super) fn p_values(&self, histogram: &mut Vec<Bin>) -> Attempt {
        const MIN_SAMPLES: usize = 10;
        const MAX_SAMPLES: usize = 1000;
        let are_samples = self.lists.len() >= MIN_SAMPLES && self.len() >= 10 * self.lists.len();
        let size = if are_samples { self.len() / self.lists.len() } else { 50 };
        let size = size.max(self.len() / MAX_SAMPLES);
        if self.len() < MIN_SAMPLES * size {
            return Err("needs 10 replies of 10 numbers, or 500 numbers");
        }
        let p = |sample| Some(goodness::ks(sample, |share| share)?.p);
        let shares = self.continuous_shares();
        let p_values: Vec<f64> = shares.chunks_exact(size).filter_map(p).collect();
        let fit = goodness::ks(&p_values, |p| p).ok_or(TOO_FEW)?;
        *histogram = equal_bins(&p_values, UNIT, 10);
        let high = p_values.iter().filter(|&&p| p > 0.5).count() as f64 / p_values.len() as f64;
        let what = format!("of {} samples have a KS p above 0.5", p_values.len());
        Ok(Test::of_share(fit, high, 0.5, &what))
    }
}
