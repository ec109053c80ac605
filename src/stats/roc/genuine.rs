//! The genuine distances, arranged so that an impostor's can be placed among them.

use serde::{Deserialize, Serialize};

use super::Pairing;

const MAX_CELLS: usize = 1 << 17;

/// Each group's impostors are counted between the thresholds that miss these shares of the genuine
/// pairs, since that of the equal error rate is not known until all are counted.
const MISS_RATES: [f64; 6] = [0.4, 0.25, 0.14, 0.07, 0.025, 0.005];
pub(super) const BANDS: usize = MISS_RATES.len() + 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Genuine {
    /// All of them, ascending.
    pub(super) sorted: Vec<f64>,
    /// Those of each group, ascending.
    pub(super) of_group: Vec<Vec<f64>>,
    /// For each item, the distance to its nearest partner and how many partners tie there.
    pub(super) nearest: Vec<(f64, u32)>,
    /// For each item, the farthest of its group's distances, and twice their number.
    pub(super) farthest: Vec<(f64, usize)>,
    /// For each [`doubled_rank`], how many of [`MISS_RATES`] it lies beyond.
    pub(super) bands: Vec<u8>,
    /// Equal cells from the first of `sorted` to the last: how many there are to a unit of distance,
    /// and where each begins.
    cells: (f64, Vec<usize>),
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
        let farthest = pairing.groups.iter().map(|&group| &of_group[group]);
        let farthest =
            farthest.map(|own| (own.last().copied().unwrap_or(f64::MIN), 2 * own.len())).collect();
        let sorted = Vec::from_iter(pairs.iter().map(|pair| pair.2));
        let count = (8 * sorted.len()).clamp(1, MAX_CELLS);
        let span = sorted.last().map_or(0.0, |last| last - sorted[0]);
        let cells = (if span > 0.0 { count as f64 / span } else { 0.0 }, vec![0; count + 1]);
        let band = |rank: usize| {
            let beyond = |rate: &&f64| rank as f64 > (1.0 - **rate) * 2.0 * sorted.len() as f64;
            MISS_RATES.iter().filter(beyond).count() as u8
        };
        let bands = (0..=2 * sorted.len()).map(band).collect();
        let mut genuine = Self { sorted, of_group, nearest, farthest, bands, cells };
        let start = |cell| genuine.sorted.partition_point(|&own| genuine.cell(own) < cell);
        genuine.cells.1 = (0..=count).map(start).collect();
        genuine
    }

    #[inline]
    fn cell(&self, distance: f64) -> usize {
        let first = self.sorted.first().copied().unwrap_or(0.0);
        (((distance - first) * self.cells.0) as u32 as usize).min(self.cells.1.len() - 2)
    }

    /// [`doubled_rank`] among all. Most impostors fall in an empty cell, and need no search.
    #[inline(always)]
    pub(super) fn doubled_rank(&self, distance: f64) -> usize {
        let cell = self.cell(distance);
        let (start, end) = (self.cells.1[cell], self.cells.1[cell + 1]);
        2 * start + doubled_rank(&self.sorted[start..end], distance)
    }

    pub(crate) fn count(&self) -> usize {
        self.sorted.len()
    }

    /// The share that is farther than `distance`, ties counting half.
    pub(crate) fn share_beyond(&self, distance: f64) -> Option<f64> {
        let twice_all = Some(2 * self.count()).filter(|&count| count > 0)?;
        Some(1.0 - self.doubled_rank(distance) as f64 / twice_all as f64)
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
#[inline(always)]
pub(super) fn doubled_rank(sorted: &[f64], distance: f64) -> usize {
    let below = sorted.partition_point(|&other| other < distance);
    if sorted.get(below) != Some(&distance) {
        return 2 * below;
    }
    below + sorted.partition_point(|&other| other <= distance)
}
