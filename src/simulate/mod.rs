//! Made-up corpora, for trying the program, planning a study and checking a test.

mod lcg;

use rand::Rng as _;
use rayon::prelude::*;

pub use lcg::Lcg;

use crate::likelihood::{Model, Sampler};
use crate::{Alphabet, Context, Corpus, Error, Result, Sequence, words};

/// What makes the symbols.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Source {
    /// People with habits of their own: from the shipped model, or without one from the prior.
    #[default]
    Human,
    /// People drawn from this model.
    Model(Box<Model>),
    /// A fair die.
    Uniform,
    /// One stream of this generator, which runs on from each sequence to the next.
    Lcg(Lcg),
}

/// What to simulate. The default is 115 people, each with two sessions of 300 digits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SimulateOptions {
    /// How many authors. They are named a001, a002, …
    pub authors: usize,
    /// How many sequences each makes.
    pub sessions: usize,
    /// The symbols in each sequence.
    pub length: usize,
    /// The symbols to choose from.
    pub alphabet: Alphabet,
    /// What chooses.
    pub source: Source,
}

impl Default for SimulateOptions {
    fn default() -> Self {
        let alphabet = Alphabet::ordered(1..=9).expect("nine digits are an alphabet");
        Self { authors: 115, sessions: 2, length: 300, alphabet, source: Source::Human }
    }
}

impl SimulateOptions {
    /// The author and session of each sequence, once the sizes are checked.
    pub(crate) fn labels(&self) -> Result<impl Iterator<Item = (String, String)> + use<>> {
        let Self { authors, sessions, length, .. } = *self;
        for (flag, count) in [("authors", authors), ("sessions", sessions), ("length", length)] {
            if count == 0 {
                return Err(Error::Request(format!("--{flag} is 0. Ask for at least 1.")));
            }
        }
        if length > Sequence::MAX_LENGTH {
            return Err(Error::Limit(format!(
                "--length {length} is past the limit of {} symbols. Ask for more sessions instead.",
                words::grouped(Sequence::MAX_LENGTH)
            )));
        }
        let width = authors.to_string().len().max(3);
        Ok((1..=authors).flat_map(move |author| {
            (1..=sessions).map(move |session| (format!("a{author:0width$}"), session.to_string()))
        }))
    }
}

/// Simulates a corpus, in which every sequence has the attribute `source` = `simulated`.
///
/// Asking for more authors or sessions leaves the earlier ones as they were, except with an [`Lcg`].
pub fn simulate(options: &SimulateOptions, context: &Context) -> Result<Corpus> {
    const BYTES_BESIDE_SYMBOLS: u64 = 1000;
    let labels = options.labels()?;
    let count = (options.authors as u64).saturating_mul(options.sessions as u64);
    let bytes = count.saturating_mul(options.length as u64 + BYTES_BESIDE_SYMBOLS);
    context.ensure_memory(bytes, "this simulation")?;
    let (column, mark) = Sequence::SIMULATED;
    let sequences = labels.zip(symbols(options, context)?).map(|((author, session), symbols)| {
        let mut sequence = Sequence::new(author, session, symbols);
        sequence.attributes.insert(column.into(), mark.into());
        sequence
    });
    Corpus::new(options.alphabet.clone(), sequences.collect())
}

fn symbols(options: &SimulateOptions, context: &Context) -> Result<Vec<Vec<u8>>> {
    let SimulateOptions { authors, sessions, length, .. } = *options;
    let size = options.alphabet.size();
    let stage = context.stage("Simulating", (authors * sessions) as u64);
    let rng = |at: usize| {
        context.rng(&format!("simulate session {}", at % sessions), (at / sessions) as u64)
    };
    let each = |draw: &(dyn Fn(usize) -> Vec<u8> + Sync)| {
        let all = (0..authors * sessions).into_par_iter();
        context.install(|| all.map(|at| stage.advance(1).map(|()| draw(at))).collect())
    };
    let people = |sampler: Sampler| {
        each(&|at| {
            let mut of_person = context.rng("simulate person", (at / sessions) as u64);
            sampler.session(&sampler.person(&mut of_person), length, &mut rng(at))
        })
    };
    match &options.source {
        Source::Human => people(match Model::shipped(&options.alphabet) {
            Some(model) => Sampler::of(&model, &options.alphabet)?,
            None => Sampler::prior(&options.alphabet),
        }),
        Source::Model(model) => people(Sampler::of(model, &options.alphabet)?),
        Source::Uniform => each(&|at| {
            let mut rng = rng(at);
            (0..length).map(|_| rng.random_range(0..size as u8)).collect()
        }),
        Source::Lcg(generator) => {
            let mut stream = generator.symbols(size);
            let next = |_| stage.advance(1).map(|()| stream.by_ref().take(length).collect());
            (0..authors * sessions).map(next).collect()
        }
    }
}
