//! A fitted population with its calibration.

use std::borrow::Cow;

use rayon::prelude::*;

use super::axes::Axes;
use super::choices::Choices;
use super::features::{Features, softmax};
use super::history::History;
use super::{Calibration, Summary, catalogue, fit, memory};
use crate::base::notice::{job, option};
use crate::base::words;
use crate::{Alphabet, Context, Corpus, Error, Result};

/// How people differ in picking the next symbol, and how far its scores can be trusted.
///
/// It holds parameters of a population, and no sequence or summary of any one person.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) alphabet: Alphabet,
    /// The pairs of symbols that have a weight.
    pub(super) pairs: Vec<u16>,
    pub(super) features: Features,
    pub(super) axes: Axes,
    pub(super) calibration: Calibration,
}

impl Model {
    /// Fits the population to a corpus without looking at its authors. Its calibration is assumed;
    /// [`train`](super::train) measures one.
    pub fn fit(corpus: &Corpus, context: &Context) -> Result<Self> {
        Self::fit_to(corpus.alphabet(), &corpus.symbols(), fit::ROUNDS, context)
    }

    pub(super) fn fit_to(
        alphabet: &Alphabet,
        sequences: &[&[u8]],
        rounds: usize,
        context: &Context,
    ) -> Result<Self> {
        let sample = fit::sample(alphabet.size(), sequences, context);
        let pairs = catalogue::pairs(alphabet.size(), &sample);
        let features = catalogue::features(alphabet, &pairs);
        let axes = fit::axes(&features, &sample, rounds, context)?;
        let (alphabet, calibration) = (alphabet.clone(), Calibration::assumed());
        Ok(Self { alphabet, pairs, features, axes, calibration })
    }

    /// The symbols that it was made for.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// What its scores are worth.
    pub fn calibration(&self) -> &Calibration {
        &self.calibration
    }

    /// Refuses an alphabet of other symbols. Their order does not matter.
    pub fn check_alphabet(&self, alphabet: &Alphabet) -> Result<()> {
        let own = &self.alphabet;
        let all_known = alphabet.symbols().iter().all(|symbol| own.index_of(symbol).is_some());
        let remedy = match all_known {
            true if alphabet.size() == own.size() => return Ok(()),
            true => {
                let declared = option("alphabet").with(own);
                format!("If the task allowed all of those, add {declared}. If not, train")
            }
            false => "Train".into(),
        };
        Err(Error::Request(format!(
            "the model is for the alphabet {own}, and the data has the alphabet {alphabet}. \
             {remedy} a model on data like yours with {}.",
            job("train")
        )))
    }

    /// The corpus with its symbols in the model's order.
    pub(crate) fn recode<'a>(&self, corpus: &'a Corpus) -> Result<Cow<'a, Corpus>> {
        self.check_alphabet(corpus.alphabet())?;
        corpus.recoded(&self.alphabet, |_, _| unreachable!("the symbols are the same"))
    }

    /// One summary for each sequence. Labels play no part.
    pub fn summarise(&self, corpus: &Corpus, context: &Context) -> Result<Vec<Summary>> {
        self.summarise_each(&self.recode(corpus)?.symbols(), context)
    }

    pub(super) fn summarise_each(
        &self,
        sequences: &[&[u8]],
        context: &Context,
    ) -> Result<Vec<Summary>> {
        let Self { features, axes, .. } = self;
        let what = format!("summarising {}", words::count(sequences.len(), "sequence"));
        context.ensure_memory(memory::summarising(features, sequences, context), &what)?;
        let stage = context.stage("Summarising", sequences.len() as u64);
        let by_cell = axes.by_cell(features);
        let summarise = |symbols: &&[u8]| {
            let choices = Choices::of(features, symbols, memory::MAX_SYMBOLS);
            let position = axes.estimate(features, &choices);
            let table = features.table(&axes.weights(&position));
            let precision = axes.precision(&by_cell, &choices, &table);
            stage.advance(1)?;
            Ok(Summary::of_session(&position, &precision, &axes.icc, symbols.len()))
        };
        context.install(|| sequences.par_iter().map(summarise).collect())
    }

    /// Reads what [`Summary::to_bytes`] wrote for a summary made by this model.
    pub fn summary_from_bytes(&self, bytes: &[u8]) -> Result<Summary> {
        Summary::from_bytes(bytes, self.axes.len())
    }

    /// The weights expected of a summary's author, or of anyone.
    pub(super) fn expected_weights(&self, author: Option<&Summary>) -> Vec<f32> {
        match author.filter(|summary| summary.axes() == self.axes.len()) {
            Some(summary) => self.axes.weights(&summary.position(&self.axes.icc)),
            None => self.axes.mean.to_vec(),
        }
    }

    /// At each symbol, and for each of `authors`, tells `visit` that author's index, the probabilities
    /// they would give to the candidates, and the symbol. `None` stands for the average person.
    pub(crate) fn forecast(
        &self,
        authors: &[Option<&Summary>],
        symbols: &[u8],
        mut visit: impl FnMut(usize, &[f32], usize),
    ) {
        let table = |&author| self.features.table(&self.expected_weights(author));
        let tables: Vec<_> = authors.iter().map(table).collect();
        let mut history = History::new(self.features.size);
        let (mut cells, mut probabilities) = (Vec::new(), vec![0.0; self.features.size]);
        for &symbol in symbols {
            cells.clear();
            self.features.push_cells(&history, &mut cells);
            for (author, table) in tables.iter().enumerate() {
                softmax(table, &cells, &mut probabilities);
                visit(author, &probabilities, usize::from(symbol));
            }
            history.push(symbol);
        }
    }
}
