//! Tests of a sample against a distribution.

mod kolmogorov;

use statrs::function::gamma::{checked_gamma_lr, checked_gamma_ur};

use super::means::normal_above;

/// A test statistic, and the chance of one as large if the distribution is right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fit {
    pub statistic: f64,
    pub p: f64,
}

/// Pearson's test of `(observed, expected)` counts, none of them fitted. Needs two cells.
pub(crate) fn chi_square(cells: impl IntoIterator<Item = (f64, f64)>) -> Option<Fit> {
    let terms = cells.into_iter().map(|(seen, expected)| (seen - expected).powi(2) / expected);
    let (cells, statistic) = terms.fold((0.0, 0.0), |(cells, sum), term| (cells + 1.0, sum + term));
    (cells >= 2.0 && statistic.is_finite())
        .then(|| Fit { statistic, p: chi_square_tail(statistic, cells - 1.0) })
}

/// The chance that a chi-square variable exceeds `statistic`.
pub(crate) fn chi_square_tail(statistic: f64, degrees: f64) -> f64 {
    checked_gamma_ur(degrees / 2.0, statistic / 2.0).map_or(1.0, |p| p.clamp(0.0, 1.0))
}

/// The chance that a standard normal variable is farther from zero than `z`.
pub(crate) fn normal_tails(z: f64) -> f64 {
    (2.0 * normal_above(z.abs())).min(1.0)
}

/// The chance that a Poisson variable with this mean reaches `count`.
pub(crate) fn poisson_tail(count: f64, mean: f64) -> f64 {
    if count <= 0.0 {
        1.0
    } else {
        checked_gamma_lr(count, mean).map_or(0.0, |p| p.clamp(0.0, 1.0))
    }
}

/// The two-sided Kolmogorov–Smirnov test, with the finite-sample distribution.
///
/// Its p holds for a continuous `cdf` that was not fitted to the values.
pub(crate) fn ks(values: &[f64], cdf: impl Fn(f64) -> f64) -> Option<Fit> {
    let mut shares: Vec<f64> = values.iter().map(|&value| cdf(value)).collect();
    if shares.is_empty() || shares.iter().any(|share| share.is_nan()) {
        return None;
    }
    shares.sort_unstable_by(f64::total_cmp);
    let statistic = ks_distance(&shares);
    Some(Fit { statistic, p: kolmogorov::tail(statistic, shares.len()) })
}

/// The largest gap between the distribution of sorted `shares` and Uniform(0, 1).
pub(crate) fn ks_distance(shares: &[f64]) -> f64 {
    let n = shares.len() as f64;
    let gap = |(i, share): (usize, &f64)| (share - i as f64 / n).max((i + 1) as f64 / n - share);
    shares.iter().enumerate().map(gap).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chi_square_agrees_with_scipy() {
        let fit =
            chi_square([16.0, 18.0, 16.0, 14.0, 12.0, 12.0].map(|n| (n, 88.0 / 6.0))).unwrap();
        assert!((fit.statistic - 2.0).abs() < 1e-12 && (fit.p - 0.849_145_036).abs() < 1e-8);
        assert_eq!(chi_square([(5.0, 5.0), (5.0, 5.0)]), Some(Fit { statistic: 0.0, p: 1.0 }));
        assert_eq!([chi_square([(5.0, 5.0)]), chi_square([(0.0, 0.0); 2])], [None, None]);
    }

    #[test]
    fn ks_takes_the_larger_gap_on_either_side_of_a_step() {
        // One value at 0.9: D = 0.9, as for any value outside (0.1, 0.9).
        let fit = ks(&[1.8], |value| value / 2.0).unwrap();
        assert!((fit.statistic - 0.9).abs() < 1e-12 && (fit.p - 0.2).abs() < 1e-12);
        assert!((ks(&[0.3, 0.1, 0.2], |value| value).unwrap().statistic - 0.7).abs() < 1e-12);
        assert_eq!(ks(&[], |value| value), None);
    }
}
