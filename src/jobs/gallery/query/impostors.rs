//! The false match rate of a score, by T-norm against a cohort of impostors.
//!
//! A score is first set against the same query's scores with other enrolled authors, the cohort,
//! which removes whatever makes this query resemble everyone. Each member is then queried as an
//! impostor against the rest, which gives the distribution of such scores. `make bench ONLY=gallery`
//! measures the rates that result, at every size of gallery.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::engine::likelihood::compress;
use crate::jobs::gallery::fitting::{Fitted, ModelOrigin};
use crate::stats::calibration::Tail;

/// [`Tail`] follows scores while five lie above. With fewer authors that ends above a rate of
/// 5 / (20 × 19), about 1 in 75, which no usual threshold asks for.
const MIN_AUTHORS: usize = 20;
/// Student's t takes two others beside the candidate.
pub(super) const MIN_FOR_T: usize = 3;
/// Past what was measured, the log of a distance's rate falls at between this speed and 1. It is
/// near 1 for Student's t, and slower on real people: chosen so that their rates held.
const MIN_DECAY: f64 = 0.6;

/// The kind of score, which decides how it is set against others.
pub(super) enum Norm {
    /// A ratio is divided by the mean of the others, if that is over 1 as true ones would not be.
    /// So a second candidate who is as likely as the first keeps both from being named.
    Ratios(ReferenceTail),
    /// By their mean and standard deviation.
    Distances,
}

/// How often strangers reach a log ratio x: ½ exp(−slope × [`compress`]\(x)).
///
/// True ratios would give at most exp(−x), and ours are too strong where they are large. At most
/// half of the strangers have x above 0.
pub(super) struct ReferenceTail {
    slope: f64,
}

impl ReferenceTail {
    /// Each slope follows the heaviest tail that strangers had in the public corpora. A model of
    /// other people makes one's own seem unusual together, and so does the error of a small fit,
    /// which falls as 1 / authors. A given model is trusted once the gallery's pairs can check it.
    pub(super) fn of(fitted: &Fitted, authors: usize) -> Self {
        const MIN_SLOPE: f64 = 0.6;
        let fitted_to = |authors: usize| (1.25 - 3.0 / authors as f64).max(MIN_SLOPE);
        let slope = match fitted.origin {
            ModelOrigin::Own => fitted_to(fitted.authors),
            ModelOrigin::Given if authors >= MIN_AUTHORS => fitted_to(authors),
            ModelOrigin::Given | ModelOrigin::Shipped => 0.9,
            ModelOrigin::Prior => MIN_SLOPE,
        };
        Self { slope }
    }

    fn share_above(&self, score: f64) -> f64 {
        0.5 * (-self.slope * compress(score)).exp()
    }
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

    /// Past what was measured, ratios go on as the reference does. Distances go on as they fell,
    /// and with few members more slowly.
    fn share_above(&self, tail: &Tail, normalised: f64) -> f64 {
        let (share, lowest) = (tail.share_above(normalised), tail.lowest_measured());
        let last = tail.score_at(lowest);
        match &self.norm {
            _ if share >= lowest => share,
            Norm::Ratios(reference) => {
                lowest * reference.share_above(normalised) / reference.share_above(last)
            }
            Norm::Distances => {
                let seen = (0.1 / lowest).ln() / (last - tail.score_at(0.1));
                let fastest = (0.5 + self.members.len() as f64 / 200.0).min(1.0);
                lowest * (share / lowest).powf(seen.min(fastest).max(MIN_DECAY))
            }
        }
    }

