//! What is left of some pairs once their distances are dropped.

use serde::{Deserialize, Serialize};

use super::{Accuracy, Matching, Nearest};
use crate::base::context::Stage;
use crate::engine::likelihood::{Normalised, PairScores, Summary};
use crate::engine::method::Matcher;
use crate::stats::pair_rows::{PairRows, STRIP};
use crate::stats::roc::{Evaluation, Genuine, Kind, Pairing, PermutationTest, Tally, TestedPair};
use crate::{Backend, Context, Result};

/// Two sequences by one author, their distance, and that before any normalisation.
pub(crate) type GenuinePair = (usize, usize, [f64; 2]);

/// The genuine pairs, which all others are counted against.
#[derive(Serialize, Deserialize)]
pub(crate) struct GenuinePairs {
    normalised: Genuine,
    /// If that differs.
    unnormalised: Option<Genuine>,
    test: Option<PermutationTest>,
}

impl GenuinePairs {
    pub(crate) fn new(pairs: Vec<GenuinePair>, pairing: &Pairing, is_tested: bool) -> Self {
        let of = |kind: usize| {
            Genuine::new(pairs.iter().map(|&(a, b, own)| (a, b, own[kind])).collect(), pairing)
        };
        let differs = pairs.iter().any(|(.., distances)| distances[0] != distances[1]);
        let test = is_tested.then(|| PermutationTest::new(pairing));
        Self { normalised: of(0), unnormalised: differs.then(|| of(1)), test }
    }
}

/// How some distances are numbered, and what they stand for.
#[derive(Clone, Copy)]
pub(crate) struct Places<'a> {
    pub pairing: &'a Pairing,
    /// The sequence in each place.
    pub order: &'a [usize],
    /// What normalising added to the scores in each place, if the method does that.
    pub offsets: Option<&'a [f64]>,
}

impl Places<'_> {
    #[inline]
    fn unnormalised(&self, (a, b): (usize, usize), distance: f64) -> f64 {
        self.offsets.map_or(distance, |offsets| distance + (offsets[a] + offsets[b]))
    }

    /// The pair in these places, if it is a genuine one that counts.
    pub(crate) fn genuine(&self, (a, b): (usize, usize), distance: f64) -> Option<GenuinePair> {
        let distances = [distance, self.unnormalised((a, b), distance)];
        let (a, b) = (self.order[a], self.order[b]);
        (self.pairing.kind(a, b) == Some(Kind::Genuine)).then_some((a, b, distances))
    }

    /// The genuine pairs of `lr`, from the places and the summaries of one author.
    pub(crate) fn genuine_ratios(
        &self,
        places: &[usize],
        summaries: &[Summary],
        timing: bool,
        backend: Backend,
    ) -> Vec<GenuinePair> {
        let offsets =
            Vec::from_iter(places.iter().map(|&at| self.offsets.map_or(0.0, |all| all[at])));
        let scores = &PairScores::among(summaries, timing, backend);
        let mut pairs = Vec::new();
        for first in (0..places.len()).step_by(STRIP) {
            let rows = first..places.len().min(first + STRIP);
            Normalised { scores, offsets: &offsets }.visit(rows, &mut |a, b, distances| {
                let pair = |(&b, &distance)| self.genuine((places[a], b), distance);
                pairs.extend(places[b..].iter().zip(distances).filter_map(pair));
            });
        }
        pairs
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Counts {
    tally: Tally,
    tested: Vec<TestedPair>,
    /// For the headline measure only.
    nearest: Option<Nearest>,
}

impl Counts {
    /// With `neighbours`, it also finds the closest pairs, and so many neighbours of each sequence.
    pub(crate) fn of(
        distances: &dyn PairRows,
        places: Places,
        genuine: &GenuinePairs,
        neighbours: Option<usize>,
        stage: Option<&Stage>,
    ) -> Result<Self> {
        let Places { pairing, order, .. } = places;
        let GenuinePairs { normalised: genuine, test, .. } = genuine;
        let zero = || Self {
            tally: Tally::new(genuine),
            tested: Vec::new(),
            nearest: neighbours.map(|neighbours| Nearest::new(order.len(), neighbours)),
        };
        let add = |counts: &mut Self, a: usize, first: usize, distances: &[f64]| {
            let row = order[first..].iter().copied().zip(distances.iter().copied());
            counts.tally.add_row(genuine, pairing, order[a], row.clone());
            if let Some(test) = test {
                test.select(order[a], row.clone(), &mut counts.tested);
            }
            if let Some(nearest) = &mut counts.nearest {
                for (b, (other, distance)) in (first..).zip(row) {
                    nearest.add(
                        pairing,
                        (order[a], other),
                        distance,
                        places.unnormalised((a, b), distance),
                    );
                }
            }
        };
        distances.fold((Tally::max_at_once(genuine), stage), zero, add, Self::merged)
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.tested.extend(other.tested);
        let nearest = self.nearest.zip(other.nearest).map(|(own, other)| own.merged(other));
        Self { tally: self.tally.merged(other.tally), tested: self.tested, nearest }
    }

    /// Adds the result of counting all pairs.
    pub(crate) fn report(
        self,
        matcher: Matcher,
        genuine: &GenuinePairs,
        matching: &mut Matching,
        context: &Context,
    ) {
        if let Some(nearest) = self.nearest {
            nearest.report(
                matcher,
                genuine.unnormalised.as_ref().unwrap_or(&genuine.normalised),
                matching,
            );
        }
        let evaluation = Evaluation::new(&genuine.normalised, &self.tally, &matching.pairing);
        let p_chance = genuine.test.as_ref().and_then(|test| test.p(self.tested, context));
        matching.results.push(Accuracy::new(matcher, evaluation, p_chance));
    }
}
