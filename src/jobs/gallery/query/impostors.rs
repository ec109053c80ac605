//! The false match rate of a score, by T-norm against a cohort of impostors.
//!
//! A model's own error rates fail on people unlike those it was fitted to, and on other lengths.
//! So a score is first normalised by the same query's scores with other enrolled authors, the
//! cohort, which removes whatever makes this query resemble everyone or nobody. Each member is then
//! queried as an impostor against the rest, which gives the distribution of normalised scores.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::engine::likelihood::Calibration;
use crate::stats::calibration::Tail;

/// With fewer authors, their pairs understate the false match rate of new impostors.
pub(super) const MIN_AUTHORS: usize = 20;
/// Student's t takes two others beside the candidate.
pub(super) const MIN_FOR_T: usize = 3;

/// Ratios are averaged at this power: nearer 1 the best member would decide, nearer 0 the worst.
const POWER: f64 = 0.5;
/// Past what was measured, the log of the rate falls at least this fast with the normalised score.
const MIN_DECAY: f64 = 0.6;
/// Rates measured on n members are raised by this over n, since new impostors vary more than they.
const MARGIN: f64 = 6.0;

/// The kind of score, which decides how it is set against others.
pub(super) enum Norm {
    /// By how far it exceeds their power mean. Their long lower tail plays no part.
    Ratios(MarkovBound),
    /// By their mean and standard deviation.
    Distances,
}

/// For a small gallery: a true likelihood ratio reaches x for at most one impostor in x.
pub(super) struct MarkovBound {
    /// The share of the model's log ratio that is taken as true.
    pub discount: f64,
    pub calibration: Calibration,
}

pub(super) struct ImpostorCohort {
    /// Rising indices of authors.
    members: Vec<usize>,
    norm: Norm,
    tail: Option<Tail>,
}

impl ImpostorCohort {
    /// `score(a, b)` is that of the ath member as a query against the bth.
    pub(super) fn new(
        members: Vec<usize>,
        norm: Norm,
        score: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let count = members.len();
        let mut normalised = Vec::new();
        for query in (0..count).filter(|_| count >= MIN_AUTHORS) {
            let others = (0..count).filter(|&other| other != query);
            let row = LeaveOneOut::new(others.map(|other| score(query, other)).collect(), &norm);
            let normalise = |(at, &score)| norm.normalise(score, row.without(Some(at)));
            normalised.extend(row.scores.iter().enumerate().map(normalise));
        }
        Self { members, norm, tail: Tail::of(&normalised) }
    }

    /// The lowest rate that rests on pairs of enrolled authors, if any does.
    pub(super) fn lowest_measured(&self) -> Option<f64> {
        self.tail.as_ref().map(|tail| tail.lowest_measured() * self.margin())
    }

    /// The tail goes on as it fell where it was measured, but never faster than that of true ratios,
    /// and with few members more slowly still.
    fn share_above(&self, tail: &Tail, normalised: f64) -> f64 {
        let (share, lowest) = (tail.share_above(normalised), tail.lowest_measured());
        if share >= lowest {
            return share * self.margin();
        }
        let seen = (0.1 / lowest).ln() / (tail.score_at(lowest) - tail.score_at(0.1));
        let fastest = (0.5 + self.members.len() as f64 / 200.0).min(1.0);
        lowest * (share / lowest).powf(seen.min(fastest).max(MIN_DECAY)) * self.margin()
    }

    fn margin(&self) -> f64 {
        1.0 + MARGIN / self.members.len() as f64
    }

    /// For a query that has `score(author)` with each enrolled author.
    pub(super) fn t_norm(&self, score: impl Fn(usize) -> f64) -> TNorm<'_> {
        let scores = self.members.iter().map(|&member| score(member)).collect();
        TNorm { impostors: self, row: LeaveOneOut::new(scores, &self.norm) }
    }
}

/// One query's scores with the members.
pub(super) struct TNorm<'a> {
    impostors: &'a ImpostorCohort,
    row: LeaveOneOut,
}

impl TNorm<'_> {
    /// The chance that an impostor reaches `score` with this author; `None` if it is unknown.
    pub(super) fn rate(&self, author: usize, score: f64) -> Option<f64> {
        let ImpostorCohort { members, norm, tail } = self.impostors;
        let others = self.row.without(members.binary_search(&author).ok());
        let rate = match (tail, norm) {
            (Some(tail), _) => self.impostors.share_above(tail, norm.normalise(score, others)),
            (None, Norm::Ratios(MarkovBound { discount, calibration })) => {
                let score = score - others.log_power_mean().max(0.0);
                (-discount * score).exp().max(calibration.false_match_rate(score))
            }
            (None, Norm::Distances) => {
                let spread = StudentsT::new(0.0, 1.0, others.count - 1.0).ok()?;
                spread.sf(others.t(score)) * self.impostors.margin()
            }
        };
        Some(rate.min(1.0))
    }
}

