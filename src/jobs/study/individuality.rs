//! Fig. 3: whether people differ in the patterns they avoid, in those they prefer, or in both.

use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use super::design::Design;
use super::ranking::{self, Ranking};
use crate::engine::patterns::Costs;
use crate::jobs::indices::TTest;
use crate::stats::describe;
use crate::{Context, Result};

/// With more ranks than this, neighbours share a point.
const MAX_POINTS: usize = 1000;
/// A curve with more points is too jagged to show its error band.
const MAX_SMOOTHED_POINTS: usize = 100;

/// How far the scores in a person's first sequence lie from those in second sequences.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Individuality {
    /// The number of authors with both sequences.
    pub authors: usize,
    /// The number of patterns that are ranked.
    pub patterns: usize,
    /// Between minus within, over the rarest tenth of each person's patterns.
    pub rarest: TTest,
    /// The same over the middle eight tenths.
    pub middle: TTest,
    /// The same over the commonest tenth.
    pub commonest: TTest,
    /// From the rarest pattern up. Past 1,000 patterns, neighbouring ranks share a point.
    pub ranks: Vec<RankPoint>,
    /// The same in at most 100 bins of neighbouring ranks.
    pub smoothed: Vec<RankPoint>,
}

/// The absolute differences of scores at one rank, as means over authors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankPoint {
    /// From 1; for a bin of several ranks, its middle.
    pub rank: f64,
    /// To the same person's second sequence.
    pub within: f64,
    /// Its standard error.
    pub within_sem: f64,
    /// To the other people's second sequences.
    pub between: f64,
    /// Its standard error.
    pub between_sem: f64,
    /// Between minus within.
    pub difference: f64,
    /// Its standard error.
    pub difference_sem: f64,
}

pub(super) fn analyse(design: &Design, costs: Costs, context: &Context) -> Result<Individuality> {
    let (firsts, seconds): (Vec<_>, Vec<_>) =
        design.enough_pairs()?.iter().map(|&p| p.into()).unzip();
    let ranking = Ranking::new(design, &firsts, costs, context)?;
    let later = ranking::scores(design, &seconds, costs, context)?;
    let (authors, patterns) = (firsts.len(), ranking.patterns());
    let column = |rows: &[Vec<f64>], at: usize| rows.iter().map(|row| row[at]).collect::<Vec<_>>();
    let gaps = |at| gaps_to_others(&column(&ranking.scores, at), &column(&later, at));
    let between: Vec<Vec<f64>> =
        context.install(|| (0..patterns).into_par_iter().map(gaps).collect());

    // For each author, (between, within) averaged over some ranks.
    let over = |ranks: Range<usize>| -> Vec<(f64, f64)> {
        let author = |author: usize| {
            let own = ranking.orders[author][ranks.clone()].iter().map(|&at| at as usize);
            let within = |at: usize| (ranking.scores[author][at] - later[author][at]).abs();
            let sums = own.fold((0.0, 0.0), |(b, w), at| (b + between[at][author], w + within(at)));
            (sums.0 / ranks.len() as f64, sums.1 / ranks.len() as f64)
        };
        (0..authors).map(author).collect()
    };
    let curve = |max_points: usize| {
        let width = patterns.div_ceil(max_points);
        let bins = (0..patterns).step_by(width).map(|start| start..patterns.min(start + width));
        bins.filter_map(|ranks| point(&ranks, &over(ranks.clone()))).collect()
    };
    let tenth = patterns.div_ceil(10);
    Ok(Individuality {
        authors,
        patterns,
        rarest: TTest::paired(over(0..tenth)),
        middle: TTest::paired(over(tenth..patterns - tenth)),
        commonest: TTest::paired(over(patterns - tenth..patterns)),
        ranks: curve(MAX_POINTS),
        smoothed: curve(MAX_SMOOTHED_POINTS),
    })
}

fn point(ranks: &Range<usize>, gaps: &[(f64, f64)]) -> Option<RankPoint> {
    let summary = |part: fn(&(f64, f64)) -> f64| {
        let values: Vec<f64> = gaps.iter().map(part).collect();
        describe::mean(&values).zip(describe::sem(&values))
    };
    let (between, between_sem) = summary(|gap| gap.0)?;
    let (within, within_sem) = summary(|gap| gap.1)?;
    let (difference, difference_sem) = summary(|gap| gap.0 - gap.1)?;
    let rank = (ranks.start + 1 + ranks.end) as f64 / 2.0;
    Some(RankPoint { rank, within, within_sem, between, between_sem, difference, difference_sem })
}

/// For each i, the mean of |firsts[i] − seconds[j]| over j ≠ i, without visiting every pair.
fn gaps_to_others(firsts: &[f64], seconds: &[f64]) -> Vec<f64> {
    // Measuring from one of the values keeps equal scores at a gap of exactly zero.
    let origin = seconds[0];
    let mut sorted: Vec<f64> = seconds.iter().map(|value| value - origin).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let mut sums = vec![0.0];
    sorted.iter().enumerate().for_each(|(at, value)| sums.push(sums[at] + value));
    let n = sorted.len();
    let gap = |(first, second): (&f64, &f64)| {
        let value = first - origin;
        let below = sorted.partition_point(|&other| other < value);
        let to_all = value * (2.0 * below as f64 - n as f64) + sums[n] - 2.0 * sums[below];
        (to_all - (first - second).abs()).max(0.0) / (n - 1) as f64
    };
    firsts.iter().zip(seconds).map(gap).collect()
}
