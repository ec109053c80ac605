//! Times the stages of `dls` apart, for the benchmarks. It is not part of the stable interface.

use std::time::Instant;

use super::score_block::ScoreBlock;
use super::standard::Moments;
use super::{Measure, pair_sums};
use crate::engine::patterns::{Costs, Repeats, Space};
use crate::stats::pair_matrix::PairMatrix;
use crate::stats::roc::{self, Pairing};
use crate::{Context, Corpus, Method, Result};

/// The seconds that each stage took on the first few blocks of patterns.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StageTimes {
    /// How many patterns those blocks hold.
    pub patterns: usize,
    pub scores: f64,
    pub standardising: f64,
    pub pairs: f64,
    /// With the jackknife. It does not depend on the number of patterns.
    pub evaluation: f64,
}

pub fn time_stages(
    corpus: &Corpus,
    length: usize,
    blocks: usize,
    context: &Context,
) -> Result<StageTimes> {
    let symbols = corpus.alphabet().size();
    let space = Space::new(symbols, length, Repeats::Auto.are_included(symbols));
    let measure = Measure { method: Method::Dls, space, costs: Costs::default() };
    let (sequences, backend, stage) = (corpus.symbols(), context.backend(), context.stage("", 0));
    let (mut matrix, mut scores) = (PairMatrix::zeros(sequences.len()), ScoreBlock::default());
    let mut times = StageTimes::default();
    let mut clock = Instant::now();
    let mut lap = || std::mem::replace(&mut clock, Instant::now()).elapsed().as_secs_f64();
    context.install(|| {
        for block in 0..blocks.min(space.blocks()) {
            let (kernel, reference) = measure.kernel_and_reference(block, sequences[0], context);
            scores.fill(&kernel, &sequences, &reference, context)?;
            times.scores += lap();
            let mut moments = Moments::new(reference);
            moments.add(&scores, backend);
            let outliers = moments.into_standard().exponentiate(&mut scores, backend);
            times.standardising += lap();
            pair_sums::add(&scores, &outliers, &mut matrix.rows_mut(), &stage, backend)?;
            times.pairs += lap();
            times.patterns += scores.width();
        }
        std::hint::black_box(
            roc::evaluate(&matrix, &Pairing::new(corpus.author_indices())).auc.se(),
        );
        Ok(StageTimes { evaluation: lap(), ..times })
    })
}
