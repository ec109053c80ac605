//! From the counts to the figures.

use super::{Genuine, Pairing, Tally, intervals};
use crate::stats::describe;
use crate::stats::jackknife::{Fold, Jackknifed};

/// The length of the rank curve.
const RANKS: usize = 20;
const MAX_POINTS: usize = 600;

/// The figures are undefined, and the curves empty, without both kinds of pair.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evaluation {
    pub genuine_pairs: u64,
    pub impostor_pairs: u64,
    /// The chance that a genuine pair is nearer than an impostor pair, ties counting half.
    pub auc: Jackknifed,
    pub eer: Option<f64>,
    /// The 95% intervals of the equal error rate and of the first of `ranks`.
    pub eer_ci: Option<[f64; 2]>,
    pub rank1_ci: Option<[f64; 2]>,
    /// The points of the curve, from (0, 0) to (1, 1).
    pub roc: Vec<RocPoint>,
    /// At index k − 1, the share of items with a partner among their k nearest.
    pub ranks: Vec<f64>,
    /// By how many pooled standard deviations impostor pairs are farther.
    pub cohens_d: Option<f64>,
}

/// What happens if pairs up to a distance are accepted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RocPoint {
    /// `None` accepts nothing.
    pub threshold: Option<f64>,
    pub false_match_rate: f64,
    pub true_match_rate: f64,
}

impl Evaluation {
    pub(crate) fn new(genuine: &Genuine, tally: &Tally, pairing: &Pairing) -> Self {
        let genuine_pairs = genuine.count() as u64;
        let impostor_pairs = tally.bins.iter().map(|bin| bin.pairs).sum();
        if genuine_pairs == 0 || impostor_pairs == 0 {
            let auc = Jackknifed { value: None, folds: vec![Fold::Undefined; tally.groups.len()] };
            return Self { genuine_pairs, impostor_pairs, auc, ..Self::default() };
        }
        let roc = roc(genuine, tally, impostor_pairs);
        let eer = false_match_rate_where(&roc, 0.0);
        // Near the equal error rate, the share of a step along the curve that is in false matches.
        let slant = |eer: f64| {
            let reach = eer.min(1.0 - eer);
            let [low, high] = [-reach, reach].map(|excess| false_match_rate_where(&roc, excess));
            low.zip(high)
                .filter(|_| reach > 0.0)
                .map_or(0.5, |(low, high)| (high - low) / (2.0 * reach))
        };
        let rank_rate =
            |rank| describe::mean(&Vec::from_iter(credits(genuine, tally, rank).flatten()));
        Self {
            genuine_pairs,
            impostor_pairs,
            auc: auc(genuine, tally, impostor_pairs),
            eer,
            eer_ci: eer.and_then(|eer| intervals::of_eer(eer, slant(eer), genuine, tally)),
            rank1_ci: intervals::of_rank1(credits(genuine, tally, 1), pairing, tally),
            roc,
            ranks: (1..=RANKS).filter_map(rank_rate).collect(),
            cohens_d: cohens_d(genuine, tally, impostor_pairs as f64),
        }
    }

    pub(crate) fn auc_ci(&self) -> Option<[f64; 2]> {
        let (auc, error) = self.auc.value.zip(self.auc.se())?;
        Some(intervals::of_auc(auc, error, self.auc.groups(), intervals::AUC_POWER))
    }

    /// The false and the true match rate at no more points than a drawn curve needs.
    pub(crate) fn thinned_roc(&self) -> impl Iterator<Item = (f64, f64)> {
        let points = describe::thinned(self.roc.len(), MAX_POINTS).map(|at| self.roc[at]);
        points.map(|point| (point.false_match_rate, point.true_match_rate))
    }
}

