//! Which model a gallery gets, and what users should know about it.

use serde::{Deserialize, Serialize};

use crate::base::words;
use crate::engine::likelihood::{self, Basis, Model, TrainOptions};
use crate::{Alphabet, Context, Corpus, Result, Sequence};

/// Fewer sequences than this show too little of a population, for a model as for a cohort.
pub(super) const MIN_SEQUENCES: usize = 16;
const MIN_SYMBOLS: usize = 1000;
pub(super) const LARGEST_COHORT: usize = 256;

/// Where a gallery's model came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ModelOrigin {
    /// A general guess, for an alphabet without a shipped model.
    Prior,
    /// It came with the program.
    Shipped,
    /// The user named it.
    Given,
    /// It was fitted to the gallery's own sequences.
    Own,
}

/// The model that a gallery carries.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ModelInfo {
    /// Where it came from.
    pub origin: ModelOrigin,
    /// How many authors were enrolled when it was chosen.
    pub authors_then: usize,
    /// What its ratios were calibrated on.
    pub calibrated_on: Basis,
    /// The lowest log₁₀ ratio that it will state.
    pub log10_lr_min: f64,
    /// The highest log₁₀ ratio that it will state.
    pub log10_lr_max: f64,
}

pub(crate) struct Fitted {
    pub model: Model,
    pub origin: ModelOrigin,
    pub authors: usize,
}

impl Fitted {
    /// The model given, else a fit to the corpus if that is large enough, else a ready-made one.
    pub(super) fn choose(
        corpus: &Corpus,
        given: Option<&Model>,
        context: &Context,
    ) -> Result<Self> {
        let authors = corpus.authors().len();
        let (model, origin) = match given {
            Some(model) => {
                model.check_alphabet(corpus.alphabet())?;
                (model.clone(), ModelOrigin::Given)
            }
            None if supports_a_fit(corpus) => {
                let training = likelihood::train(corpus, &TrainOptions::default(), context)?;
                (training.model, ModelOrigin::Own)
            }
            None => return Ok(Self { authors, ..Self::ready(corpus.alphabet(), context)? }),
        };
        Ok(Self { model, origin, authors })
    }

    pub(super) fn ready(alphabet: &Alphabet, context: &Context) -> Result<Self> {
        let origin =
            Model::shipped_name(alphabet).map_or(ModelOrigin::Prior, |_| ModelOrigin::Shipped);
        Ok(Self { model: Model::ready(alphabet, context)?, origin, authors: 0 })
    }

    pub(super) fn info(&self) -> ModelInfo {
        let calibration = self.model.calibration();
        let (log10_lr_min, log10_lr_max) = calibration.log10_bounds();
        ModelInfo {
            origin: self.origin,
            authors_then: self.authors,
            calibrated_on: calibration.basis(),
            log10_lr_min,
            log10_lr_max,
        }
    }

    /// What its ratios are worth, unless they are calibrated as well as can be.
    pub(super) fn caveat(&self) -> Option<String> {
        match self.model.calibration().basis() {
            Basis::Sessions => None,
            Basis::Halves => Some(
                "the model was calibrated on halves of single sequences. One sitting flatters the \
                 likelihood ratios: expect weaker evidence between visits."
                    .into(),
            ),
            Basis::Assumed => Some(
                "there was too little data to calibrate the model, so the likelihood ratios are \
                 a cautious guess."
                    .into(),
            ),
        }
    }

    /// Advice to refit, if the gallery has outgrown the model.
    pub(super) fn advice(&self, authors: usize) -> Option<String> {
        let outgrown = match self.origin {
            ModelOrigin::Prior | ModelOrigin::Shipped => authors >= MIN_SEQUENCES,
            ModelOrigin::Own => authors >= 2 * self.authors && self.authors < 1000,
            ModelOrigin::Given => false,
        };
        (outgrown && authors > self.authors).then(|| {
            format!(
                "the gallery has grown from {} to {} since its model was chosen. \
                 `cogprint gallery refit` would fit one to them all.",
                words::grouped(self.authors),
                words::count(authors, "author")
            )
        })
    }
}

pub(super) fn supports_a_fit(corpus: &Corpus) -> bool {
    let symbols: usize = corpus.sequences().iter().map(|one| one.symbols.len()).sum();
    corpus.sequences().len() >= MIN_SEQUENCES
        && symbols >= MIN_SYMBOLS
        && corpus.authors().len() > 1
}

/// The sequences that `dls` standardises on.
pub(super) fn cohort(corpus: &Corpus) -> Vec<&Sequence> {
    let sequences = corpus.sequences();
    super::spread(sequences.len(), LARGEST_COHORT).into_iter().map(|at| &sequences[at]).collect()
}
