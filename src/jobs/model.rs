//! The option of every job that can use a trained model.

use crate::engine::likelihood::Model;
use crate::input::Source;
use crate::options::options;
use crate::{Alphabet, Error, Result};

options! {
    pub(crate) struct GivenModel {
        /// A file that train wrote, or a shipped model: digits-1-9, digits-1-10 or two-symbols.
        #[option(choices = Model::SHIPPED_NAMES)]
        model: Option<Source>,
    }
}

impl GivenModel {
    /// The model asked for, if any. A file is refused unless it suits the data's `alphabet`.
    pub(crate) fn load(&self, alphabet: Option<&Alphabet>) -> Result<Option<Model>> {
        match &self.model {
            None => Ok(None),
            Some(Source::Path(path)) => Model::find(path, alphabet).map(Some),
            Some(Source::Bytes(_, bytes)) => Model::from_bytes(bytes).map(Some),
            Some(Source::Corpus(_)) => {
                Err(Error::Request("a corpus is not a model. Train one on it first.".into()))
            }
        }
    }
}
