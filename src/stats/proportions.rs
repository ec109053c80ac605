//! Shares of yes-or-no outcomes: their intervals and exact tests.

use statrs::distribution::{Binomial, DiscreteCDF};
use statrs::function::factorial::ln_binomial;

use super::means::normal_above;

/// The standard normal quantile that leaves 2.5% above it.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for a share observed in `trials`, which may be an effective number.
pub(crate) fn wilson(share: f64, trials: f64) -> (f64, f64) {
    let shrinkage = Z_95 * Z_95 / trials;
    let margin = (shrinkage * (share * (1.0 - share) + shrinkage / 4.0)).sqrt();
    let end =
        |margin: f64| ((share + shrinkage / 2.0 + margin) / (1.0 + shrinkage)).clamp(0.0, 1.0);
    (end(-margin).min(share), end(margin).max(share))
}

/// The probabilities of fewer hits and of more hits, each with half the probability of exactly `hits`.
///
/// These mid-p tails keep a test near its stated rate, where whole tails reject too seldom.
fn binomial_tails(hits: u64, trials: u64, probability: f64) -> Option<(f64, f64)> {
    let binomial = Binomial::new(probability, trials).ok().filter(|_| trials > 0)?;
    // The continued fraction behind the exact tails stops short for millions of trials.
    let variance = trials as f64 * probability * (1.0 - probability);
    if variance > 1e4 {
        let z = (hits as f64 - trials as f64 * probability) / variance.sqrt();
        return Some((normal_above(-z), normal_above(z)));
    }
    let before = hits.checked_sub(1);
    let (fewer, at_least) = before.map_or((0.0, 1.0), |n| (binomial.cdf(n), binomial.sf(n)));
    Some(((fewer + binomial.cdf(hits)) / 2.0, (at_least + binomial.sf(hits)) / 2.0))
}

/// The two-sided mid-p of an exact binomial test.
pub(crate) fn binomial_test(hits: u64, trials: u64, probability: f64) -> Option<f64> {
    binomial_tails(hits, trials, probability).map(|(fewer, more)| (2.0 * fewer.min(more)).min(1.0))
}

/// Fisher's two-sided exact test that two `(hits, trials)` have the same probability.
///
/// The one in statrs 0.19 is wrong past about 1,000 trials, and for p-values below 1e-13.
pub(crate) fn fisher(first: (u64, u64), second: (u64, u64)) -> Option<f64> {
    let hits = first.0 + second.0;
    let all = ln_binomial(first.1 + second.1, hits);
    let probability =
        |k: u64| (ln_binomial(first.1, k) + ln_binomial(second.1, hits - k) - all).exp();
    // Tables that are equally likely may differ by rounding.
    let observed = probability(first.0) * (1.0 + 1e-7);
    let tables = (hits.saturating_sub(second.1)..=hits.min(first.1)).map(probability);
    (first.1 > 0 && second.1 > 0).then(|| tables.filter(|&p| p <= observed).sum::<f64>().min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_matches_newcombes_examples() {
        let (low, high) = wilson(81.0 / 263.0, 263.0);
        assert!((low - 0.2553).abs() < 5e-5 && (high - 0.3662).abs() < 5e-5);
        let (low, high) = wilson(0.0, 20.0);
        assert!(low == 0.0 && (high - 0.1611).abs() < 5e-5);
    }

    #[test]
    fn exact_tests_match_arithmetic_by_hand() {
        // Nine or ten heads in ten: 2 × (10/2 + 1) / 1024.
        assert!((binomial_test(9, 10, 0.5).unwrap() - 12.0 / 1024.0).abs() < 1e-12);
        assert!((binomial_test(0, 2, 0.7).unwrap() - 0.09).abs() < 1e-12);
        // Fisher's tea tasting with one pair of cups wrong: (1 + 16 + 16 + 1) / 70.
        assert!((fisher((3, 4), (1, 4)).unwrap() - 34.0 / 70.0).abs() < 1e-12);
        // Sums of binomial coefficients in whole numbers.
        assert!((fisher((320, 600), (280, 600)).unwrap() / 2.430316e-02 - 1.0).abs() < 1e-6);
        assert!((fisher((90, 100), (10, 100)).unwrap() / 6.699175e-33 - 1.0).abs() < 1e-6);
        assert_eq!([binomial_test(0, 0, 0.5), fisher((0, 0), (1, 2))], [None, None]);
    }
}
