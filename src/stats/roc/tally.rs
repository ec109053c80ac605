//! Counts of impostor pairs. Tallies of different pairs add up.

use serde::{Deserialize, Serialize};

use super::genuine::{BANDS, doubled_rank};
use super::{Genuine, Kind, Pairing};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// By [`doubled_rank`] among all genuine distances.
    pub(super) bins: Vec<Bin>,
    pub(super) groups: Vec<GroupTally>,
    /// For each item, the impostors nearer than its nearest partner, and those just as near.
    pub(super) near_impostors: Vec<[u32; 2]>,
    /// For each item that has an impostor nearer than any partner, the least such distance and the
    /// group there.
    pub(super) mistaken_for: Vec<(f64, usize)>,
    /// The sums of the distances from [`Genuine::centre`], and of their squares. They are kept for
    /// each row, so that it does not matter which thread took it.
    pub(super) moments: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Bin {
    pub pairs: u64,
    pub farthest: f64,
}

/// The impostor pairs that involve one group.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct GroupTally {
    /// By [`Genuine::bands`].
    pub by_band: [u64; BANDS],
    /// Twice the comparisons that the other groups' genuine pairs win against them.
    pub wins_of_others: u64,
}

impl GroupTally {
    pub(super) fn pairs(&self) -> u64 {
        self.by_band.iter().sum()
    }
}

impl Tally {
    pub(crate) fn new(genuine: &Genuine) -> Self {
        Self {
            bins: vec![Bin { pairs: 0, farthest: f64::MIN }; 2 * genuine.count() + 1],
            groups: vec![GroupTally::default(); genuine.of_group.len()],
            near_impostors: vec![[0; 2]; genuine.nearest.len()],
            mistaken_for: vec![(f64::MAX, usize::MAX); genuine.nearest.len()],
            moments: vec![[0.0; 2]; genuine.nearest.len()],
        }
    }

    /// How many tallies may share the pairs, so that each has more pairs than counters.
    pub(crate) fn max_at_once(genuine: &Genuine) -> usize {
        let items = genuine.nearest.len();
        (items * items / 32 / (genuine.count() + items + 1)).max(1)
    }

    /// Counts the impostors among `(other item, distance)` of item `a`.
    pub(crate) fn add_row(
        &mut self,
        genuine: &Genuine,
        pairing: &Pairing,
        a: usize,
        row: impl Iterator<Item = (usize, f64)>,
    ) {
        let (centre, [mut sum, mut squares]) = (genuine.centre(), self.moments[a]);
        for (b, distance) in row.filter(|&(b, _)| pairing.kind(a, b) == Some(Kind::Impostor)) {
            let wins = genuine.doubled_rank(distance);
            let (bin, band) = (&mut self.bins[wins], usize::from(genuine.bands[wins]));
            *bin = Bin { pairs: bin.pairs + 1, farthest: bin.farthest.max(distance) };
            for item in [a, b] {
                let (group, (farthest, mut own_wins)) =
                    (pairing.groups[item], genuine.farthest[item]);
                if distance <= farthest {
                    own_wins = doubled_rank(&genuine.of_group[group], distance);
                    let nearest = genuine.nearest[item].0;
                    self.near_impostors[item][0] += u32::from(distance < nearest);
                    self.near_impostors[item][1] += u32::from(distance == nearest);
                    let mistake = (distance, pairing.groups[a + b - item]);
                    if distance < nearest && mistake < self.mistaken_for[item] {
                        self.mistaken_for[item] = mistake;
                    }
                }
                self.groups[group].by_band[band] += 1;
                self.groups[group].wins_of_others += (wins - own_wins) as u64;
            }
            (sum, squares) = (sum + (distance - centre), squares + (distance - centre).powi(2));
        }
        self.moments[a] = [sum, squares];
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        for (own, other) in self.bins.iter_mut().zip(other.bins) {
            own.pairs += other.pairs;
            own.farthest = own.farthest.max(other.farthest);
        }
        for (own, other) in self.groups.iter_mut().zip(other.groups) {
            own.by_band.iter_mut().zip(other.by_band).for_each(|(own, other)| *own += other);
            own.wins_of_others += other.wins_of_others;
        }
        for (own, other) in self.near_impostors.iter_mut().zip(other.near_impostors) {
            *own = [own[0] + other[0], own[1] + other[1]];
        }
        for (own, other) in self.mistaken_for.iter_mut().zip(other.mistaken_for) {
            *own = if other < *own { other } else { *own };
        }
        for (own, other) in self.moments.iter_mut().zip(other.moments) {
            *own = [own[0] + other[0], own[1] + other[1]];
        }
        self
    }
}
