//! The rows of the coin table, each with its interval and its yardsticks.

use serde::Serialize;

use super::counts::{Counts, Stretch, WINDOW};
use crate::stats::means::Mean;
use crate::stats::proportions::wilson;

/// What Van Koevering and Kleinberg give for people.
const PEOPLE_FIRST_HEADS: f64 = 0.8;
const PEOPLE_ALTERNATION: f64 = 0.6;
pub(super) const PEOPLE_LEAST_MSE: f64 = 0.24;

/// One figure of the coin table.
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
        Self {
            name: name.into(),
            value,
            low,
            high,
            fair: p,
            people: (p == 0.5).then_some(PEOPLE_FIRST_HEADS),
        }
    }
}

/// Computes a figure on all the flips, and on all but each batch for its jackknife interval.
pub(super) struct Jackknife<'a> {
    all: &'a Counts,
    rests: Vec<Counts>,
    fair: Counts,
    p: f64,
}

impl<'a> Jackknife<'a> {
    pub(super) fn new(all: &'a Counts, batches: &[Counts], p: f64) -> Self {
        let rests = batches.iter().map(|batch| all.without(batch)).collect();
        Self { all, rests, fair: Counts::expected(p), p }
    }

    fn measure(
        &self,
        name: String,
        bounds: (f64, f64),
        figure: impl Fn(&Counts) -> Option<f64>,
    ) -> Measure {
        let value = figure(self.all);
        let rests: Option<Vec<f64>> = self.rests.iter().map(&figure).collect();
        let (low, high) =
            value.zip(rests).and_then(|(value, rests)| interval(value, &rests, bounds)).unzip();
        // Rounding would leave a trace where the fair value is 0.
        let fair = (figure(&self.fair).unwrap_or(0.0) * 1e12).round() / 1e12 + 0.0;
        Measure { name, value, low, high, fair, people: None }
    }

    fn share(&self, name: String, least: usize, holds: impl Fn(Stretch) -> bool) -> Measure {
        self.measure(name, (0.0, 1.0), |counts| {
            counts.mean(least, |stretch| f64::from(holds(stretch)))
        })
    }

    pub(super) fn measures(&self) -> Vec<Measure> {
        let people =
            |measure, value| Measure { people: (self.p == 0.5).then_some(value), ..measure };
        let steps = (WINDOW - 1) as f64;
        let alternations =
            |counts: &Counts| counts.mean(WINDOW, |window| window.alternations() as f64);
        let mut all = vec![
            self.share("heads".into(), 1, |flips| flips.back(0) == 1.0),
            people(
                self.share("alternation_rate".into(), 2, |flips| flips.back(0) != flips.back(1)),
                PEOPLE_ALTERNATION,
            ),
            people(
                self.measure("window_alternations".into(), (0.0, steps), alternations),
                PEOPLE_ALTERNATION * steps,
            ),
        ];
        all.extend((0..=WINDOW).map(|n| {
            self.share(format!("window_heads_{n}"), WINDOW, |window| window.heads() == n)
        }));
        all.extend((2..WINDOW).map(|length| self.run_ratio(length)));
        for gram in
            (2..=4).flat_map(|length| Stretch::all(length).collect::<Vec<_>>().into_iter().rev())
        {
            let name = format!("ngram_{}", gram.spelled());
            all.push(
                self.share(name, gram.length, |flips| flips.last(gram.length) == Some(gram.bits)),
            );
        }
        all.extend((1..WINDOW).map(|flip| {
            self.measure(format!("correlation_{flip}"), (-1.0, 1.0), |counts| {
                counts.correlation(WINDOW - flip, 0)
            })
        }));
        all
    }

    fn run_ratio(&self, length: usize) -> Measure {
        let runs = |counts: &Counts| {
            counts.mean(WINDOW, |window| window.runs().filter(|&run| run == length).count() as f64)
        };
        let expected = runs(&self.fair).filter(|&expected| expected > 0.0);
        self.measure(format!("run_ratio_{length}"), (0.0, f64::MAX), |counts| {
            Some(runs(counts)? / expected?)
        })
    }
}

/// From the figure's values with each batch left out.
pub(super) fn interval(value: f64, rests: &[f64], (least, most): (f64, f64)) -> Option<(f64, f64)> {
    let batches = rests.len() as f64;
    // Tukey's pseudo-values, whose mean has the figure's standard error.
    let pseudo: Vec<f64> =
        rests.iter().map(|rest| batches * value - (batches - 1.0) * rest).collect();
    let (low, high) = Mean::of(&pseudo).interval().filter(|_| rests.len() > 2)?;
    let reach = (high - low) / 2.0;
    Some(((value - reach).max(least), (value + reach).min(most)))
}
