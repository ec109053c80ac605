//! How well the eighth flip of a window is predicted from the seven before it.

use linfa::Dataset;
use linfa::traits::Fit;
use linfa_elasticnet::ElasticNet;
use ndarray::{Array1, Array2, ArrayView1, Axis, ShapeBuilder};

use super::counts::{Counts, Ngram, WINDOW};
use super::measures::{Measure, PEOPLE_MIN_MSE};
use crate::stats::jackknife::{Fold, Jackknifed};

const PAST: usize = WINDOW - 1;
/// The flips, their heads, their alternations, and their runs of each length.
const FEATURES: usize = PAST + 2 + PAST;
const FOLDS: usize = 5;
const MIN_WINDOWS: f64 = 30.0;
/// From one that keeps no feature to one that keeps nearly all. A tie goes to the stronger.
const PENALTIES: [f64; 6] = [0.5, 0.1, 0.03, 0.01, 0.003, 0.001];

/// The chance of heads that a model gives after each of the 128 pasts.
type Prediction = Array1<f64>;

/// The mean squared error on replies that neither the fit nor the choice of penalty has seen.
pub(super) fn error(batches: &[Counts], p: f64) -> Measure {
    let batches: Vec<&Counts> = batches.iter().filter(|batch| batch.total(WINDOW) > 0.0).collect();
    let losses = held_out_losses(&batches).unwrap_or_default();
    let (loss, windows) = losses.iter().fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    let value = (windows > 0.0).then(|| loss / windows);
    let folds = losses.iter().map(|one| Fold::Value((loss - one.0) / (windows - one.1))).collect();
    Measure::jackknifed("lasso_mse", Jackknifed { value, folds }, (0.0, 1.0), p * (1.0 - p))
        .with_people(PEOPLE_MIN_MSE, p)
}

/// Each batch's squared error and number of windows.
fn held_out_losses(batches: &[&Counts]) -> Option<Vec<(f64, f64)>> {
    let all = Counts::sum(batches.iter().copied());
    if batches.len() < 3 || all.total(WINDOW) < MIN_WINDOWS {
        return None;
    }
    let count = FOLDS.min(batches.len());
    let members = |fold: usize| batches.iter().copied().skip(fold).step_by(count);
    let folds: Vec<Counts> = (0..count).map(|fold| Counts::sum(members(fold))).collect();
    let features = features();
    // A fit without two folds serves the inner validation of both.
    let mut inner = vec![[0.0; PENALTIES.len()]; count];
    for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let training = Training::new(&all.without(&folds[a]).without(&folds[b]), &features);
        for (at, &penalty) in PENALTIES.iter().enumerate() {
            let prediction = training.fit(penalty)?;
            inner[a][at] += loss(&prediction, &folds[b]);
            inner[b][at] += loss(&prediction, &folds[a]);
        }
    }
    let mut losses = Vec::new();
    for (fold, inner) in inner.iter().enumerate() {
        let best = (0..PENALTIES.len()).min_by(|&a, &b| inner[a].total_cmp(&inner[b]))?;
        let prediction =
            Training::new(&all.without(&folds[fold]), &features).fit(PENALTIES[best])?;
        losses.extend(members(fold).map(|batch| (loss(&prediction, batch), batch.total(WINDOW))));
    }
    Some(losses)
}

fn loss(prediction: &Prediction, counts: &Counts) -> f64 {
    let loss = |(window, count): (Ngram, f64)| {
        count * (window.back(0) - prediction[window.past().bits]).powi(2)
    };
    counts.ngrams(WINDOW).map(loss).sum()
}

fn features() -> Array2<f64> {
    Array2::from_shape_fn((1 << PAST, FEATURES), |(bits, feature)| {
        let past = Ngram { bits, length: PAST };
        match feature.checked_sub(PAST) {
            None => past.back(feature),
            Some(0) => past.heads() as f64,
            Some(1) => past.alternations() as f64,
            Some(later) => past.runs().filter(|&run| run == later - 1).count() as f64,
        }
    })
}

/// Windows with the same past make one weighted row, so a fit costs the same for any sample.
struct Training {
    /// Every past's features, centred and scaled. The solver is silently wrong without centring.
    standard: Array2<f64>,
    heads: f64,
    rows: Dataset<f64, f64, ndarray::Ix1>,
}

impl Training {
    fn new(counts: &Counts, features: &Array2<f64>) -> Self {
        let total = counts.total(WINDOW);
        let (mut weights, mut heads) = (Array1::zeros(1 << PAST), Array1::<f64>::zeros(1 << PAST));
        for (window, count) in counts.ngrams(WINDOW) {
            weights[window.past().bits] += count / total;
            heads[window.past().bits] += window.back(0) * count / total;
        }
        let centred = features - &weights.dot(features);
        let spread = weights.dot(&centred.mapv(|x| x * x));
        let standard =
            centred * spread.mapv(|v: f64| if v > 1e-12 { v.sqrt().recip() } else { 0.0 });
        let seen: Vec<usize> = (0..1 << PAST).filter(|&past| weights[past] > 0.0).collect();
        // The solver averages over rows, and works down columns.
        let scale = |row: usize| (weights[seen[row]] * seen.len() as f64).sqrt();
        let records = Array2::from_shape_fn((seen.len(), FEATURES).f(), |(row, at)| {
            scale(row) * standard[(seen[row], at)]
        });
        let mean = heads.sum();
        let targets = Array1::from_shape_fn(seen.len(), |row| {
            scale(row) * (heads[seen[row]] / weights[seen[row]] - mean)
        });
        Self { standard, heads: mean, rows: Dataset::new(records, targets) }
    }

    fn fit(&self, penalty: f64) -> Option<Prediction> {
        let settings = ElasticNet::lasso().penalty(penalty).with_intercept(false);
        let model = settings.tolerance(1e-3).max_iterations(100).fit(&self.rows).ok()?;
        let chance =
            |past: ArrayView1<f64>| (self.heads + past.dot(model.hyperplane())).clamp(0.0, 1.0);
        Some(self.standard.map_axis(Axis(1), chance))
    }
}
