//! The genuine distances, arranged so that an impostor's can be placed among them.

use serde::{Deserialize, Serialize};

use super::Pairing;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Genuine {
    /// All of them, ascending.
    pub(super) sorted: Vec<f64>,
    /// Those of each group, ascending.
    pub(super) of_group: Vec<Vec<f64>>,
    /// For each item, the distance to its nearest partner and how many partners tie there.
    pub(super) nearest: Vec<(f64, u32)>,
}

impl Genuine {
    /// Takes `(item, item, distance)` for every genuine pair.
    pub(crate) fn new(mut pairs: Vec<(usize, usize, f64)>, pairing: &Pairing) -> Self {
        pairs.sort_unstable_by(|one, other| one.2.total_cmp(&other.2));
        let mut of_group = vec![Vec::new(); pairing.group_count()];
        let mut nearest = vec![(f64::NEG_INFINITY, 0); pairing.groups.len()];
        for &(a, b, distance) in &pairs {
            of_group[pairing.groups[a]].push(distance);
            for item in [a, b] {
                let (least, ties) = nearest[item];
                if ties == 0 || least == distance {
                    nearest[item] = (distance, ties + 1);
                }
            }
        }
        Self { sorted: pairs.iter().map(|pair| pair.2).collect(), of_group, nearest }
    }

    /// The genuine pairs of `pairing`, each at its `distance`.
    pub(crate) fn of(distance: impl Fn(usize, usize) -> f64, pairing: &Pairing) -> Self {
        let pairs = pairing.genuine_pairs().into_iter().map(|(a, b)| (a, b, distance(a, b)));
        Self::new(pairs.collect(), pairing)
    }

    pub(crate) fn count(&self) -> usize {
        self.sorted.len()
    }

    /// The share that is farther than `distance`, ties counting half.
    pub(crate) fn share_beyond(&self, distance: f64) -> Option<f64> {
        let twice_all = Some(2 * self.count()).filter(|&count| count > 0)?;
        Some(1.0 - doubled_rank(&self.sorted, distance) as f64 / twice_all as f64)
    }

    /// A value amid the distances, to take moments around.
    pub(super) fn centre(&self) -> f64 {
        self.sorted.get(self.sorted.len() / 2).copied().unwrap_or(0.0)
    }
}

/// The chance that a genuine score is above an impostor score, ties counting half.
pub(crate) fn auc(genuine: &[f64], impostor: &[f64]) -> Option<f64> {
    let mut impostor = impostor.to_vec();
    impostor.sort_unstable_by(f64::total_cmp);
    let wins: f64 = genuine.iter().map(|&score| doubled_rank(&impostor, score) as f64).sum();
    let pairs = genuine.len() as f64 * impostor.len() as f64;
    (pairs > 0.0).then(|| wins / pairs / 2.0)
}

/// Twice the number of `sorted` below `distance`, ties counting half.
#[inline]
pub(super) fn doubled_rank(sorted: &[f64], distance: f64) -> usize {
    let below = sorted.partition_point(|&other| other < distance);
    if sorted.get(below) != Some(&distance) {
        return 2 * below;
    }
    below + sorted.partition_point(|&other| other <= distance)
}
