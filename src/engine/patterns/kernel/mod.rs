//! The `dls` scores of a block of patterns, written once for every instruction set.
//!
//! Each byte lane holds one stem and walks along the sequence. [`rows`] fills the table down to
//! the last row but one. The last row is most of the work: [`unit_cost`] has a [`sweep`] in its
//! place, while [`any_cost`] builds it. Sums are whole numbers, so all backends agree to the bit.

mod any_cost;
mod layout;
mod rows;
mod sweep;
#[cfg(test)]
mod tests;
mod unit_cost;

use fearless_simd::dispatch;

use super::Costs;
pub(crate) use layout::Kernel;

impl Kernel {
    pub(crate) fn scores(&self, sequence: &[u8]) -> Vec<f64> {
        let mut scores = vec![0.0; self.block.width()];
        self.score(sequence, &mut scores);
        scores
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
}
