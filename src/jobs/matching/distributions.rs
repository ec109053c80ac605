//! Histograms of the genuine and the impostor pairs.

use super::Comparison;
use crate::engine::method::Matcher;
use crate::stats::roc::{Kind, Pairing};

#[derive(Clone, Debug)]
pub(crate) struct Distributions {
    pub matcher: Matcher,
    /// The middle of each bin, as users see the values.
    pub centres: Vec<f64>,
    /// The share of the genuine pairs in each bin; empty if there are none.
    pub genuine: Vec<f64>,
    pub impostor: Vec<f64>,
}

impl Distributions {
    /// `None` if the pairs that count are all equally far apart.
    pub(crate) fn of(comparison: &Comparison, pairing: &Pairing) -> Option<Self> {
        let matcher = comparison.matcher();
        let pairs = || {
            let pairs = comparison.distances.pairs();
            pairs
                .filter_map(|(a, b, distance)| Some((pairing.kind(a, b)?, matcher.shown(distance))))
        };
        let widen = |(low, high): (f64, f64), (_, value)| (low.min(value), high.max(value));
        let (low, high) = pairs().fold((f64::MAX, f64::MIN), widen);
        // The genuine pairs are the few, and would look like a comb in narrow bins.
        let bins = match pairing.genuine_pairs().len() {
            0 => 30,
            genuine => (2 * genuine.isqrt()).clamp(12, 40),
        };
        let width = Some((high - low) / bins as f64).filter(|&width| width > 0.0)?;
        let mut counts = [vec![0u64; bins], vec![0; bins]];
        pairs().for_each(|(kind, value)| {
            let bin = (((value - low) / width) as usize).min(bins - 1);
            counts[usize::from(kind == Kind::Impostor)][bin] += 1;
        });
        let [genuine, impostor] = counts.map(|counts| {
            let all: u64 = counts.iter().sum();
            counts.iter().filter(|_| all > 0).map(|&count| count as f64 / all as f64).collect()
        });
        let centres = (0..bins).map(|bin| low + (bin as f64 + 0.5) * width).collect();
        Some(Self { matcher, centres, genuine, impostor })
    }
}
