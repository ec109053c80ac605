//! What the indices come to in sequences that are truly random.

use rand::Rng as _;
use rand::distr::Uniform;
use rayon::prelude::*;
use serde::Serialize;

use super::catalogue::{ByIndex, CATALOGUE};
use super::histogram::{Counts, Histograms};
use super::tally::Tally;
use crate::base::context::Stage;
use crate::stats::{describe, means};
use crate::{Alphabet, Context, Result};

/// The indices of uniform random sequences of one length over the corpus's alphabet.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Chance {
    /// The number of symbols in each sequence.
    pub length: usize,
    /// How many sequences were drawn.
    pub simulations: usize,
    /// Each index over the drawn sequences that have it.
    pub indices: ByIndex<ChanceLevel>,
    /// The mean histograms.
    pub histograms: Histograms<f64>,
}

/// One index in uniform random sequences; `None` where too few of them have it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChanceLevel {
    /// The mean.
    pub mean: Option<f64>,
    /// The standard deviation between single sequences.
    pub sd: Option<f64>,
}

impl ChanceLevel {
    /// How many standard deviations `value` lies above chance.
    pub(super) fn z(&self, value: f64) -> Option<f64> {
        let mean = self.mean?;
        Some((value - mean) / self.sd.filter(|&sd| !means::is_rounding(sd, mean.abs()))?)
    }
}

/// A thousand sequences, or fewer if they are long.
pub(super) fn default_simulations(length: usize) -> usize {
    (500_000 / length).clamp(30, 1000)
}

/// The values of each index and the summed histograms of some sequences.
#[derive(Default)]
struct Sample {
    values: [Vec<f64>; CATALOGUE.len()],
    histograms: [Option<Counts>; 3],
}

impl Sample {
    fn add(&mut self, tally: &Tally) {
        let indices = self.values.iter_mut().zip(&CATALOGUE);
        indices.for_each(|(values, index)| values.extend((index.value)(tally)));
        self.add_histograms(tally.histograms());
    }

    fn add_histograms(&mut self, histograms: [Option<Counts>; 3]) {
        for (sum, counts) in self.histograms.iter_mut().zip(histograms) {
            match (sum.as_mut(), counts) {
                (Some(sum), Some(counts)) => sum.merge(&counts),
                (None, counts) => *sum = counts,
                (Some(_), None) => {}
            }
        }
    }

    fn join(mut self, later: Self) -> Self {
        self.values.iter_mut().zip(later.values).for_each(|(values, more)| values.extend(more));
        self.add_histograms(later.histograms);
        self
    }
}

pub(super) fn simulate(
    alphabet: &Alphabet,
    length: usize,
    simulations: usize,
    stage: &Stage,
    context: &Context,
) -> Result<Chance> {
    let symbol = Uniform::new(0, alphabet.size() as u8).expect("an alphabet is not empty");
    let draw = |mut sample: Sample, run: usize| {
        let rng = context.rng("indices chance", (length as u64) << 32 | run as u64);
        let symbols: Vec<u8> = rng.sample_iter(symbol).take(length).collect();
        sample.add(&Tally::new(&symbols, alphabet));
        stage.advance(length as u64).map(|()| sample)
    };
    let parts = (0..simulations).into_par_iter().try_fold(Sample::default, draw);
    let sample = parts.try_reduce(Sample::default, |earlier, later| Ok(earlier.join(later)))?;
    let indices = ByIndex::from_fn(|at| {
        let values = &sample.values[at];
        ChanceLevel { mean: describe::mean(values), sd: describe::sd(values) }
    });
    let histograms = Histograms::new(sample.histograms, |sum| sum as f64 / simulations as f64);
    Ok(Chance { length, simulations, indices, histograms })
}
