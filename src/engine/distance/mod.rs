//! The published distance: standardise each pattern's score over a corpus, then take
//! √(Σ tanh(z_a − z_b)²) over the patterns of one length.
//!
//! With E = exp(2z), tanh(z_a − z_b) = (E_a − E_b) / (E_a + E_b), which costs one exponential for
//! a score and none for a pair.

mod exact;
mod pair_sums;
mod score_block;
#[cfg(feature = "cli")]
#[allow(missing_docs)]
pub mod stages;
mod standard;
#[cfg(test)]
mod tests;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::base::context::Stage;
use crate::engine::patterns::{Costs, Kernel, Space};
use crate::stats::pair_matrix::PairMatrix;
use crate::{Context, Method, Result};
use score_block::ScoreBlock;
use standard::Moments;
pub(crate) use standard::Standard;

/// exp(2z) fits an f64 up to here. A larger z takes over 120,000 sequences, and holding it here
/// changes a term only between two sequences that are both that far out.
const LARGEST_Z: f64 = 350.0;

/// One way to measure: `dls` or `exact` at one pattern length.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Measure {
    pub method: Method,
    pub space: Space,
    pub costs: Costs,
}

/// Some pairs of a list of sequences, and where their squared distances add up.
pub(crate) struct Tile<'a, 'b> {
    /// The sequences involved, as indices into the list.
    pub members: &'a [usize],
    /// Row r pairs member r with as many of the last members as the row is long, all after r.
    /// That describes a triangle of all pairs as well as a rectangle.
    pub rows: &'a mut [&'b mut [f64]],
}

impl Measure {
    /// The distances of all pairs. `stage` advances by [`Self::work`].
    pub(crate) fn all_pairs(
        &self,
        sequences: &[&[u8]],
        stage: &Stage,
        context: &Context,
    ) -> Result<PairMatrix> {
        let mut matrix = PairMatrix::zeros(sequences.len());
        let members: Vec<usize> = (0..sequences.len()).collect();
        let tile = Tile { members: &members, rows: &mut matrix.rows_mut() };
        self.add_squares(sequences, tile, 0..self.blocks(), None, stage, context)?;
        matrix.values_mut().iter_mut().for_each(|square| *square = square.sqrt());
        Ok(matrix)
    }

    /// The parts into which the patterns divide. Squared distances add up over them.
    pub(crate) fn blocks(&self) -> usize {
        if self.method == Method::Exact { 1 } else { self.space.blocks() }
    }

    /// The steps of progress that all blocks make on this many pairs.
    pub(crate) fn work(&self, pairs: u64) -> u64 {
        let terms = if self.method == Method::Exact { exact::WORK } else { self.space.count() };
        terms.saturating_mul(pairs)
    }

    /// The memory that [`Self::all_pairs`] needs beside its result.
    pub(crate) fn working_bytes(&self, sequences: &[&[u8]]) -> u64 {
        match self.method {
            Method::Exact => exact::bytes(&self.space, sequences),
            _ => ScoreBlock::bytes(sequences.len(), self.space.block(0).width()),
        }
    }

    /// The means and spreads of `dls` scores over `sequences`, one for each of `blocks`.
    pub(crate) fn standards(
        &self,
        sequences: &[&[u8]],
        blocks: Range<usize>,
        context: &Context,
    ) -> Result<Vec<Standard>> {
        const BATCH: usize = 1024;
        let mut scores = ScoreBlock::default();
        let standard = |block| {
            let (kernel, reference) = self.kernel_and_reference(block, sequences[0], context);
            let mut moments = Moments::new(reference);
            for batch in sequences.chunks(BATCH) {
                scores.fill(&kernel, batch, moments.reference(), context)?;
                moments.add(&scores, context.backend());
            }
            Ok(moments.into_standard())
        };
        context.install(|| blocks.map(standard).collect())
    }

    /// Adds the terms of `blocks` to a tile, holding the scores of one block at a time.
    ///
    /// `dls` takes `standards` for those blocks, or else standardises over the tile's members.
    /// `exact` always standardises over all of `sequences`.
    pub(crate) fn add_squares(
        &self,
        sequences: &[&[u8]],
        tile: Tile,
        blocks: Range<usize>,
        standards: Option<&[Standard]>,
        stage: &Stage,
        context: &Context,
    ) -> Result<()> {
        if self.method == Method::Exact {
            return context.install(|| exact::add_squares(&self.space, sequences, tile, stage));
        }
        let members: Vec<&[u8]> = tile.members.iter().map(|&member| sequences[member]).collect();
        let mut scores = ScoreBlock::default();
        let add_block = |(at, block)| {
            let own;
            let standard = if let Some(standards) = standards {
                let given: &Standard = &standards[at];
                scores.fill(&self.kernel(block, context), &members, &given.reference, context)?;
                given
            } else {
                let (kernel, reference) = self.kernel_and_reference(block, members[0], context);
                scores.fill(&kernel, &members, &reference, context)?;
                let mut moments = Moments::new(reference);
                moments.add(&scores, context.backend());
                own = moments.into_standard();
                &own
            };
            let outliers = standard.exponentiate(&mut scores, context.backend());
            pair_sums::add(&scores, &outliers, tile.rows, stage, context.backend())
        };
        context.install(|| blocks.enumerate().try_for_each(add_block))
    }

    fn kernel(&self, block: usize, context: &Context) -> Kernel {
        Kernel::new(self.space.block(block), self.costs, context.backend())
    }

    fn kernel_and_reference(
        &self,
        block: usize,
        sequence: &[u8],
        context: &Context,
    ) -> (Kernel, Vec<f64>) {
        let kernel = self.kernel(block, context);
        let mut reference = vec![0.0; self.space.block(block).width()];
        kernel.score(sequence, &mut reference);
        (kernel, reference)
    }
}
