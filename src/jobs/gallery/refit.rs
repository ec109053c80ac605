//! Fits the model again.

use serde::Serialize;

use super::Gallery;
use super::fitting::{self, Fitted, MIN_SEQUENCES, ModelInfo, ModelOrigin};
use crate::engine::likelihood::Model;
use crate::engine::likelihood::selection::ModelRule;
use crate::{Context, Result};

/// How to refit.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RefitOptions {
    /// Takes this model, instead of fitting one to the gallery's sequences.
    pub model: Option<Model>,
}

/// A gallery after a refit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Refitting {
    /// The authors in it.
    pub authors: usize,
    /// The sequences in it.
    pub sequences: usize,
    /// Its model now.
    pub model: ModelInfo,
    /// What the user should know.
    pub notices: Vec<String>,
}

impl Gallery {
    /// Chooses the model, its calibration and the cohort again from everyone now enrolled.
    /// Every likelihood ratio may change.
    pub fn refit(&self, options: &RefitOptions, context: &Context) -> Result<Refitting> {
        self.change(context, |store| {
            let corpus = store.corpus()?.ok_or_else(|| self.nobody_enrolled())?;
            let (authors, sequences) = (corpus.authors().len(), corpus.sequences().len());
            let mut notices = Vec::new();
            let mut given = options.model.clone();
            if given.is_none() && !ModelRule::GALLERY.is_met(&corpus) {
                let old = store.fitted().ok().filter(|old| old.origin == ModelOrigin::Given);
                given = old.map(|old| old.model);
                notices.push(format!(
                    "there is too little data to fit and calibrate a model, which takes two \
                     authors, {MIN_SEQUENCES} sequences and a thousand symbols."
                ));
            }
            let fitted = Fitted::choose(&corpus, given.as_ref(), context)?;
            store.set_fitted(corpus.alphabet(), &fitted)?;
            store.set_cohort(&fitting::cohort(&corpus))?;
            store.set_cache(&store.templates_of(&corpus, &fitted.model)?)?;
            notices.extend(fitted.caveat());
            Ok(Refitting { authors, sequences, model: fitted.info(), notices })
        })
    }
}
