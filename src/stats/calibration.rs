//! From scores to likelihood ratios, and how good those are. Higher scores mean more alike.

use std::f64::consts::LN_2;

use linfa::prelude::*;
use linfa_logistic::LogisticRegression;
use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

/// The natural log of the likelihood ratio as a straight line in the score. It never falls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Logistic {
    pub slope: f64,
    pub intercept: f64,
}

impl Logistic {
    /// Logistic regression in which both kinds of pair weigh the same. `None` if one is missing.
    pub(crate) fn fit(genuine: &[f64], impostor: &[f64]) -> Option<Self> {
        // The solver takes no weights, so each kind is represented by equally many of its quantiles.
        const QUANTILES: usize = 2000;
        let (mut scores, mut same) = (Vec::new(), Vec::new());
        for (kind, is_genuine) in [(genuine, true), (impostor, false)] {
            let sorted = sorted(kind)?;
            let quantiles =
                |count| (0..count).map(move |at| (2 * at + 1) * kind.len() / (2 * count));
            // Platt's label smoothing: of n labels, a share of 1 / (n + 2) is flipped. Else a few
            // pairs that happen to be separated would give an infinite slope.
            let flipped = QUANTILES.div_ceil(kind.len() + 2);
            for (count, label) in [(QUANTILES - flipped, is_genuine), (flipped, !is_genuine)] {
                scores.extend(quantiles(count).map(|at| sorted[at]));
                same.resize(scores.len(), label);
            }
        }
        let flat = Self { slope: 0.0, intercept: 0.0 };
        let scores = Array2::from_shape_vec((same.len(), 1), scores).ok()?;
        let (centre, spread) = (scores.mean()?, scores.std(0.0));
        if spread < 1e-9 {
            return Some(flat);
        }
        let data = Dataset::new((scores - centre) / spread, Array1::from(same));
        let solver = LogisticRegression::default().alpha(0.01).gradient_tolerance(1e-3);
        let fitted = solver.fit(&data).ok()?;
        // It gives the odds of whichever class happened to be larger.
        let sign = if fitted.labels().pos.class { 1.0 } else { -1.0 };
        let slope = sign * fitted.params()[0] / spread;
        let intercept = sign * fitted.intercept() - slope * centre;
        Some(if slope > 0.0 { Self { slope, intercept } } else { flat })
    }

    pub(crate) fn at(&self, score: f64) -> f64 {
        self.slope * score + self.intercept
    }
}

/// The cost of natural log likelihood ratios in bits (Brümmer and du Preez, 2006): 0 is perfect,
/// and 1 is what saying nothing costs.
pub(crate) fn cllr(genuine: &[f64], impostor: &[f64]) -> Option<f64> {
    let cost = |logs: &[f64], sign: f64| {
        let softplus = |x: f64| x.max(0.0) + (-x.abs()).exp().ln_1p();
        let total: f64 = logs.iter().map(|log| softplus(sign * log)).sum();
        (!logs.is_empty()).then(|| total / logs.len() as f64)
    };
    Some((cost(genuine, -1.0)? + cost(impostor, 1.0)?) / (2.0 * LN_2))
}

/// The least [`cllr`] that any rising map of the scores could reach, by pooling adjacent violators.
pub(crate) fn min_cllr(genuine: &[f64], impostor: &[f64]) -> Option<f64> {
    if genuine.is_empty() || impostor.is_empty() {
        return None;
    }
    let shares = [1.0 / genuine.len() as f64, 1.0 / impostor.len() as f64];
    let mut pairs: Vec<_> = genuine.iter().map(|&score| (score, [shares[0], 0.0])).collect();
    pairs.extend(impostor.iter().map(|&score| (score, [0.0, shares[1]])));
    pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let add = |a: [f64; 2], b: [f64; 2]| [a[0] + b[0], a[1] + b[1]];
    let mut pools: Vec<[f64; 2]> = Vec::new();
    for tied in pairs.chunk_by(|a, b| a.0 == b.0) {
        let mut pool = tied.iter().fold([0.0; 2], |pool, pair| add(pool, pair.1));
        while let Some(lower) = pools.pop_if(|lower| lower[0] * pool[1] >= pool[0] * lower[1]) {
            pool = add(pool, lower);
        }
        pools.push(pool);
    }
    let cost = |own: f64, all: f64| if own > 0.0 { own * (all / own).log2() } else { 0.0 };
    Some(pools.iter().map(|&[g, i]| cost(g, g + i) + cost(i, g + i)).sum::<f64>() / 2.0)
}

/// The upper tail of some log likelihood ratios.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tail {
    /// A few (score, −log of the share above it), joined by straight lines.
    knots: Vec<(f64, f64)>,
    /// The slope after the last knot.
    decay: f64,
}

impl Tail {
    /// A true log likelihood ratio exceeds s for at most e⁻ˢ of impostors.
    pub(crate) fn of_true_ratios() -> Self {
        Self { knots: vec![(0.0, 0.0)], decay: 1.0 }
    }

