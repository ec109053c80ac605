//! Fits a population to sequences, without knowing who made them.

use ndarray::{Array2, aview1};
use rayon::prelude::*;

use super::axes::Axes;
use super::choices::Choices;
use super::features::Features;
use super::information;
use super::population::{Population, single};
use crate::{Context, Result};

pub(super) const ROUNDS: usize = 4;

/// More candidates than this would cost time and memory, and hardly move the population.
const MAX_CANDIDATES: usize = 2_000_000;

/// The sequences to fit on: all, or a seeded sample of many.
pub(super) fn sample<'a>(size: usize, sequences: &[&'a [u8]], context: &Context) -> Vec<&'a [u8]> {
    let most = (MAX_CANDIDATES / size / 200).min(1000);
    let mut sequences = sequences.to_vec();
    // The fit then does not depend on the order of the rows.
    sequences.sort_unstable();
    if sequences.len() <= most {
        return sequences;
    }
    let chosen = rand::seq::index::sample(&mut context.rng("fit", 0), sequences.len(), most);
    chosen.iter().map(|index| sequences[index]).collect()
}

/// With 0 rounds, the prior turned to suit the sequences.
pub(super) fn axes(
    features: &Features,
    sequences: &[&[u8]],
    rounds: usize,
    context: &Context,
) -> Result<Axes> {
    let stage = context.stage("Learning the population", rounds as u64 + 1);
    let most = (MAX_CANDIDATES / features.size / sequences.len()).min(5000);
    context.install(|| {
        let choices: Vec<_> =
            sequences.par_iter().map(|symbols| Choices::of(features, symbols, most)).collect();
        let lengths: Vec<_> = choices.iter().map(Choices::len).collect();
        let mut population = Population::prior(features);
        let mut weights = vec![population.mean().to_vec(); choices.len()];
        for _ in 0..rounds {
            let axes =
                population.axes(&information::per_choice(features, &choices, &weights, 25_000));
            let projection = single(&population.projection(&axes));
            let climb = |(choices, last): (&Choices, &Vec<f32>)| {
                let start = projection.dot(&(&aview1(last) - &axes.mean));
                axes.climb(features, choices, start, 2.0)
            };
            let found: Vec<_> = choices.par_iter().zip(&weights).map(climb).collect();
            weights = found.iter().map(|position| axes.weights(position)).collect();
            let shape = (found.len(), axes.len());
            let positions = Array2::from_shape_fn(shape, |(row, axis)| f64::from(found[row][axis]));
            population.update(features, &axes, &positions, &lengths);
            stage.advance(1)?;
        }
        Ok(population.axes(&information::per_choice(features, &choices, &weights, 100_000)))
    })
}