    /// New impostors pass more often than the members do, by up to this factor on the public
    /// corpora. For ratios it is large, since the model was fitted to the members.
    fn margin(&self) -> f64 {
        let excess = match self.norm {
            Norm::Ratios(_) => 80.0,
            Norm::Distances => 6.0,
        };
        1.0 + excess / self.members.len() as f64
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
    /// The pair's scores are `spread` times as wide as the members'.
    pub(super) fn rate(&self, author: usize, score: f64, spread: f64) -> Option<f64> {
        let ImpostorCohort { members, norm, tail } = self.impostors;
        let others = self.row.without(members.binary_search(&author).ok());
        let normalised = norm.normalise(score, others);
        let measured = |tail, normalised| self.impostors.share_above(tail, normalised);
        let upper = |tail| measured(tail, normalised / spread) * self.impostors.margin();
        let rate = match (tail, norm) {
            // The gallery's few pairs are noisy, so they only correct the reference where it lies
            // outside of what they allow.
            (Some(tail), Norm::Ratios(reference)) => {
                reference.share_above(normalised).min(upper(tail)).max(measured(tail, normalised))
            }
            (None, Norm::Ratios(reference)) => reference.share_above(normalised),
            (Some(tail), Norm::Distances) => upper(tail),
            (None, Norm::Distances) => {
                let student = StudentsT::new(0.0, 1.0, others.count - 1.0).ok()?;
                student.sf(others.t(score)) * self.impostors.margin()
            }
        };
        Some(rate.min(1.0))
    }
}

impl Norm {
    /// How far a score stands out, on a scale where impostors thin out about exponentially.
    fn normalise(&self, score: f64, others: Sums) -> f64 {
        match self {
            Self::Ratios(_) => score - (others.values / others.count).max(1.0).ln(),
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
    /// Of distances, or of ratios.
    values: f64,
    squares: f64,
}

impl Sums {
    fn of(score: f64, norm: &Norm) -> Self {
        let (values, squares) = match norm {
            Norm::Ratios(_) => (score.clamp(-600.0, 600.0).exp(), 0.0),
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

    fn ratios() -> Norm {
        Norm::Ratios(ReferenceTail { slope: 1.0 })
    }

    #[test]
    fn the_rate_holds_for_queries_that_resemble_everyone() {
        let draw = |a: usize, b: usize| -> f64 {
            Context::default().rng("test", (1000 * a + b) as u64).sample(StandardNormal)
        };
        // Ratios keep a wider margin, which makes their rate lower than asked.
        for (norm, least) in [(ratios(), 0.008), (Norm::Distances, 0.013)] {
            let impostors = ImpostorCohort::new((0..100).collect(), norm, draw);
            let passes = |query| {
                let score = |author| 8.0 + draw(query, author);
                let t_norm = impostors.t_norm(score);
                (0..100).filter(|&at| t_norm.rate(at, score(at), 1.0).unwrap() <= 0.02).count()
            };
            let share = (100..300).map(passes).sum::<usize>() as f64 / 20_000.0;
            assert!((least..0.023).contains(&share), "{share}");
        }
    }

    #[test]
    fn a_few_distances_follow_students_t() {
        // Against −11 and −13, a score of −6 has t = 6 / √3 on 1 degree of freedom, which is Cauchy.
        let scores = [-6.0, -11.0, -13.0];
        let impostors = ImpostorCohort::new(vec![0, 1, 2], Norm::Distances, |_, _| 0.0);
        let rate = impostors.t_norm(|at| scores[at]).rate(0, -6.0, 1.0).unwrap();
        let cauchy = 0.5 - (6.0 / 3f64.sqrt()).atan() / std::f64::consts::PI;
        assert!((rate - cauchy * impostors.margin()).abs() < 1e-9, "{rate}");
        let two = ImpostorCohort::new(vec![0, 1], Norm::Distances, |_, _| 0.0);
        assert_eq!(two.t_norm(|at| scores[at]).rate(0, -6.0, 1.0), None);
    }

    #[test]
    fn in_a_small_gallery_only_the_lead_over_the_others_counts() {
        let impostors = ImpostorCohort::new(vec![0, 1], ratios(), |_, _| 0.0);
        let rate =
            |other: f64| impostors.t_norm(|at| [40.0, other][at]).rate(0, 40.0, 1.0).unwrap();
        // exp(−5 asinh(x / 5)) is (u + √(u² + 1))⁻⁵ with u = x / 5.
        for (other, u) in [(-50.0, 8f64), (10.0, 6.0), (40.0, 0.0)] {
            assert!((rate(other) * (u + u.hypot(1.0)).powi(5) - 0.5).abs() < 1e-9);
        }
    }

    #[test]
    fn a_gallery_of_look_alikes_raises_the_rate_above_the_reference() {
        // Each of 40 has one partner with whom they score 20: that is 1 pair in 39.
        let partners = |a: usize, b: usize| if a / 2 == b / 2 { 20.0 } else { -5.0 };
        let impostors = ImpostorCohort::new((0..40).collect(), ratios(), partners);
        let rate = impostors.t_norm(|at| if at == 0 { 15.0 } else { -5.0 }).rate(0, 15.0, 1.0);
        assert!((0.02..0.04).contains(&rate.unwrap()), "{rate:?}");
    }
}
