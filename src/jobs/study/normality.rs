//! The Kolmogorov–Smirnov test against a normal or log-normal distribution fitted to the sample.

use rand::Rng as _;
use rand_distr::StandardNormal;
use rayon::prelude::*;
use serde::Serialize;

use crate::stats::{describe, goodness, means};
use crate::{Context, Result};

const SIMULATIONS: u64 = 1999;
const MIN_VALUES: usize = 5;

/// How well a distribution fits the sample that its parameters were taken from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FittedKs {
    /// The largest gap between the two distribution functions.
    pub statistic: f64,
    /// From 1,999 simulated samples, each fitted anew (Lilliefors' test).
    pub p: f64,
    /// The paper's p, which ignores the fitting and is therefore too large.
    pub p_plain: f64,
}

/// `None` for fewer than five values, or values that do not vary.
pub(super) fn normal(values: &[f64], context: &Context) -> Result<Option<FittedKs>> {
    let cdf = fitted(values).filter(|_| values.len() >= MIN_VALUES);
    let Some(fit) = cdf.and_then(|cdf| goodness::ks(values, cdf)) else { return Ok(None) };
    let is_as_far = |run| {
        context.ensure_running()?;
        let draws = context.rng("fitted ks", run).sample_iter(StandardNormal);
        let mut sample: Vec<f64> = draws.take(values.len()).collect();
        sample.sort_unstable_by(f64::total_cmp);
        let shares = fitted(&sample).map(|cdf| sample.into_iter().map(cdf).collect::<Vec<_>>());
        Ok(u64::from(shares.is_some_and(|all| goodness::ks_distance(&all) >= fit.statistic)))
    };
    let as_far =
        context.install(|| (0..SIMULATIONS).into_par_iter().map(is_as_far).sum::<Result<u64>>())?;
    let p = (as_far + 1) as f64 / (SIMULATIONS + 1) as f64;
    Ok(Some(FittedKs { statistic: fit.statistic, p, p_plain: fit.p }))
}

/// Also `None` if a value is not positive, since no log-normal gives one.
pub(super) fn log_normal(values: &[f64], context: &Context) -> Result<Option<FittedKs>> {
    let logs: Option<Vec<f64>> = values.iter().map(|&one| (one > 0.0).then(|| one.ln())).collect();
    logs.map_or(Ok(None), |logs| normal(&logs, context))
}

/// The distribution function of the normal with the greatest likelihood.
fn fitted(values: &[f64]) -> Option<impl Fn(f64) -> f64 + use<>> {
    let (mean, n) = (describe::mean(values)?, values.len() as f64);
    let sd = (describe::variance(values)? * (n - 1.0) / n).sqrt();
    let cdf = move |value: f64| means::normal_above((mean - value) / sd);
    (!means::is_rounding(sd, mean.abs())).then_some(cdf)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `kstest` after `lognorm.fit(floc=0)`, and 400,000 normal samples drawn with NumPy.
    #[test]
    fn both_p_values_match_scipy() {
        let values = [0.4, 0.5, 0.55, 0.6, 0.62, 0.7, 0.75, 0.9, 1.0, 2.5, 3.0, 6.0];
        let fit = log_normal(&values, &Context::default()).unwrap().unwrap();
        assert!(
            (fit.statistic - 0.24420203).abs() < 1e-7 && (fit.p_plain - 0.405973).abs() < 1e-5,
            "{fit:?}"
        );
        assert!((fit.p - 0.051).abs() < 0.015, "{fit:?}");
    }

    #[test]
    fn only_the_simulated_p_rejects_at_its_stated_rate() {
        let fits = (0..300).map(|seed| {
            let context = Context::default().with_seed(seed);
            let draws = context.rng("sample", 0).sample_iter(StandardNormal);
            normal(&draws.take(10).collect::<Vec<f64>>(), &context).unwrap().unwrap()
        });
        let fits: Vec<FittedKs> = fits.collect();
        let rejected = |p: fn(&FittedKs) -> f64| fits.iter().filter(|fit| p(fit) <= 0.1).count();
        assert!((17..=45).contains(&rejected(|fit| fit.p)));
        assert!(rejected(|fit| fit.p_plain) < 3);
    }

    #[test]
    fn a_sample_that_cannot_be_fitted_has_no_test() {
        for values in [&[1.0, 2.0, 3.0][..], &[0.1; 9], &[0.0, 1.0, 2.0, 3.0, 4.0]] {
            assert_eq!(log_normal(values, &Context::default()).unwrap(), None);
        }
    }
}
