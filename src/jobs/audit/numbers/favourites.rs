//! The values that come up most.

use serde::Serialize;

use super::sample::{Sample, decimals, extent};
use crate::jobs::audit::alike::Agreement;
use crate::jobs::audit::verdict::{Attempt, TOO_FEW, Test};
use crate::stats::goodness::{Fit, poisson_tail};

const LISTED: usize = 10;

/// A value that came up more than once.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Favourite {
    /// The value.
    pub value: f64,
    /// How often it came up.
    pub count: usize,
    /// That as a share of all draws.
    pub share: f64,
}

pub(super) struct Frequencies {
    /// The commonest first.
    pub favourites: Vec<Favourite>,
    pub distinct: usize,
    /// The share of all pairs of draws that are equal.
    equal_pairs: f64,
    /// The chance of one value from a fair source.
    fair: f64,
}

impl Frequencies {
    pub(super) fn of(sample: &Sample) -> Self {
        let mut values: Vec<f64> = sample.values().map(|(value, _)| value).collect();
        values.sort_unstable_by(f64::total_cmp);
        let n = values.len() as f64;
        let repeated = values.chunk_by(|a, b| a == b).filter(|equal| equal.len() > 1);
        let mut favourites: Vec<Favourite> = repeated
            .map(|equal| Favourite {
                value: equal[0],
                count: equal.len(),
                share: equal.len() as f64 / n,
            })
            .collect();
        let copies: usize = favourites.iter().map(|one| one.count - 1).sum();
        let equal_pairs =
            favourites.iter().map(|one| one.share * (one.count - 1) as f64 / (n - 1.0)).sum();
        favourites.sort_by_key(|one| std::cmp::Reverse(one.count));
        favourites.truncate(LISTED);
        let fair = sample.grain(sample.decimals, sample.least_extent());
        Self { favourites, distinct: values.len() - copies, equal_pairs, fair }
    }

    /// A bound on the chance of any one value. Loops are judged by it and not by the fair chance,
    /// so that a mere liking for some values is not called a loop.
    pub(super) fn likeliest(&self) -> f64 {
        self.favourites.first().map_or(0.0, |top| top.share.min(0.5)).max(self.fair)
    }

    /// As the numbers' own frequencies make it, for the same reason.
    pub(super) fn agreement(&self) -> Agreement {
        let of_two = self.equal_pairs.min(0.5).max(self.fair);
        Agreement { of_two, of_three: of_two * of_two }
    }

    /// Whether the commonest value is too common, given that any value might have been.
    pub(super) fn test(&self, sample: &Sample) -> Attempt {
        let range = sample.common_range().ok_or("the replies have different ranges")?;
        let Some(top) = self.favourites.first() else {
            let share = 1.0 / sample.len() as f64;
            return Ok(Test::new(
                Fit { statistic: 1.0, p: 1.0 },
                share,
                self.fair,
                "no value comes up twice".into(),
            ));
        };
        // Where precision varies, 0.5 may stand for a wider stretch than 0.4817 does.
        let decimals = if sample.is_steady { sample.decimals } else { decimals(top.value) };
        let chance = Some(sample.grain(decimals, extent(range, sample.whole)))
            .filter(|&c| c > 0.0)
            .ok_or(TOO_FEW)?;
        let tail = poisson_tail(top.count as f64, chance * sample.len() as f64);
        let fit = Fit { statistic: top.count as f64, p: -((-tail).ln_1p() / chance).exp_m1() };
        Ok(Test::of_share(fit, top.share, chance, &format!("of all draws are {}", top.value)))
    }
}