    /// Follows the scores while five lie above, since fewer would pin the tail on an accident.
    /// From there it falls as it last did, but no faster than that of true ratios.
    pub(crate) fn of(scores: &[f64]) -> Option<Self> {
        let (sorted, count) = (sorted(scores)?, scores.len() as f64);
        let shares = std::iter::successors(Some(0.9), |share| Some(share * 0.7));
        let mut knots = vec![(sorted[0], 0.0)];
        for share in shares.take_while(|share| share * count >= 5.0) {
            let score = sorted[((1.0 - share) * count) as usize];
            knots.push((score.max(knots[knots.len() - 1].0 + 1e-6), -share.ln()));
        }
        if knots.len() == 1 {
            knots.push((sorted[scores.len() - 1] + 1e-6, (count + 1.0).ln()));
        }
        let (earlier, last) = (knots[knots.len().saturating_sub(7)], knots[knots.len() - 1]);
        Some(Self { knots, decay: ((last.1 - earlier.1) / (last.0 - earlier.0)).min(1.0) })
    }

    pub(crate) fn share_above(&self, score: f64) -> f64 {
        (-interpolate(&self.knots, self.decay, score)).exp()
    }

    pub(crate) fn score_at(&self, share: f64) -> f64 {
        let inverse: Vec<_> =
            self.knots.iter().map(|&(score, surprisal)| (surprisal, score)).collect();
        interpolate(&inverse, self.decay.recip(), -share.max(f64::MIN_POSITIVE).ln())
    }

    pub(crate) fn lowest_measured(&self) -> f64 {
        self.knots.last().map_or(1.0, |(_, surprisal)| (-surprisal).exp())
    }

    pub(crate) fn is_valid(&self) -> bool {
        !self.knots.is_empty()
            && self
                .knots
                .iter()
                .all(|(score, surprisal)| score.is_finite() && surprisal.is_finite())
            && self.knots.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1)
            && (f64::MIN_POSITIVE..=1.0).contains(&self.decay)
    }
}

/// Level before the first knot, and with `final_slope` after the last.
fn interpolate(knots: &[(f64, f64)], final_slope: f64, x: f64) -> f64 {
    let Some(below) = knots.iter().rposition(|knot| knot.0 <= x) else { return knots[0].1 };
    let (from, y) = knots[below];
    let slope = knots.get(below + 1).map_or(final_slope, |next| (next.1 - y) / (next.0 - from));
    y + slope * (x - from)
}

fn sorted(values: &[f64]) -> Option<Vec<f64>> {
    let mut values = values.to_vec();
    values.sort_unstable_by(f64::total_cmp);
    (!values.is_empty()).then_some(values)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, Normal};

    use super::*;

    fn normal(mean: f64, count: usize) -> Vec<f64> {
        let normal = Normal::new(mean, 1.0).unwrap();
        (0..count).map(|at| normal.inverse_cdf((at as f64 + 0.5) / count as f64)).collect()
    }

    #[test]
    fn the_ratio_rises_with_likeness_whichever_kind_is_commoner() {
        let (two, four) = ([2.0, 4.0], [0.0, 1.0, 1.5, 3.0]);
        for line in [Logistic::fit(&two, &four), Logistic::fit(&four.map(|x| x + 3.0), &two)] {
            let line = line.unwrap();
            assert!(line.at(0.0) < 0.0 && line.at(7.0) > 0.0, "{line:?}");
        }
    }

    #[test]
    fn two_normal_curves_give_their_known_ratio() {
        // N(2, 1) over N(0, 1) is exp(2x − 2), however many there are of each.
        for (genuine, impostor) in [(3000, 50_000), (50_000, 3000)] {
            let line = Logistic::fit(&normal(2.0, genuine), &normal(0.0, impostor)).unwrap();
            assert!((line.slope - 2.0).abs() < 0.03 && (line.intercept + 2.0).abs() < 0.03);
        }
    }

    #[test]
    fn separated_tied_and_missing_scores_give_no_wild_line() {
        assert!(Logistic::fit(&[1.0], &[0.0]).unwrap().at(1.0) < 1.0);
        assert_eq!(Logistic::fit(&[1.0], &[1.0]).unwrap().at(5.0), 0.0);
        assert_eq!(Logistic::fit(&[0.0], &[1.0]).unwrap().at(5.0), 0.0);
        assert_eq!(Logistic::fit(&[], &[1.0]), None);
    }

    #[test]
    fn costs_match_arithmetic_by_hand() {
        assert_eq!(cllr(&[0.0], &[0.0, 0.0]), Some(1.0));
        let three = 3f64.ln();
        assert!((cllr(&[three], &[three]).unwrap() - (16f64 / 3.0).log2() / 2.0).abs() < 1e-12);
        assert_eq!(min_cllr(&[2.0, 4.0], &[1.0, 3.0]), Some(0.5));
        assert_eq!(min_cllr(&[1.0], &[1.0, 1.0]), Some(1.0));
        assert_eq!((min_cllr(&[2.0], &[1.0]), cllr(&[], &[1.0])), (Some(0.0), None));
    }

    #[test]
    fn a_tail_gives_normal_quantiles_and_is_cautious_beyond_them() {
        let tail = Tail::of(&normal(0.0, 10_000)).unwrap();
        assert!((tail.score_at(0.01) - 2.326).abs() < 0.01);
        assert!((tail.share_above(1.645) - 0.05).abs() < 0.001);
        assert!(tail.score_at(1e-6) > 4.753 && tail.share_above(-9.0) == 1.0);
        assert!(Tail::of(&[1.0; 100]).unwrap().is_valid());
    }
}
