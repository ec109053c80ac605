//! Scores by the likelihood ratio.

use super::Question;
use super::strangers::{Bound, Norm, Strangers};
use crate::engine::likelihood::Summary;
use crate::jobs::gallery::fitting::Fitted;
use crate::jobs::gallery::store::Person;
use crate::jobs::gallery::{ModelOrigin, spread};
use crate::stats::describe::median;
use crate::stats::pair_matrix::PairMatrix;

/// The authors whose pairs stand for strangers. More would slow a single query down.
const MAX_PEERS: usize = 200;

pub(super) struct Ratios {
    queries: Vec<Summary>,
    peers: Vec<usize>,
    /// The median [`Summary::resolution`] of the peers.
    usual_resolution: f64,
    /// For each query, its [`Self::excess`].
    excesses: Vec<f64>,
}

impl Ratios {
    pub(super) fn new(queries: Vec<Summary>, people: &[Person]) -> Self {
        let peers = spread(people.len(), MAX_PEERS);
        let resolutions: Vec<_> = peers.iter().map(|&at| people[at].summary.resolution()).collect();
        let usual_resolution = median(&resolutions).unwrap_or_default().max(1e-9);
        let ratios = Self { queries, peers, usual_resolution, excesses: Vec::new() };
        Self { excesses: ratios.queries.iter().map(|one| ratios.excess(one)).collect(), ..ratios }
    }

    pub(super) fn score(&self, question: usize, person: &Person) -> f64 {
        self.queries[question].score(&person.summary)
    }

    /// Longer or pooled sequences spread their scores wider, those of strangers too.
    pub(super) fn scale(&self, question: usize, person: &Person) -> f64 {
        self.excesses[question] * self.excess(&person.summary)
    }

    /// How many times more a summary tells than is usual in the gallery, and at least 1.
    fn excess(&self, summary: &Summary) -> f64 {
        (summary.resolution() / self.usual_resolution).max(1.0)
    }

    pub(super) fn strangers(&self, people: &[Person], fitted: &Fitted) -> Strangers {
        let peers: Vec<_> = self.peers.iter().map(|&at| &people[at].summary).collect();
        let excesses: Vec<_> = peers.iter().map(|peer| self.excess(peer)).collect();
        let mut pairs = PairMatrix::zeros(peers.len());
        for (a, row) in pairs.rows_mut().into_iter().enumerate() {
            for (b, score) in (a + 1..).zip(row) {
                *score = peers[a].score(peers[b]) / (excesses[a] * excesses[b]);
            }
        }
        // Under a model of other people, one's own are all unusual alike and so score too high.
        let trust = match fitted.origin {
            ModelOrigin::Own => 1.0,
            ModelOrigin::Shipped | ModelOrigin::Given => 0.8,
            ModelOrigin::Prior => 0.7,
        };
        let bound = Bound { trust, calibration: fitted.model.calibration().clone() };
        Strangers::new(self.peers.clone(), Norm::Ratios(bound), |a, b| pairs.get(a, b))
    }
}

/// What limits the trust that the ratios deserve.
pub(super) fn notices(fitted: &Fitted, questions: &[Question], authors: usize) -> Vec<String> {
    let calibration = fitted.model.calibration();
    let mut told = questions.iter().map(|one| &one.info).filter(|info| !info.too_short);
    let length = told.find_map(|info| calibration.length_warning(info.symbols as u64));
    [fitted.caveat(), length, fitted.advice(authors)].into_iter().flatten().collect()
}
