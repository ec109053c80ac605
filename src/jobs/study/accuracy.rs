//! One match of the corpus, evaluated for each retest interval.

use serde::Serialize;

use super::design::{Design, no_second_sequence, unsupported};
use super::figure_data::{HeatMap, PairHistograms};
use crate::engine::method::Matcher;
use crate::jobs::matching::{self, Accuracy, Comparison, MatchOptions, Matching};
use crate::stats::roc::{self, Pairing, PermutationTest};
use crate::{Context, Method, Result};

/// The accuracy of every method over the pairs of one retest interval.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Interval {
    /// For a long interval, the retest session, which is paired with all that are not retests.
    /// `None` for the pairs among those.
    pub retest: Option<String>,
    /// Pairs by one author.
    pub genuine_pairs: u64,
    /// Pairs by two authors.
    pub impostor_pairs: u64,
    /// One for each method and length.
    pub results: Vec<Accuracy>,
    #[serde(skip)]
    pub(super) pairing: Pairing,
}

impl Interval {
    /// The results of one method, shortest patterns first.
    pub(crate) fn of(&self, method: Method) -> impl DoubleEndedIterator<Item = &Accuracy> {
        self.results.iter().filter(move |one| one.method == method)
    }

    /// The result of one method with the highest AUC.
    pub(crate) fn best(&self, method: Method) -> Option<&Accuracy> {
        Accuracy::best(&self.results, method)
    }

    /// `dls` at the longest length, which is the paper's headline.
    pub(crate) fn longest(&self) -> Option<&Accuracy> {
        self.of(Method::Dls).next_back()
    }

    /// The results whose curves are drawn.
    pub(crate) fn featured(&self) -> Vec<&Accuracy> {
        let mut featured = Accuracy::best_of_each_method(&self.results);
        featured.extend(self.longest());
        featured.sort_by_key(|one| (one.method, one.length));
        featured.dedup_by_key(|one| one.matcher());
        featured
    }

    pub(super) fn featured_as<T>(&self, curve: fn(&Accuracy) -> T) -> Vec<T> {
        self.featured().into_iter().map(curve).collect()
    }
}

pub(super) struct Matched {
    pub matching: Matching,
    /// Those with both kinds of pair, the shortest first. There is at least one.
    pub intervals: Vec<Interval>,
    /// Of the longest `dls` and of `lr`, in the first interval.
    distributions: Vec<PairHistograms>,
    heat_map: Option<HeatMap>,
}

impl Matched {
    pub(super) fn distributions(&self) -> Result<Vec<PairHistograms>> {
        let found = Some(self.distributions.clone()).filter(|found| !found.is_empty());
        found.map_or_else(|| unsupported("all pairs are equally far apart"), Ok)
    }

    pub(super) fn heat_map(&self) -> Result<HeatMap> {
        let too_few = || unsupported("it needs two authors with two sequences each");
        self.heat_map.clone().map_or_else(too_few, Ok)
    }
}

/// Fills in the results of the [`intervals`]. The match itself evaluates the first.
pub(super) fn analyse(
    design: &Design,
    mut intervals: Vec<Interval>,
    options: &MatchOptions,
    context: &Context,
) -> Result<Matched> {
    let spaces = options.patterns.spaces(design.corpus.alphabet(), &mut Vec::new())?;
    let longest = Matcher { method: Method::Dls, length: spaces.last().map(|one| one.length()) };
    let (mut distributions, mut heat_map) = (Vec::new(), None);
    let options = MatchOptions { pairing: Some(intervals[0].pairing.clone()), ..options.clone() };
    let mut observe = |comparison: &Comparison| {
        for Interval { pairing, results, .. } in &mut intervals[1..] {
            let found = context.install(|| roc::evaluate(&comparison.distances, pairing));
            let p_chance =
                PermutationTest::new(pairing).p_of_matrix(&comparison.distances, context);
            results.push(Accuracy::new(comparison.matcher(), found, p_chance));
        }
        let is_longest = comparison.matcher() == longest;
        if is_longest || comparison.length().is_none() {
            let pairing = &intervals[0].pairing;
            distributions.extend(context.install(|| PairHistograms::of(comparison, pairing)));
        }
        if is_longest {
            heat_map = HeatMap::of(comparison, design);
        }
    };
    let matching = matching::match_observed(design.corpus, &options, context, Some(&mut observe))?;
    intervals[0].results = matching.results.clone();
    for interval in &mut intervals {
        Accuracy::set_lr_gains(&mut interval.results);
        let counted = &interval.results[0].evaluation;
        interval.genuine_pairs = counted.genuine_pairs;
        interval.impostor_pairs = counted.impostor_pairs;
    }
    for one in &mut distributions {
        let result = intervals[0].of(one.method).find(|result| result.length == one.length);
        one.cohens_d = result.and_then(|result| result.cohens_d);
    }
    Ok(Matched { matching, intervals, distributions, heat_map })
}

/// The parts of `all` pairs that have both kinds, as yet without results. Without any, accuracy is
/// unsupported.
pub(super) fn intervals(design: &Design, all: Pairing) -> Result<Vec<Interval>> {
    if design.pairs.is_empty() {
        return no_second_sequence();
    }
    // A retest that is a group and a stratum of its own is in no pair that counts.
    let mut short = all.clone();
    let mut strata = all.strata.clone().unwrap_or_else(|| vec![0; all.groups.len()]);
    let retests = (0..strata.len()).filter(|&at| design.retest_of[at].is_some());
    for (own, at) in (all.group_count()..).zip(retests) {
        (short.groups[at], strata[at]) = (own, strata.len() + own);
    }
    short.strata = Some(strata);
    let long = design.retests.iter().enumerate().map(|(retest, name)| {
        let side =
            |of: &Option<usize>| of.map_or(Some(false), |own| (own == retest).then_some(true));
        let sides = Some(design.retest_of.iter().map(side).collect());
        (Some(name.clone()), Pairing { sides, ..all.clone() })
    });
    let has_both_kinds = |(_, pairing): &(_, Pairing)| {
        let has_impostor =
            |a| (0..all.groups.len()).any(|b| pairing.kind(a, b) == Some(roc::Kind::Impostor));
        pairing.genuine_pairs().first().is_some_and(|&(a, b)| has_impostor(a) || has_impostor(b))
    };
    let interval = |(retest, pairing)| Interval {
        retest,
        genuine_pairs: 0,
        impostor_pairs: 0,
        results: Vec::new(),
        pairing,
    };
    let usable = [(None, short)].into_iter().chain(long).filter(has_both_kinds);
    match Vec::from_iter(usable.map(interval)) {
        none if none.is_empty() => unsupported("it needs pairs by one author and pairs by two"),
        intervals => Ok(intervals),
    }
}
