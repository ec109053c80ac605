//! How well distances separate genuine pairs from impostor pairs.
//!
//! Only the genuine pairs, which are few, are sorted. Each impostor pair is then placed among
//! them and counted, so impostors can come in any order, from any thread or machine, and need
//! not be kept. The counts give the ROC, the AUC, all its jackknife folds and the ranks exactly.

mod evaluation;
mod genuine;
mod pairing;
mod tally;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

pub(crate) use evaluation::{Evaluation, RocPoint};
pub(crate) use genuine::{Genuine, auc};
pub(crate) use pairing::{Kind, Pairing};
pub(crate) use tally::Tally;

use super::pair_matrix::PairMatrix;

/// Evaluates distances: lower means more alike.
pub(crate) fn evaluate(distances: &PairMatrix, pairing: &Pairing) -> Evaluation {
    evaluate_with(&Genuine::of(|a, b| distances.get(a, b), pairing), distances, pairing)
}

/// The same, for a caller that has the genuine pairs of these distances.
pub(crate) fn evaluate_with(
    genuine: &Genuine,
    distances: &PairMatrix,
    pairing: &Pairing,
) -> Evaluation {
    let items = distances.items();
    // The strips do not depend on the threads, and each has more pairs than counters.
    let strips = (items * items / 32 / (genuine.count() + items + 1)).clamp(1, 16);
    let tally_strip = |strip: usize| {
        let mut tally = Tally::new(genuine);
        for a in (strip..items).step_by(strips) {
            let row = (a + 1..).zip(distances.row(a).iter().copied());
            tally.add_row(genuine, pairing, a, row);
        }
        tally
    };
    let tallies: Vec<Tally> = (0..strips).into_par_iter().map(tally_strip).collect();
    let total = tallies.into_iter().reduce(Tally::merged).unwrap_or_else(|| Tally::new(genuine));
    Evaluation::new(genuine, &total)
}
