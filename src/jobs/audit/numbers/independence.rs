//! Whether a number depends on the one before it. No test looks from one reply into the next.

use super::sample::{Sample, bin, extent};
use super::uniformity::UNIT;
use crate::jobs::audit::test::{Attempt, CONSTANT, TOO_FEW, Test};
use crate::stats::describe::median;
use crate::stats::goodness::{Fit, chi_square_tail, normal_tails};
use crate::stats::proportions::binomial_test;

const MIN_PAIRS: usize = 15;

impl Sample<'_> {
    /// The share of each number with that of the next.
    pub(super) fn steps(&self) -> impl Iterator<Item = (f64, f64)> {
        self.in_lists(&self.shares)
            .flat_map(|list| list.draws.windows(2))
            .map(|two| (two[0], two[1]))
    }

    fn step_count(&self) -> Attempt<f64> {
        let steps = self.len() - self.lists.len();
        if steps < MIN_PAIRS { Err(TOO_FEW) } else { Ok(steps as f64) }
    }

    /// Wald and Wolfowitz's test about the median, without the numbers that equal it.
    pub(super) fn runs(&self) -> Attempt {
        const MIN_VARIANCE: f64 = 3.0;
        let median = median(&self.shares).ok_or(TOO_FEW)?;
        let (mut runs, mut mean, mut variance) = (0.0, 0.0, 0.0);
        for list in self.in_lists(&self.shares) {
            let untied = list.draws.iter().filter(|&&share| share != median);
            let sides: Vec<bool> = untied.map(|&share| share > median).collect();
            let (n, above) =
                (sides.len() as f64, sides.iter().filter(|&&above| above).count() as f64);
            if n > 1.0 {
                let changes = 2.0 * above * (n - above) / n;
                runs += sides.chunk_by(|a, b| a == b).count() as f64;
                mean += changes + 1.0;
                variance += changes * (changes - 1.0) / (n - 1.0);
            }
        }
        if variance < MIN_VARIANCE {
            return Err("too few draws on either side of the median");
        }
        let fit = Fit { statistic: runs, p: normal_tails((runs - mean) / variance.sqrt()) };
        let [seen, fair] = [runs, mean.round()].map(crate::base::words::grouped);
        let effect = format!("{seen} runs above or below the median (fair: {fair})");
        Ok(Test::new(fit, runs, mean, effect))
    }

    /// Pearson's correlation at lag 1.
    pub(super) fn serial(&self) -> Attempt {
        let n = self.step_count()?;
        let mean =
            |term: &dyn Fn(f64, f64) -> f64| self.steps().map(|(a, b)| term(a, b)).sum::<f64>() / n;
        let (x, y) = (mean(&|a, _| a), mean(&|_, b| b));
        let spread = (mean(&|a, _| (a - x).powi(2)) * mean(&|_, b| (b - y).powi(2))).sqrt();
        if spread < 1e-24 {
            return Err(CONSTANT);
        }
        let r = (mean(&|a, b| (a - x) * (b - y)) / spread).clamp(-1.0, 1.0);
        // Using the sample's own mean pulls the correlation down a little.
        let fit = Fit { statistic: r, p: normal_tails((r + 1.0 / self.len() as f64) * n.sqrt()) };
        Ok(Test::new(fit, r, 0.0, format!("neighbours correlate at {r:.2} (fair: 0)")))
    }

    /// Whether the bin of a number is independent of the bin before.
    pub(super) fn pairs(&self) -> Attempt {
        let n = self.step_count()?;
        let values = if self.whole { self.min_extent() as usize } else { usize::MAX };
        let fits_all = values <= 10 && n >= 5.0 * (values * values) as f64;
        let bins = if fits_all { values } else { ((n / 10.0).sqrt() as usize).min(values).min(10) };
        if bins < 3.min(values) {
            return Err(TOO_FEW);
        }
        let (mut cells, mut rows, mut columns) =
            (vec![0.0; bins * bins], vec![0.0; bins], vec![0.0; bins]);
        for (a, b) in self.steps() {
            let [a, b] = [a, b].map(|share| bin(share, UNIT, false, bins));
            cells[a * bins + b] += 1.0;
            rows[a] += 1.0;
            columns[b] += 1.0;
        }
        let expected = |cell: usize| rows[cell / bins] * columns[cell % bins] / n;
        let filled = || (0..cells.len()).filter(|&cell| expected(cell) > 0.0);
        let statistic: f64 =
            filled().map(|cell| (cells[cell] - expected(cell)).powi(2) / expected(cell)).sum();
        let used = |sums: &[f64]| sums.iter().filter(|&&sum| sum > 0.0).count() as f64;
        let degrees = (used(&rows) - 1.0) * (used(&columns) - 1.0);
        if degrees == 0.0 {
            return Err("nearly all numbers fall in one bin");
        }
        let misplaced =
            filled().map(|cell| (cells[cell] - expected(cell)).abs()).sum::<f64>() / (2.0 * n);
        // The mean distance of a normal count from its expectation is √(2/π) of its deviation.
        let deviation = |cell: usize| {
            (expected(cell) * (1.0 - rows[cell / bins] / n) * (1.0 - columns[cell % bins] / n))
                .sqrt()
        };
        let by_chance =
            filled().map(deviation).sum::<f64>() * std::f64::consts::FRAC_2_PI.sqrt() / (2.0 * n);
        let fit = Fit { statistic, p: chi_square_tail(statistic, degrees) };
        Ok(Test::of_share(fit, misplaced, by_chance, "of neighbour pairs are misplaced"))
    }

    /// How often a whole number is the one before it again.
    pub(super) fn repeats(&self) -> Attempt {
        let n = self.step_count()?;
        let repeats = self.steps().filter(|(a, b)| a == b).count();
        let lists = self.lists.iter().zip(self.ranges);
        let expected =
            lists.map(|(list, &range)| (list.draws.len() - 1) as f64 / extent(range, true));
        let chance = expected.sum::<f64>() / n;
        let p = binomial_test(repeats as u64, n as u64, chance).filter(|_| chance * n >= 2.0);
        let share = repeats as f64 / n;
        let fit = Fit { statistic: share, p: p.ok_or("too few draws for so wide a range")? };
        Ok(Test::of_share(fit, share, chance, "repeat the number before"))
    }
}
