//! Draws people, their sessions and their symbols.

use rand::Rng as _;
use rand_distr::StandardNormal;

use super::features::{Features, chances};
use super::history::History;
use crate::Alphabet;
use crate::context::Rng;

pub(crate) struct Sampler(Features);

impl Sampler {
    pub(crate) fn new(alphabet: &Alphabet) -> Self {
        Self(super::catalogue::features(alphabet))
    }

    pub(crate) fn person(&self, rng: &mut Rng) -> Vec<f64> {
        self.0.list.iter().map(|_| rng.sample(StandardNormal)).collect()
    }

    pub(crate) fn session(&self, person: &[f64], length: usize, rng: &mut Rng) -> Vec<u8> {
        let weights = self.0.list.iter().zip(person).zip(self.person(rng));
        let weights: Vec<f32> = weights
            .map(|((f, own), today)| (f.mean + f.sd * (0.9 * own + 0.436 * today)) as f32)
            .collect();
        let table = self.0.table(&weights);
        let mut history = History::new(self.0.size);
        let (mut cells, mut odds) = (Vec::new(), vec![0.0; self.0.size]);
        let next = |_| {
            cells.clear();
            self.0.look(&history, &mut cells);
            chances(&table, &cells, &mut odds);
            let mut left: f32 = rng.random();
            let passed = odds[..odds.len() - 1].iter().take_while(|&chance| {
                left -= chance;
                left >= 0.0
            });
            let symbol = passed.count() as u8;
            history.push(symbol);
            symbol
        };
        (0..length).map(next).collect()
    }
}