impl Norm {
    /// How far a score stands out, on a scale where impostors thin out about exponentially.
    fn normalise(&self, score: f64, others: Sums) -> f64 {
        match self {
            Self::Ratios(_) => score - others.log_power_mean(),
            Self::Distances => {
                let t = others.t(score);
                (others.count / 2.0 * (t * t / (others.count - 1.0)).ln_1p()).copysign(t)
            }
        }
    }
}

/// Scores, with the sums of those before and from each place on. Taking one score out of a total
/// would lose the others beside a very high one.
struct LeaveOneOut {
    scores: Vec<f64>,
    before: Vec<Sums>,
    from: Vec<Sums>,
}

impl LeaveOneOut {
    fn new(scores: Vec<f64>, norm: &Norm) -> Self {
        let terms: Vec<Sums> = scores.iter().map(|&score| Sums::of(score, norm)).collect();
        let (mut before, mut from) = (vec![Sums::default()], vec![Sums::default()]);
        for (at, (&first, &last)) in terms.iter().zip(terms.iter().rev()).enumerate() {
            before.push(before[at].plus(first));
            from.push(from[at].plus(last));
        }
        from.reverse();
        Self { scores, before, from }
    }

    fn without(&self, place: Option<usize>) -> Sums {
        place.map_or(self.from[0], |at| self.before[at].plus(self.from[at + 1]))
    }
}

#[derive(Clone, Copy, Default)]
struct Sums {
    count: f64,
    /// Of distances, or of ratios to the [`POWER`].
    values: f64,
    squares: f64,
}

impl Sums {
    fn of(score: f64, norm: &Norm) -> Self {
        let (values, squares) = match norm {
            Norm::Ratios(_) => ((POWER * score).clamp(-600.0, 600.0).exp(), 0.0),
            Norm::Distances => (score, score * score),
        };
        Self { count: 1.0, values, squares }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            values: self.values + other.values,
            squares: self.squares + other.squares,
        }
    }

    fn log_power_mean(self) -> f64 {
        if self.count == 0.0 { 0.0 } else { (self.values / self.count).ln() / POWER }
    }

    /// Student's t of one more score. It is 0 if the others are all equal, since that shows nothing.
    fn t(self, score: f64) -> f64 {
        let mean = self.values / self.count;
        let variance = (self.squares - self.values * mean) / (self.count - 1.0);
        let is_spread = variance > 1e-12 * mean * mean;
        if is_spread { (score - mean) / (variance * (1.0 + 1.0 / self.count)).sqrt() } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng as _;
    use rand_distr::StandardNormal;

    use super::*;
    use crate::Context;
    use crate::engine::likelihood::Model;

    fn ratios() -> Norm {
        let model = Model::shipped(&"H,T".parse().unwrap()).unwrap();
        Norm::Ratios(MarkovBound { discount: 0.5, calibration: model.calibration().clone() })
    }

    #[test]
    fn the_rate_holds_for_queries_that_resemble_everyone() {
        let draw = |a: usize, b: usize| -> f64 {
            Context::default().rng("test", (1000 * a + b) as u64).sample(StandardNormal)
        };
        for norm in [ratios(), Norm::Distances] {
            let impostors = ImpostorCohort::new((0..100).collect(), norm, draw);
            let passes = |query| {
                let score = |author| 8.0 + draw(query, author);
                let t_norm = impostors.t_norm(score);
                (0..100).filter(|&at| t_norm.rate(at, score(at)).unwrap() <= 0.02).count()
            };
            let share = (100..300).map(passes).sum::<usize>() as f64 / 20_000.0;
            assert!((0.013..0.023).contains(&share), "{share}");
        }
    }

    #[test]
    fn a_few_distances_follow_students_t() {
        // Against −11 and −13, a score of −6 has t = 6 / √3 on 1 degree of freedom, which is Cauchy.
        let scores = [-6.0, -11.0, -13.0];
        let impostors = ImpostorCohort::new(vec![0, 1, 2], Norm::Distances, |_, _| 0.0);
        let rate = impostors.t_norm(|at| scores[at]).rate(0, -6.0).unwrap();
        let cauchy = 0.5 - (6.0 / 3f64.sqrt()).atan() / std::f64::consts::PI;
        assert!((rate - cauchy * impostors.margin()).abs() < 1e-9, "{rate}");
        let two = ImpostorCohort::new(vec![0, 1], Norm::Distances, |_, _| 0.0);
        assert_eq!(two.t_norm(|at| scores[at]).rate(0, -6.0), None);
    }

    #[test]
    fn in_a_small_gallery_only_the_lead_over_the_others_counts() {
        let impostors = ImpostorCohort::new(vec![0, 1], ratios(), |_, _| 0.0);
        let rate = |other: f64| impostors.t_norm(|at| [40.0, other][at]).rate(0, 40.0).unwrap();
        assert!((rate(-50.0).ln() + 20.0).abs() < 1e-9 && (rate(10.0).ln() + 15.0).abs() < 1e-9);
    }
}
