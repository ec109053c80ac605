//! A fitted population with its calibration.

use std::borrow::Cow;

use rayon::prelude::*;

use super::axes::Axes;
use super::choices::Choices;
use super::features::{Features, chances};
use super::history::History;
use super::{Calibration, Summary, catalogue, fit};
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
    /// A longer sequence is summarised from this many of its symbols, spread over all of it.
    pub(crate) const MAX_SYMBOLS: usize = 20_000;

    /// Fits the population to a corpus without looking at its authors. Its calibration is assumed;
    /// [`train`](super::train) measures one.
    pub fn fit(corpus: &Corpus, context: &Context) -> Result<Self> {
        let sequences: Vec<_> = corpus.sequences().iter().map(|one| &one.symbols[..]).collect();
        Self::fit_to(corpus.alphabet(), &sequences, fit::ROUNDS, context)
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
        Ok(Self {
            alphabet: alphabet.clone(),
            pairs,
            features,
            axes,
            calibration: Calibration::assumed(),
        })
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
                format!("If the task allowed all of those, add --alphabet {own}. If not, train")
            }
            false => "Train".into(),
        };
        Err(Error::Request(format!(
            "the model is for the alphabet {own}, and the data has the alphabet {alphabet}. \
             {remedy} a model on data like yours with `cogprint train`."
        )))
    }

    /// Each sequence as indices into the model's alphabet.
    pub(crate) fn recode<'a>(&self, corpus: &'a Corpus) -> Result<Vec<Cow<'a, [u8]>>> {
        self.check_alphabet(corpus.alphabet())?;
        let symbols = corpus.alphabet().symbols();
        let own: Vec<u8> = symbols.iter().filter_map(|one| self.alphabet.index_of(one)).collect();
        let recoded = corpus.sequences().iter().map(|sequence| match own.is_sorted() {
            true => Cow::from(&sequence.symbols),
            false => sequence.symbols.iter().map(|&index| own[usize::from(index)]).collect(),
        });
        Ok(recoded.collect())
    }

    /// One summary for each sequence. Labels play no part.
    pub fn summarise(&self, corpus: &Corpus, context: &Context) -> Result<Vec<Summary>> {
        self.summarise_each(&self.recode(corpus)?, context)
    }

    pub(super) fn summarise_each(
        &self,
        sequences: &[impl AsRef<[u8]> + Sync],
        context: &Context,
    ) -> Result<Vec<Summary>> {
        let Self { features, axes, .. } = self;
        context.ensure_memory((8 * axes.len() * sequences.len()) as u64, "summarising")?;
        let stage = context.stage("Summarising", sequences.len() as u64);
        let by_cell = axes.by_cell(features);
        let summarise = |symbols: &[u8]| {
            let choices = Choices::of(features, symbols, Self::MAX_SYMBOLS);
            let position = axes.locate(features, &choices);
            let table = features.table(&axes.weights(&position));
            let precision = axes.precision(&by_cell, &choices, &table);
            stage.advance(1)?;
            Ok(Summary::of_session(&position, &precision, &axes.lasting, symbols.len()))
        };
        context
            .install(|| sequences.par_iter().map(|symbols| summarise(symbols.as_ref())).collect())
    }

    /// Reads what [`Summary::to_bytes`] wrote for a summary made by this model.
    pub fn summary_from_bytes(&self, bytes: &[u8]) -> Result<Summary> {
        Summary::from_bytes(bytes, self.axes.len())
    }

    /// The weights expected of a summary's author, or of anyone.
    pub(super) fn expected_weights(&self, author: Option<&Summary>) -> Vec<f32> {
        match author.filter(|summary| summary.axes() == self.axes.len()) {
            Some(summary) => self.axes.weights(&summary.position(&self.axes.lasting)),
            None => self.axes.mean.to_vec(),
        }
    }

    /// At each symbol, and for each of `authors`, tells `visit` that author's index, the chances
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
        let (mut cells, mut odds) = (Vec::new(), vec![0.0; self.features.size]);
        for &symbol in symbols {
            cells.clear();
            self.features.look(&history, &mut cells);
            for (author, table) in tables.iter().enumerate() {
                chances(table, &cells, &mut odds);
                visit(author, &odds, usize::from(symbol));
            }
            history.push(symbol);
        }
    }
}
