//! How well distances separate genuine pairs from impostor pairs.
//!
//! Only the genuine pairs, which are few, are sorted. Each impostor pair is then placed among
//! them and counted, so impostors can come in any order, from any thread or machine, and need
//! not be kept. The counts give the ROC, the AUC, all its jackknife folds and the ranks exactly.

mod evaluation;
mod genuine;
pub(crate) mod intervals;
mod pairing;
mod permutation;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use evaluation::{Evaluation, RocPoint};
pub(crate) use genuine::{Genuine, auc};
pub(crate) use pairing::{Kind, Pairing};
pub(crate) use permutation::{PermutationTest, TestedPair};
pub(crate) use tally::Tally;

use super::pair_matrix::PairMatrix;
use super::pair_rows::PairRows;

/// Evaluates distances: lower means more alike.
pub(crate) fn evaluate(distances: &PairMatrix, pairing: &Pairing) -> Evaluation {
    let pairs = pairing.genuine_pairs().into_iter().map(|(a, b)| (a, b, distances.get(a, b)));
    let genuine = &Genuine::new(pairs.collect(), pairing);
    let add = |tally: &mut Tally, a, first, row: &[f64]| {
        tally.add_row(genuine, pairing, a, (first..).zip(row.iter().copied()));
    };
    let rows: &dyn PairRows = distances;
    let tally =
        rows.fold((Tally::max_at_once(genuine), None), || Tally::new(genuine), add, Tally::merged);
    Evaluation::new(genuine, &tally.expect("only a stage can fail"), pairing)
}
