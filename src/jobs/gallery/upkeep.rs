//! Forgetting people, and fitting the model anew.

use serde::Serialize;

use super::Gallery;
use super::fitting::{self, Fitted, MIN_SEQUENCES, ModelInfo, ModelOrigin};
use super::store::{Store, Stored, people_of};
use crate::base::words;
use crate::engine::likelihood::Model;
use crate::engine::likelihood::selection::ModelRule;
use crate::input::cells;
use crate::options::options;
use crate::{Context, Error, Result};

options! {
    /// What to forget of the authors named.
    #[derive(Clone, Debug)]
    pub struct ForgetOptions {
        /// Forget only this session of theirs.
        #[option(value = "NAME")]
        pub session: Option<String>,
    }
}

/// What was forgotten.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Forgetting {
    /// The sequences that were removed.
    pub removed: usize,
    /// The authors left in the gallery.
    pub authors: usize,
    /// The sequences left in the gallery.
    pub sequences: usize,
    /// What the user should know.
    pub notices: Vec<String>,
}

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
    /// Removes authors and rewrites the file, so that none of its bytes holds their names or their
    /// sequences. If one of them is not enrolled, nobody is removed.
    pub fn forget(
        &self,
        authors: &[impl AsRef<str>],
        options: &ForgetOptions,
        context: &Context,
    ) -> Result<Forgetting> {
        // An earlier call may have been stopped between removing and rewriting.
        self.finish_vacuum(context)?;
        self.change_and_vacuum(context, |store| {
            let names = authors.iter().map(|author| enrolled_name(store, author.as_ref()));
            let names: Vec<String> = names.collect::<Stored<_>>()?;
            let names = crate::corpus::number(names.iter().map(String::as_str)).0;
            let session = options.session.as_deref();
            let removed =
                names.iter().map(|name| remove(store, name, session)).sum::<Stored<_>>()?;
            let fitted = store.fitted()?;
            store.refresh(&names, &fitted.model, context)?;
            let (authors, sequences) = store.totals()?.unwrap_or_default();
            let mut notices = Vec::new();
            if fitted.origin == ModelOrigin::Own && authors == 0 {
                let alphabet = store.alphabet()?;
                store.set_fitted(&alphabet, &Fitted::ready(&alphabet, context)?)?;
            } else if fitted.origin == ModelOrigin::Own {
                notices.push(
                    "the model holds averages over everyone it was fitted to, and is as it was. \
                     `cogprint gallery refit` fits it to those who remain."
                        .into(),
                );
            }
            Ok(Forgetting { removed, authors, sequences, notices })
        })
    }

    /// Chooses the model, its calibration and the cohort anew from everyone now enrolled.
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
            store.set_cache(&people_of(&corpus, &fitted.model, context)?)?;
            notices.extend(fitted.caveat());
            Ok(Refitting { authors, sequences, model: fitted.info(), notices })
        })
    }
}

/// The name as it is enrolled: as typed, or else as it would be read from a file.
pub(super) fn enrolled_name(store: Store, typed: &str) -> Stored<String> {
    for name in [typed.to_owned(), cells::label(typed)] {
        if store.has(&name)? {
            return Ok(name);
        }
    }
    let hint = words::did_you_mean(typed, store.names()?);
    Err(Error::Request(format!(
        "\"{typed}\" is not enrolled. `cogprint gallery list` shows who is.{hint}"
    ))
    .into())
}

fn remove(store: Store, author: &str, session: Option<&str>) -> Stored<usize> {
    let removed = store.remove(author, session)?;
    if let (0, Some(session)) = (removed, session) {
        let sessions = store.sessions_of(author)?.into_iter().map(|one| one.session);
        return Err(Error::Request(format!(
            "author {author} has no session \"{session}\". Choose among {}.",
            words::list(sessions, 12)
        ))
        .into());
    }
    Ok(removed)
}
