//! The rows of the coin table, each with its interval and its reference values.

use serde::Serialize;

use super::counts::{Counts, Ngram, WINDOW};
use crate::stats::jackknife::{Fold, Jackknifed};
use crate::stats::means::{TAIL, f_quantile};
use crate::stats::proportions::wilson;

/// What Van Koevering and Kleinberg give for people.
pub(super) const PEOPLE_FIRST_HEADS: f64 = 0.8;
const PEOPLE_ALTERNATION: f64 = 0.6;
pub(super) const PEOPLE_MIN_MSE: f64 = 0.24;

/// One statistic of the coin table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Measure {
    /// Such as `alternation_rate`, `run_ratio_3` or `ngram_HTH`.
    pub name: String,
    /// Its value in this group.
    pub value: Option<f64>,
    /// The lower end of its 95% interval.
    pub low: Option<f64>,
    /// The upper end.
    pub high: Option<f64>,
    /// Its value for the coin that was asked for.
    pub fair: f64,
    /// The published value for people who imitate a fair coin, where there is one.
    pub people: Option<f64>,
}

impl Measure {
    /// The share of heads among flips of which each is from a reply of its own.
    pub(super) fn of_heads(name: &str, (heads, flips): (u64, u64), p: f64) -> Self {
        let value = (flips > 0).then(|| heads as f64 / flips as f64);
        let (low, high) = value.map(|share| wilson(share, flips as f64)).unzip();
        Self { name: name.into(), value, low, high, fair: p, people: None }
    }

    /// With a t interval that is cut off at the least and the most that the statistic can be.
    pub(super) fn jackknifed(
        name: &str,
        of: Jackknifed,
        (min, max): (f64, f64),
        fair: f64,
    ) -> Self {
        let df = of.folds.len() as f64 - 1.0;
        let se = of.se().filter(|_| df >= 2.0);
        let reach = se.map(|se| se * f_quantile(1.0 - 2.0 * TAIL, 1.0, df).sqrt());
        let ends =
            |(value, reach): (f64, f64)| ((value - reach).max(min), (value + reach).min(max));
        let (low, high) = of.value.zip(reach).map(ends).unzip();
        Self { name: name.into(), value: of.value, low, high, fair, people: None }
    }

    /// People's values were published for a fair coin only.
    pub(super) fn with_people(self, value: f64, p: f64) -> Self {
        Self { people: (p == 0.5).then_some(value), ..self }
    }
}

/// The measures that follow from the counts, with each batch left out in turn for their intervals.
pub(super) fn of(all: &Counts, batches: &[Counts], p: f64) -> Vec<Measure> {
    let remainders: Vec<Counts> = batches.iter().map(|batch| all.without(batch)).collect();
    let expected = Counts::expected(p);
    let measure = |name: &str, bounds, statistic: &dyn Fn(&Counts) -> Option<f64>| {
        let fold = |rest| statistic(rest).map_or(Fold::Undefined, Fold::Value);
        let folds = remainders.iter().map(fold).collect();
        // Rounding would leave a trace where the fair value is 0.
        let fair = (statistic(&expected).unwrap_or(0.0) * 1e12).round() / 1e12 + 0.0;
        Measure::jackknifed(name, Jackknifed { value: statistic(all), folds }, bounds, fair)
    };
    let share = |name: &str, length, holds: &dyn Fn(Ngram) -> bool| {
        measure(name, (0.0, 1.0), &|counts| counts.share(length, holds))
    };
    let steps = (WINDOW - 1) as f64;
    let alternations = |counts: &Counts| counts.mean(WINDOW, |window| window.alternations() as f64);
    let mut measures = vec![
        share("heads", 1, &|flips| flips.back(0) == 1.0),
        share("alternation_rate", 2, &|flips| flips.back(0) != flips.back(1))
            .with_people(PEOPLE_ALTERNATION, p),
        measure("window_alternations", (0.0, steps), &alternations)
            .with_people(PEOPLE_ALTERNATION * steps, p),
    ];
    for heads in 0..=WINDOW {
        measures.push(share(&format!("window_heads_{heads}"), WINDOW, &|one| one.heads() == heads));
    }
    for length in 2..WINDOW {
        let count = |window: Ngram| window.runs().filter(|&run| run == length).count() as f64;
        let fair = expected.mean(WINDOW, count).filter(|&fair| fair > 0.0);
        let ratio = |counts: &Counts| Some(counts.mean(WINDOW, count)? / fair?);
        measures.push(measure(&format!("run_ratio_{length}"), (0.0, f64::MAX), &ratio));
    }
    for gram in (2..=4).flat_map(|length| Ngram::all(length).rev()) {
        let ends_in_it = |flips: Ngram| flips.last(gram.length) == Some(gram.bits);
        measures.push(share(&format!("ngram_{}", gram.spelled()), gram.length, &ends_in_it));
    }
    for flip in 1..WINDOW {
        let correlation = |counts: &Counts| counts.correlation(WINDOW - flip, 0);
        measures.push(measure(&format!("correlation_{flip}"), (-1.0, 1.0), &correlation));
    }
    measures
}
