//! The flag of every command that can use a trained model.

use std::path::PathBuf;

use super::Invocation;
use crate::likelihood::Model;
use crate::{Alphabet, Error, Result, words};

#[derive(clap::Args)]
pub(super) struct ModelArgs {
    /// A file from `cogprint train`, or a shipped model: digits-1-9, digits-1-10 or two-symbols
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

impl ModelArgs {
    /// The model asked for, if any. It is refused unless it suits the data's `alphabet`.
    pub(super) fn load(
        &self,
        alphabet: Option<&Alphabet>,
        invocation: &mut Invocation,
    ) -> Result<Option<Model>> {
        let Some(path) = &self.model else { return Ok(None) };
        let name = path.to_string_lossy();
        let model = match Model::named(&name, alphabet).filter(|_| !path.is_file()) {
            Some(shipped) => shipped,
            None if path.try_exists().is_ok_and(|exists| !exists) => {
                return Err(Error::Request(format!(
                    "there is no model {name}. Name a file that `cogprint train` wrote; \
                     the shipped models are {}.{}",
                    words::list(Model::shipped_names(), usize::MAX),
                    words::did_you_mean(&name, Model::shipped_names())
                )));
            }
            None => Model::load(path)?,
        };
        invocation.protect([path]);
        let suits = alphabet.map_or(Ok(()), |alphabet| model.check_alphabet(alphabet));
        suits.map_err(|fault| Error::Request(format!("{name}: {fault}")))?;
        Ok(Some(model))
    }
}
