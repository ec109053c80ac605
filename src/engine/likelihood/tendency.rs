//! A person's weights under the model, by name.

use serde::Serialize;

use super::{Model, Summary};

/// How much an author seeks or avoids one thing, beside the population.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tendency {
    /// What a positive weight favours, such as `counting up` or `3 7`.
    pub name: String,
    /// Its kind, such as `steps` or `favourite pairs`.
    pub group: &'static str,
    /// Whether it is a broad habit, and not a preference for one symbol, pair, step or pattern.
    pub habit: bool,
    /// The author's weight, in natural log odds. Little data leaves it near the population's.
    pub weight: f64,
    /// The mean weight in the population.
    pub population_mean: f64,
    /// The standard deviation between people.
    pub population_sd: f64,
    /// How many of those standard deviations the author is above the mean.
    pub z: f64,
}

impl Model {
    /// Every feature's weight for the author of a summary that this model made.
    pub fn tendencies(&self, author: &Summary) -> Vec<Tendency> {
        let weights = self.expected_weights(Some(author));
        let variances = self.axes.icc.dot(&self.axes.loadings.pow2());
        let tendencies = self.features.list.iter().enumerate().map(|(at, feature)| {
            let [weight, population_mean, population_sd] =
                [weights[at], self.axes.mean[at], variances[at].sqrt()].map(f64::from);
            Tendency {
                name: feature.name.clone(),
                group: self.features.groups[feature.group].name,
                habit: at < self.features.habits,
                weight,
                population_mean,
                population_sd,
                z: (weight - population_mean) / population_sd.max(1e-6),
            }
        });
        tendencies.collect()
    }
}
