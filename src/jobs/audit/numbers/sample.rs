//! A group's numbers on the common scale from 0 to 1.

use std::borrow::Cow;

use rand::Rng;

use crate::Context;
use crate::jobs::audit::Range;
use crate::jobs::audit::test::List;

/// Numbers with more decimals than this count as having one more.
const MAX_DECIMALS: usize = 12;

pub(in crate::jobs::audit) struct Sample<'a> {
    pub(super) lists: &'a [List<'a, f64>],
    /// One for each list.
    pub(super) ranges: &'a [Range],
    pub(super) whole: bool,
    /// Each number's place in its range, list after list.
    pub(super) shares: Vec<f64>,
    /// How many decimals the numbers have: usually, or at most if that varies.
    pub(super) decimals: usize,
    /// Whether they all have as many, apart from dropped zeros.
    pub(super) has_fixed_decimals: bool,
    pub(super) context: &'a Context,
}

/// The number of whole values in a range, or else its width.
pub(super) fn extent(range: Range, whole: bool) -> f64 {
    range.max - range.min + f64::from(whole)
}

/// The bin of a value, from 0, among equal bins over its range.
pub(in crate::jobs::audit) fn bin(value: f64, range: Range, whole: bool, bins: usize) -> usize {
    // 0.29 × 100 comes out just under 29.
    let place =
        (value - range.min) * bins as f64 / extent(range, whole) + if whole { 0.0 } else { 1e-9 };
    (place as usize).min(bins - 1)
}

pub(super) fn decimals(value: f64) -> usize {
    let fits = |decimals: &usize| {
        let scale = 10f64.powi(*decimals as i32);
        (value * scale).round() / scale == value
    };
    (0..=MAX_DECIMALS).find(fits).unwrap_or(MAX_DECIMALS + 1)
}

/// Nine in ten fair numbers show all their decimals, since the rest end in a zero.
fn precision(lists: &[List<f64>]) -> (usize, bool) {
    let mut counts = [0; MAX_DECIMALS + 2];
    lists.iter().flat_map(|list| list.draws).for_each(|&value| counts[decimals(value)] += 1);
    let usual = (0..counts.len()).max_by_key(|&decimals| counts[decimals]).unwrap_or(0);
    let [all, longer] = [0, usual + 1].map(|from| counts[from..].iter().sum::<usize>());
    let is_fixed = 4 * counts[usual] >= 3 * all && 50 * longer <= all;
    let most = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
    (if is_fixed { usual } else { most }, is_fixed)
}

fn values(lists: &[List<f64>], ranges: &[Range]) -> impl Iterator<Item = (f64, Range)> {
    let lists = lists.iter().zip(ranges);
    lists.flat_map(|(list, &range)| list.draws.iter().map(move |&value| (value, range)))
}

impl<'a> Sample<'a> {
    pub(in crate::jobs::audit) fn new(
        lists: &'a [List<f64>],
        ranges: &'a [Range],
        whole: bool,
        context: &'a Context,
    ) -> Self {
        let middle = if whole { 0.5 } else { 0.0 };
        let share =
            |(value, range): (f64, Range)| (value - range.min + middle) / extent(range, whole);
        let shares = values(lists, ranges).map(share).collect();
        let (decimals, has_fixed_decimals) = if whole { (0, true) } else { precision(lists) };
        Self { lists, ranges, whole, shares, decimals, has_fixed_decimals, context }
    }

    pub(super) fn len(&self) -> usize {
        self.shares.len()
    }

    pub(super) fn values(&self) -> impl Iterator<Item = (f64, Range)> {
        values(self.lists, self.ranges)
    }

    /// One item for each number, cut into the lists.
    pub(super) fn in_lists<'t, T>(&self, mut items: &'t [T]) -> impl Iterator<Item = List<'t, T>> {
        self.lists.iter().filter_map(move |list| {
            Some(List { reply: list.reply, draws: items.split_off(..list.draws.len())? })
        })
    }

    pub(super) fn common_range(&self) -> Option<Range> {
        self.ranges.first().copied().filter(|first| self.ranges.iter().all(|range| range == first))
    }

    /// The extent of the narrowest range.
    pub(super) fn min_extent(&self) -> f64 {
        self.ranges.iter().map(|&range| extent(range, self.whole)).fold(f64::MAX, f64::min)
    }

    /// The share of a range that one value with so many decimals stands for.
    ///
    /// A grid coarser than a hundredth is not the rounding of a uniform number, but a defect.
    pub(super) fn resolution(&self, decimals: usize, extent: f64) -> f64 {
        let resolution = 10f64.powi(-(decimals as i32)) / extent;
        if self.whole { resolution } else { resolution.min(0.01) }
    }

    /// The shares, spread at random over what rounding merged if that is more than `negligible`.
    ///
    /// Tests for continuous values reject any rounded sample that is large enough. Spread out,
    /// a fair one is exactly uniform again, whether it was rounded or cut short.
    pub(super) fn jittered(&self, negligible: f64) -> Cow<'_, [f64]> {
        if !self.whole && self.resolution(self.decimals, self.min_extent()) <= negligible {
            return self.shares.as_slice().into();
        }
        let mut rng = self.context.rng("audit rounding", 0);
        let jitter = |(share, (_, range)): (&f64, (f64, Range))| {
            let resolution = self.resolution(self.decimals, extent(range, self.whole));
            (share + (rng.random::<f64>() - 0.5) * resolution).rem_euclid(1.0)
        };
        self.shares.iter().zip(self.values()).map(jitter).collect()
    }
}
