//! A group's numbers on the common scale from 0 to 1.

use std::borrow::Cow;

use rand::Rng;

use crate::Context;
use crate::jobs::audit::Range;
use crate::jobs::audit::groups::List;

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
    pub(super) is_steady: bool,
    pub(super) context: &'a Context,
}

/// The number of whole values in a range, or else its width.
pub(super) fn extent(range: Range, whole: bool) -> f64 {
    range.max - range.min + f64::from(whole)
}

/// The bin of a value, from 0, among equal bins over its range.
pub(in crate::jobs::audit) fn bin(value: f64, range: Range, whole: bool, bins: usize) -> usize {
    // 0.29 × 100 comes out a hair under 29.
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

impl<'a> Sample<'a> {
    pub(in crate::jobs::audit) fn new(
        lists: &'a [List<f64>],
        ranges: &'a [Range],
        whole: bool,
        context: &'a Context,
    ) -> Self {
        let mut sample = Self {
            lists,
            ranges,
            whole,
            shares: Vec::new(),
            decimals: 0,
            is_steady: true,
            context,
        };
        let middle = if whole { 0.5 } else { 0.0 };
        let share =
            |(value, range): (f64, Range)| (value - range.min + middle) / extent(range, whole);
        sample.shares = sample.values().map(share).collect();
        if !whole {
            (sample.decimals, sample.is_steady) = sample.precision();
        }
        sample
    }

    pub(super) fn len(&self) -> usize {
        self.shares.len()
    }

    pub(super) fn values(&self) -> impl Iterator<Item = (f64, Range)> + use<'a> {
        let lists = self.lists.iter().zip(self.ranges);
        lists.flat_map(|(list, &range)| list.draws.iter().map(move |&value| (value, range)))
    }

    /// The shares of each list.
    pub(super) fn share_lists(&self) -> impl Iterator<Item = &[f64]> {
        let mut rest = self.shares.as_slice();
        self.lists.iter().filter_map(move |list| rest.split_off(..list.draws.len()))
    }

    pub(super) fn common_range(&self) -> Option<Range> {
        self.ranges.first().copied().filter(|first| self.ranges.iter().all(|range| range == first))
    }

    /// The extent of the narrowest range.
    pub(super) fn least_extent(&self) -> f64 {
        self.ranges.iter().map(|&range| extent(range, self.whole)).fold(f64::MAX, f64::min)
    }

    /// Nine in ten fair numbers show all their decimals, since the rest end in a zero.
    fn precision(&self) -> (usize, bool) {
        let mut counts = [0; MAX_DECIMALS + 2];
        self.values().for_each(|(value, _)| counts[decimals(value)] += 1);
        let usual = (0..counts.len()).max_by_key(|&decimals| counts[decimals]).unwrap_or(0);
        let longer: usize = counts[usual + 1..].iter().sum();
        let is_steady = 4 * counts[usual] >= 3 * self.len() && 50 * longer <= self.len();
        let most = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
        (if is_steady { usual } else { most }, is_steady)
    }

    /// The share of a range that one value with so many decimals stands for.
    ///
    /// A grid coarser than a hundredth is no rounding of a uniform number, but a fault.
    pub(super) fn grain(&self, decimals: usize, extent: f64) -> f64 {
        let grain = 10f64.powi(-(decimals as i32)) / extent;
        if self.whole { grain } else { grain.min(0.01) }
    }

    /// The shares, spread at random over what rounding merged if that is more than `negligible`.
    ///
    /// Tests for continuous values reject any rounded sample that is large enough. Spread out,
    /// a fair one is exactly uniform again, whether it was rounded or cut short.
    pub(super) fn unrounded(&self, negligible: f64) -> Cow<'_, [f64]> {
        if !self.whole && self.grain(self.decimals, self.least_extent()) <= negligible {
            return self.shares.as_slice().into();
        }
        let mut rng = self.context.rng("audit rounding", 0);
        let spread = |(share, (_, range)): (&f64, (f64, Range))| {
            let grain = self.grain(self.decimals, extent(range, self.whole));
            (share + (rng.random::<f64>() - 0.5) * grain).rem_euclid(1.0)
        };
        self.shares.iter().zip(self.values()).map(spread).collect()
    }
}
