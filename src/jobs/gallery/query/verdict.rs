//! The three answers to a query, and what would settle an undecided one.

use serde::Serialize;

use super::impostors::TNorm;
use super::scored::{Candidate, ScoredQueries};
use crate::engine::likelihood::Calibration;

/// For `nobody`, the mean ratio of those in question. With true ratios, an author's own query falls
/// this low at most once in ten (Markov's inequality), and far less often in practice.
const MAX_MEAN_RATIO: f64 = 0.1;
/// And each one's log₁₀ ratio, about a third. Anything nearer to 1 is no evidence to speak of.
const MAX_LOG10_RATIO: f64 = -0.5;
/// The amounts of new data that are tried, as multiples of what a side has.
const MULTIPLES: [u64; 6] = [0, 1, 2, 4, 8, 16];

/// What the evidence allows one to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// A stranger would seldom come so close to the author.
    Match,
    /// The evidence is too weak for either of the others.
    Undecided,
    /// The evidence speaks against everyone enrolled or, for a claim, against that author.
    Nobody,
}

impl Verdict {
    /// As in JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Match => "match",
            Self::Undecided => "undecided",
            Self::Nobody => "nobody",
        }
    }
}

/// Roughly the data, in new sessions, that would make a match if the candidate is the author.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoreData {
    /// Further symbols from whoever made the query, to be pooled with it.
    pub query_symbols: u64,
    /// Further symbols from the candidate, to be enrolled.
    pub enrolled_symbols: u64,
}

/// What a match takes.
#[derive(Clone, Copy)]
pub(super) struct Threshold {
    /// The highest false match rate. 1 accepts anyone.
    pub rate: f64,
    /// The ratio must be above this: 0, or what makes the author likelier than not under a prior.
    pub log10_lr: f64,
}

impl ScoredQueries {
    /// The verdict on a query and its candidate, and for an undecided one what would settle it.
    pub(super) fn verdict(
        &self,
        pair @ (query, _): (usize, usize),
        candidate: &Candidate,
        norm: &TNorm,
        threshold: Threshold,
        is_excluded: bool,
    ) -> (Verdict, Option<MoreData>) {
        let info = &self.queries[query].info;
        let passes = candidate.log10_lr.is_none_or(|log| log > threshold.log10_lr)
            && candidate.stranger_rate.is_some_and(|rate| rate <= threshold.rate);
        if info.stereotyped {
            (Verdict::Undecided, None)
        } else if threshold.rate >= 1.0 || passes && !info.too_short {
            (Verdict::Match, None)
        } else if is_excluded && !info.too_short {
            (Verdict::Nobody, None)
        } else {
            (Verdict::Undecided, self.more_data(pair, norm, threshold))
        }
    }

    /// Whether the evidence is against each of these authors, with their scores, and clearly so on
    /// average. A distance never shows that.
    pub(super) fn excludes(
        &self,
        query: usize,
        authors: impl ExactSizeIterator<Item = (usize, f64)>,
    ) -> bool {
        // A calibration on halves of one sitting is too harsh on a later visit, so each author
        // gets the higher of the stated ratio and the uncalibrated one.
        let (assumed, count) = (Calibration::assumed(), authors.len() as f64);
        let ratio = |(author, score)| {
            let log = self.log10_lr((query, author), score)?.max(assumed.log10_lr(score));
            (log <= MAX_LOG10_RATIO).then(|| 10f64.powf(log))
        };
        authors.map(ratio).sum::<Option<f64>>().is_some_and(|sum| sum <= MAX_MEAN_RATIO * count)
    }

    /// The least that is expected to pass the threshold; `None` if no amount that was tried would.
    fn more_data(
        &self,
        pair @ (query, author): (usize, usize),
        norm: &TNorm,
        threshold: Threshold,
    ) -> Option<MoreData> {
        let (own, known) = (self.summary(query)?, &self.templates[author].summary);
        let settles = |&more: &[u64; 2]| {
            let score = own.expected_score(known, more.map(|multiple| multiple as f64));
            // The gallery's own pairs have less data, so they cannot lower the rate.
            self.log10_lr(pair, score) > Some(threshold.log10_lr)
                && norm
                    .rate(author, score, f64::INFINITY)
                    .is_some_and(|rate| rate <= threshold.rate)
        };
        let is_too_short = self.queries[query].info.too_short;
        let amounts = MULTIPLES.into_iter().flat_map(|b| MULTIPLES.map(|a| [a, b]));
        let amounts = amounts.filter(|&[a, b]| a > 0 || b > 0 && !is_too_short).filter(settles);
        amounts
            .map(|[a, b]| MoreData {
                query_symbols: a * own.symbols(),
                enrolled_symbols: b * known.symbols(),
            })
            .min_by_key(|more| more.query_symbols + more.enrolled_symbols)
    }
}
