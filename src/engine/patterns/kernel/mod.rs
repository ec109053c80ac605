//! The `dls` scores of a block of patterns, written once for every instruction set.
//!
//! Each byte lane holds one stem and walks along the sequence. [`rows`] fills the table down to
//! the last row but one. The last row is most of the work: [`unit_cost`] has a [`sweep`] in its
//! place, while [`any_cost`] builds it. Sums are whole numbers, so all backends agree to the bit.

mod any_cost;
mod rows;
mod sweep;
#[cfg(test)]
mod tests;
mod unit_cost;

use std::ops::Range;

use fearless_simd::dispatch;

use super::{Block, Costs};
use crate::Backend;

/// Positions scored at a time, so that the rows stay in the cache and sums fit 16 bits.
const PIECE: usize = 320;

/// Prepared once for a block, then run on many sequences.
pub(crate) struct Kernel {
    block: Block,
    costs: Costs,
    backend: Backend,
    stems: Vec<Vec<u8>>,
    /// What a position at distance 0 adds to a sum. At distance d it adds `scale / (d + 1)`.
    scale: u32,
}

impl Kernel {
    pub(crate) fn new(block: Block, costs: Costs, backend: Backend) -> Self {
        let stems = block.stems.clone().map(|stem| block.space.stems().pattern(stem)).collect();
        let farthest = block.space.length() as u32 * u32::from(costs.deletion);
        // Beyond 22 the sums would outgrow an f64. Farther distances then add fractions.
        let scale = (1..=(farthest + 1).min(22)).fold(1, least_common_multiple);
        Self { block, costs, backend, stems, scale }
    }

    /// Writes the score of each column of the block. Equal fractions give equal scores.
    pub(crate) fn score(&self, sequence: &[u8], scores: &mut [f64]) {
        let divisor = f64::from(self.scale) * sequence.len() as f64;
        dispatch!(self.backend.level(), simd => {
            if self.costs == Costs::default() {
                unit_cost::sum(simd, self, sequence, scores);
            } else {
                any_cost::sum(simd, self, sequence, scores);
            }
            for score in scores {
                *score /= divisor;
            }
        });
    }

    /// The distance of a pattern from an empty stretch, which no other exceeds.
    fn farthest(&self) -> usize {
        self.block.space.length() * usize::from(self.costs.deletion)
    }

    /// Cuts a sequence into pieces that can be scored apart: each with a run-up as long as the
    /// longest stretch that can matter, and the length of that run-up.
    fn pieces<'a>(&self, sequence: &'a [u8]) -> impl Iterator<Item = (&'a [u8], usize)> + use<'a> {
        let reach = self.block.space.length() + self.farthest() / usize::from(self.costs.insertion);
        (0..sequence.len()).step_by(PIECE).map(move |start| {
            let run_up = start.min(reach);
            (&sequence[start - run_up..sequence.len().min(start + PIECE)], run_up)
        })
    }

    /// The block's stems, a vector's worth at a time, numbered from the block's first.
    fn lane_groups(&self, lanes: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let stems = self.stems.len();
        (0..stems).step_by(lanes).map(move |first| first..stems.min(first + lanes))
    }

    /// The columns of a lane group with one ending.
    fn columns(&self, group: &Range<usize>, middle: usize, last: usize) -> Range<usize> {
        let first = self.block.column(self.block.stems.start + group.start, middle, last);
        first..first + group.len()
    }
}

fn least_common_multiple(a: u32, b: u32) -> u32 {
    a * (1..b).find(|times| (a % b * times).is_multiple_of(b)).unwrap_or(b)
}
