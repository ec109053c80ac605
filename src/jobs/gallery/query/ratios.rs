//! Scores by the likelihood ratio.

use super::impostors::{ImpostorCohort, MarkovBound, Norm};
use super::queries::Query;
use crate::engine::likelihood::Summary;
use crate::jobs::gallery::fitting::{Fitted, ModelOrigin, evenly_spaced};
use crate::jobs::gallery::store::Template;
use crate::stats::describe::median;
use crate::stats::pair_matrix::PairMatrix;

/// The size of the impostor cohort. More would slow a single query down.
const MAX_IMPOSTORS: usize = 200;

pub(super) struct Ratios {
    queries: Vec<Summary>,
    members: Vec<usize>,
    /// The median [`Summary::resolution`] of the members.
    usual_resolution: f64,
    /// For each query, its [`Self::excess`].
    excesses: Vec<f64>,
}

impl Ratios {
    pub(super) fn new(queries: Vec<Summary>, templates: &[Template]) -> Self {
        let members = Vec::from_iter(evenly_spaced(templates.len(), MAX_IMPOSTORS));
        let resolutions: Vec<_> =
            members.iter().map(|&at| templates[at].summary.resolution()).collect();
        let usual_resolution = median(&resolutions).unwrap_or_default().max(1e-9);
        let ratios = Self { queries, members, usual_resolution, excesses: Vec::new() };
        Self { excesses: ratios.queries.iter().map(|one| ratios.excess(one)).collect(), ..ratios }
    }

    pub(super) fn score(&self, query: usize, template: &Template) -> f64 {
        self.queries[query].score(&template.summary)
    }

    /// Longer or pooled sequences spread their scores wider, those of impostors too.
    pub(super) fn scale(&self, query: usize, template: &Template) -> f64 {
        self.excesses[query] * self.excess(&template.summary)
    }

    /// A summary's resolution as a multiple of the usual one in the gallery, and at least 1.
    fn excess(&self, summary: &Summary) -> f64 {
        (summary.resolution() / self.usual_resolution).max(1.0)
    }

    pub(super) fn impostors(&self, templates: &[Template], fitted: &Fitted) -> ImpostorCohort {
        let members: Vec<_> = self.members.iter().map(|&at| &templates[at].summary).collect();
        let excesses: Vec<_> = members.iter().map(|member| self.excess(member)).collect();
        let mut pairs = PairMatrix::zeros(members.len());
        for (a, row) in pairs.rows_mut().into_iter().enumerate() {
            for (b, score) in (a + 1..).zip(row) {
                *score = members[a].score(members[b]) / (excesses[a] * excesses[b]);
            }
        }
        // Under a model of other people, one's own all seem unusual together, and score too high.
        let discount = match fitted.origin {
            ModelOrigin::Own => 1.0,
            ModelOrigin::Shipped | ModelOrigin::Given => 0.8,
            ModelOrigin::Prior => 0.7,
        };
        let bound = MarkovBound { discount, calibration: fitted.model.calibration().clone() };
        ImpostorCohort::new(self.members.clone(), Norm::Ratios(bound), |a, b| pairs.get(a, b))
    }
}

/// What limits how far the ratios can be trusted.
pub(super) fn notices(fitted: &Fitted, queries: &[Query], authors: usize) -> Vec<String> {
    let calibration = fitted.model.calibration();
    let mut usable = queries.iter().map(|one| &one.info).filter(|info| !info.too_short);
    let length = usable.find_map(|info| calibration.length_warning(info.symbols as u64));
    [fitted.caveat(), length, fitted.advice(authors)].into_iter().flatten().collect()
}
