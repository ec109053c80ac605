//! The closest pairs under different authors, and each sequence's nearest neighbours.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Comparison, Matching};
use crate::Method;
use crate::engine::method::Matcher;
use crate::stats::extremes;
use crate::stats::pair_matrix::PairMatrix;
use crate::stats::roc::{Genuine, Kind, Pairing};

/// The pairs that are listed.
const LISTED: usize = 10;

/// The pairs that are kept, to judge the listed ones against.
const KEPT: usize = 2000;

/// Two sequences that are filed under different authors, yet much alike.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClosePair {
    /// The author of one sequence.
    pub author_a: String,
    /// Its session.
    pub session_a: String,
    /// The author of the other.
    pub author_b: String,
    /// Its session.
    pub session_b: String,
    /// How they were compared.
    pub method: Method,
    /// The pattern length; `None` for `lr`.
    pub length: Option<usize>,
    /// Their distance, or for `lr` the model's log ratio before normalisation.
    pub value: f64,
    /// The chance that, among this many different people, some pair is at least as alike.
    pub p: Option<f64>,
    /// The share of the pairs by one author that are less alike.
    pub genuine_share: Option<f64>,
}

/// One of the sequences that are most like a given one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Neighbour {
    /// The author of the given sequence.
    pub author: String,
    /// Its session.
    pub session: String,
    /// 1 for the most alike.
    pub rank: usize,
    /// The author of the neighbour.
    pub neighbour_author: String,
    /// Its session.
    pub neighbour_session: String,
    /// Their distance, or their `lr` score.
    pub value: f64,
}

/// The best pairs seen so far. Those of different sets of pairs can be merged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Nearest {
    closest: Lowest<(usize, usize)>,
    /// For each sequence; empty if no neighbours are wanted.
    neighbours: Vec<Lowest<usize>>,
}

impl Nearest {
    pub(crate) fn new(sequences: usize, neighbours: usize) -> Self {
        let lists = if neighbours == 0 { 0 } else { sequences };
        Self { closest: Lowest::new(KEPT), neighbours: vec![Lowest::new(neighbours); lists] }
    }

    /// Fills in the closest pairs and the neighbours of a result, from a whole matrix.
    pub(super) fn report_all(
        comparison: &Comparison,
        pairing: &Pairing,
        neighbours: usize,
        matching: &mut Matching,
    ) {
        let mut nearest = Self::new(comparison.distances.items(), neighbours);
        for (a, b, distance) in comparison.distances.pairs() {
            nearest.add(pairing, (a, b), distance, comparison.unnormalised(a, b));
        }
        let genuine = Genuine::of(|a, b| comparison.unnormalised(a, b), pairing);
        nearest.report(comparison.matcher(), &genuine, matching);
    }

    /// Closest pairs go by `unnormalised`: the normalised score of `lr` has a ceiling, under which
    /// no pair could stand out.
    #[inline]
    pub(crate) fn add(
        &mut self,
        pairing: &Pairing,
        (a, b): (usize, usize),
        distance: f64,
        unnormalised: f64,
    ) {
        let Some(kind) = pairing.kind(a, b) else { return };
        if kind == Kind::Impostor {
            self.closest.add(unnormalised, (a.min(b), a.max(b)));
        }
        if !self.neighbours.is_empty() {
            self.neighbours[a].add(distance, b);
            self.neighbours[b].add(distance, a);
        }
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.closest.absorb(other.closest);
        self.neighbours.iter_mut().zip(other.neighbours).for_each(|(own, other)| own.absorb(other));
        self
    }

    /// Fills in the closest pairs and the neighbours of a result.
    pub(crate) fn report(self, matcher: Matcher, genuine: &Genuine, matching: &mut Matching) {
        matching.closest_pairs = closest_pairs(self.closest.sorted(), matcher, genuine, matching);
        for (own, list) in matching.labels.iter().zip(self.neighbours) {
            let neighbour = |(rank, (distance, other)): (usize, (f64, usize))| Neighbour {
                author: own.author.clone(),
                session: own.session.clone(),
                rank,
                neighbour_author: matching.labels[other].author.clone(),
                neighbour_session: matching.labels[other].session.clone(),
                value: matcher.shown(distance),
            };
            matching.neighbours.extend((1..).zip(list.sorted()).map(neighbour));
        }
    }
}

/// Two authors are listed once, by their closest pair, so that one double cannot fill the list.
fn closest_pairs(
    mut pairs: Vec<(f64, (usize, usize))>,
    matcher: Matcher,
    genuine: &Genuine,
    matching: &Matching,
) -> Vec<ClosePair> {
    let (authors, labels) = (&matching.pairing.groups, &matching.labels);
    let is_complete = pairs.len() < KEPT;
    let mut seen = HashSet::new();
    pairs.retain(|&(_, (a, b))| {
        seen.insert((authors[a].min(authors[b]), authors[a].max(authors[b])))
    });
    let all = PairMatrix::count(matching.corpus.authors);
    let distances: Vec<f64> = pairs.iter().map(|pair| pair.0).collect();
    let chances = extremes::p_values(&distances, if is_complete { pairs.len() as u64 } else { all });
    let pair = |(at, &(distance, (a, b))): (usize, &(f64, (usize, usize)))| ClosePair {
        author_a: labels[a].author.clone(),
        session_a: labels[a].session.clone(),
        author_b: labels[b].author.clone(),
        session_b: labels[b].session.clone(),
        method: matcher.method,
        length: matcher.length,
        value: matcher.shown(distance),
        p: chances.as_ref().map(|chances| chances[at]),
        genuine_share: genuine.share_beyond(distance),
    };
    pairs.iter().take(LISTED).enumerate().map(pair).collect()
}

/// The lowest few of many values. Ties go to the lower key, so the order of arrival is no matter.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Lowest<K> {
    most: usize,
    cutoff: f64,
    entries: Vec<(f64, K)>,
}

impl<K: Ord> Lowest<K> {
    fn new(most: usize) -> Self {
        Self { most, cutoff: f64::MAX, entries: Vec::new() }
    }

    #[inline]
    fn add(&mut self, value: f64, key: K) {
        if value <= self.cutoff {
            self.entries.push((value, key));
            if self.entries.len() / 2 >= self.most {
                self.trim();
                self.cutoff = self.entries[self.most - 1].0;
            }
        }
    }

    fn absorb(&mut self, other: Self) {
        other.entries.into_iter().for_each(|(value, key)| self.add(value, key));
    }

    fn trim(&mut self) {
        self.entries.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
        self.entries.truncate(self.most);
    }

    fn sorted(mut self) -> Vec<(f64, K)> {
        self.trim();
        self.entries
    }
}
