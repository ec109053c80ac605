//! All patterns of three symbols, ranked by their score in each of some sequences.

use rayon::prelude::*;

use super::design::Design;
use crate::engine::patterns::{Costs, Lengths, PatternOptions, Repeats, Scorer, Space};
use crate::{Context, Method, Result};

pub(super) const LENGTH: usize = 3;

pub(super) struct Ranking {
    pub space: Space,
    /// For each sequence, the score of each pattern.
    pub scores: Vec<Vec<f64>>,
    /// For each sequence, the patterns from the rarest up.
    pub orders: Vec<Vec<u32>>,
}

impl Ranking {
    pub(super) fn new(
        design: &Design,
        sequences: &[usize],
        costs: Costs,
        context: &Context,
    ) -> Result<Self> {
        let scores = scores(design, sequences, costs, context)?;
        let order = |scores: &Vec<f64>| {
            let mut order: Vec<u32> = (0..scores.len() as u32).collect();
            order.sort_by(|&a, &b| scores[a as usize].total_cmp(&scores[b as usize]));
            order
        };
        let orders = context.install(|| scores.par_iter().map(order).collect());
        let space = Space::new(design.corpus.alphabet().size(), LENGTH, true);
        Ok(Self { space, scores, orders })
    }

    pub(super) fn patterns(&self) -> usize {
        self.space.count() as usize
    }
}

pub(super) fn scores(
    design: &Design,
    sequences: &[usize],
    costs: Costs,
    context: &Context,
) -> Result<Vec<Vec<f64>>> {
    let lengths = Some(Lengths::new([LENGTH])?);
    let options = PatternOptions { lengths, repeats: Repeats::Include, costs };
    let scorer = Scorer::new(design.corpus.alphabet(), Method::Dls, &options)?;
    // Two sessions' scores, the order, and the gaps to other people.
    let bytes = 28 * scorer.count() as u64 * sequences.len() as u64;
    context.ensure_memory(bytes, "ranking the patterns of three symbols")?;
    let score = |&at: &usize| scorer.scores(design.symbols(at), context);
    context.install(|| sequences.par_iter().map(score).collect())
}