/// Each fold takes one group's comparisons out of the total, so all cost about as much as one.
fn auc(genuine: &Genuine, tally: &Tally, impostors: u64) -> Jackknifed {
    let mut beyond = impostors;
    let wins_by_bin = tally.bins.iter().map(|bin| {
        beyond -= bin.pairs;
        u128::from(2 * beyond + bin.pairs)
    });
    let wins_by_bin: Vec<u128> = wins_by_bin.collect();
    let wins = |distances: &[f64]| -> u128 {
        distances.iter().map(|&distance| wins_by_bin[genuine.doubled_rank(distance)]).sum()
    };
    let share = |wins: u128, genuine: usize, impostors: u64| {
        let comparisons = 2 * genuine as u128 * u128::from(impostors);
        (comparisons > 0).then(|| wins as f64 / comparisons as f64)
    };
    let all_wins = wins(&genuine.sorted);
    let folds = genuine.of_group.iter().zip(&tally.groups).map(|(own, group)| {
        if own.is_empty() && group.pairs() == 0 {
            return Fold::Unused;
        }
        let left = all_wins - wins(own) - u128::from(group.wins_of_others);
        let auc = share(left, genuine.count() - own.len(), impostors - group.pairs());
        auc.map_or(Fold::Undefined, Fold::Value)
    });
    Jackknifed { value: share(all_wins, genuine.count(), impostors), folds: folds.collect() }
}

fn roc(genuine: &Genuine, tally: &Tally, impostors: u64) -> Vec<RocPoint> {
    let point = |threshold, false_matches: u64, true_matches: usize| RocPoint {
        threshold,
        false_match_rate: false_matches as f64 / impostors as f64,
        true_match_rate: true_matches as f64 / genuine.count() as f64,
    };
    let mut points = vec![point(None, 0, 0)];
    let (mut false_matches, mut true_matches) = (0, 0);
    for tied in genuine.sorted.chunk_by(|a, b| a == b).map(Some).chain([None]) {
        let nearer = tally.bins[2 * true_matches];
        if nearer.pairs > 0 {
            false_matches += nearer.pairs;
            points.push(point(Some(nearer.farthest), false_matches, true_matches));
        }
        if let Some(tied) = tied {
            false_matches += tally.bins[2 * true_matches + tied.len()].pairs;
            true_matches += tied.len();
            points.push(point(Some(tied[0]), false_matches, true_matches));
        }
    }
    points
}

/// Where it is above the rate of misses by `target`.
fn false_match_rate_where(roc: &[RocPoint], target: f64) -> Option<f64> {
    let excess = |point: &RocPoint| point.false_match_rate - (1.0 - point.true_match_rate) - target;
    let [from, to] = roc.array_windows().find(|[_, to]| excess(to) >= 0.0)?;
    let along = excess(from) / (excess(from) - excess(to));
    Some(from.false_match_rate + along * (to.false_match_rate - from.false_match_rate))
}

/// For each item with a partner, whether one is within the rank. Ties count by the chance that a
/// random order of them puts one there.
fn credits(genuine: &Genuine, tally: &Tally, rank: usize) -> impl Iterator<Item = Option<f64>> {
    let credit = move |(&(_, partners), &[nearer, tied]): (&(f64, u32), &[u32; 2])| {
        let places = (rank as u32).saturating_sub(nearer).min(tied + 1);
        let impostor_at = |place| f64::from(tied - place) / f64::from(tied - place + partners);
        (partners > 0).then(|| 1.0 - (0..places).map(impostor_at).product::<f64>())
    };
    genuine.nearest.iter().zip(&tally.near_impostors).map(credit)
}

fn cohens_d(genuine: &Genuine, tally: &Tally, impostors: f64) -> Option<f64> {
    let centred: Vec<f64> = genuine.sorted.iter().map(|value| value - genuine.centre()).collect();
    let count = centred.len() as f64;
    let [sum, squares] =
        [0, 1].map(|power| tally.moments.iter().map(|own| own[power]).sum::<f64>());
    let spread = describe::variance(&centred).unwrap_or(0.0) * (count - 1.0)
        + (squares - sum * sum / impostors);
    let sd = (spread / (count + impostors - 2.0)).sqrt();
    let has_spread = spread > 1e-12 * squares;
    Some((sum / impostors - describe::mean(&centred)?) / sd).filter(|d| has_spread && d.is_finite())
}
