//! One query against one author.

use serde::Serialize;

use super::{Hearing, Scores, Yardstick};

/// An enrolled author, and the evidence that the query is theirs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Their name.
    pub author: String,
    /// The log₁₀ of how many times likelier the query is from them than from someone else, within
    /// the bounds of the calibration. `None` with `dls`.
    pub log10_lr: Option<f64>,
    /// The probability that it is theirs, given a prior.
    pub probability: Option<f64>,
    /// The chance that a stranger scores as high with this one author, where that can be told.
    pub stranger_rate: Option<f64>,
    /// What candidates are ranked by with `lr`: the model's natural log ratio, uncalibrated.
    pub score: Option<f64>,
    /// What they are ranked by with `dls`.
    pub distance: Option<f64>,
}

impl Hearing {
    pub(super) fn candidate(&self, question: usize, person: usize, by: &Yardstick) -> Candidate {
        let score = self.score(question, person);
        let is_ratio = matches!(self.scores, Scores::Ratios(_));
        Candidate {
            author: self.people[person].name.clone(),
            log10_lr: is_ratio.then(|| self.log10_lr(score)),
            probability: None,
            stranger_rate: by.rate(person, score / self.scale(question, person)),
            score: is_ratio.then_some(score),
            distance: (!is_ratio).then_some(-score),
        }
    }

    pub(super) fn log10_lr(&self, score: f64) -> f64 {
        self.fitted.model.calibration().log10_lr(score)
    }

    /// Whether strangers score as high at most at this `rate`, and the evidence is for the
    /// candidate at all. A rate of 1 accepts anyone.
    pub(super) fn accepts(&self, question: usize, candidate: &Candidate, rate: f64) -> bool {
        rate >= 1.0
            || !self.questions[question].info.too_short
                && candidate.log10_lr.is_none_or(|log| log > 0.0)
                && candidate.stranger_rate.is_some_and(|own| own <= rate)
    }
}
