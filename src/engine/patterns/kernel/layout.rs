//! How a block of patterns is laid over the lanes, and a sequence cut into pieces.

use std::ops::Range;

use crate::Backend;
use crate::engine::patterns::{Block, Costs};

/// Positions scored at a time, so that the rows stay in the cache and sums fit 16 bits.
pub(super) const PIECE: usize = 320;

/// Prepared once for a block, then run on many sequences.
pub(crate) struct Kernel {
    pub(super) block: Block,
    pub(super) costs: Costs,
    pub(super) backend: Backend,
    pub(super) stems: Vec<Vec<u8>>,
    /// What a position at distance 0 adds to a sum. At distance d it adds `scale / (d + 1)`.
    pub(super) scale: u32,
}

impl Kernel {
    pub(crate) fn new(block: Block, costs: Costs, backend: Backend) -> Self {
        let stems = block.stems.clone().map(|stem| block.space.stems().pattern(stem)).collect();
        let max_distance = block.space.length() as u32 * u32::from(costs.deletion);
        // Beyond 22 the sums would outgrow an f64. Farther distances then add fractions.
        let scale = (1..=(max_distance + 1).min(22)).fold(1, least_common_multiple);
        Self { block, costs, backend, stems, scale }
    }

    /// The distance of a pattern from an empty stretch, which no other exceeds.
    pub(super) fn max_distance(&self) -> usize {
        self.block.space.length() * usize::from(self.costs.deletion)
    }

    /// Cuts a sequence into pieces that can be scored apart: each with an overlap as long as the
    /// longest stretch that can matter, and the length of that overlap.
    pub(super) fn pieces<'a>(
        &self,
        sequence: &'a [u8],
    ) -> impl Iterator<Item = (&'a [u8], usize)> + use<'a> {
        let reach =
            self.block.space.length() + self.max_distance() / usize::from(self.costs.insertion);
        (0..sequence.len()).step_by(PIECE).map(move |start| {
            let overlap = start.min(reach);
            (&sequence[start - overlap..sequence.len().min(start + PIECE)], overlap)
        })
    }

    /// The block's stems, a vector's worth at a time, numbered from the block's first.
    pub(super) fn lane_groups(&self, lanes: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let stems = self.stems.len();
        (0..stems).step_by(lanes).map(move |first| first..stems.min(first + lanes))
    }

    /// The columns of a lane group with one ending.
    pub(super) fn columns(&self, group: &Range<usize>, middle: usize, last: usize) -> Range<usize> {
        let first = self.block.column(self.block.stems.start + group.start, middle, last);
        first..first + group.len()
    }
}

fn least_common_multiple(a: u32, b: u32) -> u32 {
    a * (1..b).find(|times| (a % b * times).is_multiple_of(b)).unwrap_or(b)
}
